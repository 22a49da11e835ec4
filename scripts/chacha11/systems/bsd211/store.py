"""The files of 2.11BSD's images, which the host reads and changes by itself."""

import re
import stat
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache, partial
from pathlib import Path

from chacha11.errors import Error
from chacha11.host.files import copy_sparsely
from chacha11.media import bsdcheck, bsdedit, bsdfs
from chacha11.media.bsdedit import LOST, Editor
from chacha11.media.bsdfs import BLOCK, SUPER
from chacha11.media.faults import DamagedError
from chacha11.media.window import Window
from chacha11.systems.store import Rules, Store, UnsoundError, blaming
from chacha11.systems.view import HOME, File, NoFileError, View, mounted

HOME_BLOCKS, HOME_INODES = 65536, 4096  # as many as fsck can check in memory
INCOMING = ".chacha11.put"  # in HOME: where files wait, on their way to a running machine
RULES = Rules("2.11BSD", HOME_BLOCKS * BLOCK, HOME_INODES, reserved=(LOST, INCOMING))


class BsdStore(Store):
    """A working copy's: `home` is mounted on `system`."""

    def __init__(self, system: Path, home: Path, rules: Rules = RULES) -> None:
        super().__init__(rules)
        self._system, self._home = system, home

    def view(self) -> View:
        home = self._top(HOME, self._home)
        root = mounted(partial(self._top, "/", self._system), HOME[1:], home)
        return View(root, home, "under 2.11BSD", self.rules.reserved)

    def remove(self, files: Mapping[str, File]) -> None:
        with self._editing() as editor:
            for name in sorted(files, key=len, reverse=True):
                editor.remove(name)

    def _store(self, files: Mapping[str, File], view: View) -> None:
        replaced = [name for name in files if view.reach(name)]
        with self._editing(files.values()) as editor:
            for name in replaced:
                editor.remove(name)
            blocks = sum(bsdedit.blocks_for(f.size) + f.is_directory for f in files.values())
            bsdedit.check_room(blocks, editor.free_blocks, len(files), editor.free_inodes)
            for name, file in files.items():
                editor.add(name, file.mode, file.size, file.chunks())

    def _top(self, place: str, disk: Path) -> File:
        image = self._window(disk)
        return _file(place, image, bsdfs.status(image))

    @contextmanager
    def _editing(self, added: Iterable[File] = ()) -> Iterator[Editor]:
        survey, now = self._survey(), self._now()
        with self._replacing(self._home, added) as fd, open(fd, "rb", closefd=False) as draft:
            copy_sparsely(self._home, fd)
            with blaming(HOME if self.rules.home == HOME else self._home):
                yield (editor := Editor(draft, now, survey))
                editor.finish()

    def _survey(self) -> bsdcheck.Survey:
        try:
            return bsdcheck.survey(self._window(self._home))
        except DamagedError as error:
            raise self._unsound(error) from None

    def _unsound(self, cause: DamagedError) -> Error:
        return UnsoundError(f"{self._home}: {cause}; chacha11 run checks it")

    def _now(self) -> int:
        return int(time.time())


class _ImageStore(BsdStore):
    """The file system that begins a disk, on which root's directory is /."""

    def view(self) -> View:
        self._survey()
        top = self._top("/", self._home)
        return View(top, top, f"on {self._home}", self.rules.reserved)

    def _store(self, files: Mapping[str, File], view: View) -> None:
        table = b""
        with suppress(NoFileError):
            table = b"".join(view.find("/etc/fstab").chunks())
        for place in re.findall(r"(?m)^/\S+[ \t]+/(\S+)", table.decode("latin-1")):
            if name := next((name for name in files if name.startswith(f"{place}/")), None):
                raise view.error(name, f"would be hidden by /{place}, another file system,")
        super()._store(files, view)

    def _unsound(self, cause: DamagedError) -> Error:
        return DamagedError(f"{self._home}: is damaged: {cause}")

    def _now(self) -> int:
        """Its clock will start from the superblock's, and make(1) minds a later date."""
        return bsdfs.clock(self._window(self._home))


def recognise(path: Path, image: Window) -> Store | None:
    """By its label, or else by the first entry of its root directory."""
    root = bsdfs.Inode.at(image, bsdfs.ROOT)
    at = root.addresses[0] * BLOCK
    if not (bsdfs.partitions(image) or image[at : at + 8] == b"\2\0\10\0\1\0.\0"):
        return None
    capacity = bsdfs.long(image, SUPER + bsdfs.SUPER_BLOCKS) * BLOCK
    rules = Rules("2.11BSD", capacity, len(bsdfs.inode_places(image)), reserved=(LOST,), home="/")
    return _ImageStore(path, path, rules)


def _file(place: str, image: Window, file: bsdfs.File) -> File:
    @cache
    def entries() -> dict[str, File]:
        with blaming(image.file.name):
            is_directory = stat.S_ISDIR(file.mode)
            found = bsdfs.directory(image, file.inode, dots=True) if is_directory else {}
        return {name: _file(place, image, each) for name, each in found.items()}

    chunks = partial(bsdfs.content, image, file)
    return File(file.mode, file.size, chunks, entries, (place, file.inode), file.mtime)
