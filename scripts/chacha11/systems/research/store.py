"""The files of V6, V7 or 2.9BSD, which the host reads and changes by itself."""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path, PurePosixPath

from chacha11.host.files import copy_sparsely
from chacha11.media.faults import DamagedError, NoRoomError
from chacha11.media.unixfs.layouts import INODES, SUPERBLOCK
from chacha11.media.unixfs.tree import NAME_LIMIT, Node, Tree
from chacha11.media.window import Window
from chacha11.systems.research.disk import Disk
from chacha11.systems.research.edition import HOME, Edition
from chacha11.systems.store import Rules, Store, blaming
from chacha11.systems.view import File, View, mounted

_FIRST_ENTRIES = b"\1\0.\0", b"\1\0.."


def rules_for(edition: Edition) -> Rules:
    home = edition.home
    return Rules(edition.title, home.blocks * edition.layout.block, home.inodes, NAME_LIMIT)


def dated(edition: Edition, disk: Disk) -> Disk:
    if edition.knows_the_date:
        for volume in disk.volumes.values():
            volume.tree.time = int(time.time())
    return disk


class ResearchStore(Store):
    """A working copy's: `home` is mounted on `system`."""

    def __init__(self, edition: Edition, system: Path, home: Path, rules: Rules) -> None:
        super().__init__(rules)
        self._edition, self._system, self._home = edition, system, home
        self._disks: dict[Path, Disk] = {}

    def view(self) -> View:
        home = _file(HOME, self._own().volumes[HOME].tree)
        return View(mounted(self._root, HOME[1:], home), home, f"under {self.rules.title}")

    def remove(self, files: Mapping[str, File]) -> None:
        with self._changing() as tree:
            for name in files:
                tree.remove(name)
            tree.fix_dot_entries()

    def _store(self, files: Mapping[str, File], view: View) -> None:
        with self._changing(files.values()) as tree:
            for name, file in files.items():
                parent = tree.nodes[tree.directory(str(PurePosixPath(name).parent))]
                if file.is_directory:
                    node = tree.nodes[tree.directory(name)]
                    node.mode = file.mode
                    self._check_links(tree, parent, name)
                else:
                    tree.add(name, node := Node(file.mode))
                    node.fill_lazily(file.size, file.chunks, tree.block)
                if parent is not tree.nodes[tree.root]:  # V6's belongs to bin, but is root's home
                    node.uid, node.gid = parent.uid, parent.gid

    def load(self, path: Path, read: Callable[[Edition, Window], Disk]) -> Disk:
        if path not in self._disks:
            with blaming(path):
                self._disks[path] = dated(self._edition, read(self._edition, self._window(path)))
        return self._disks[path]

    def _own(self) -> Disk:
        """The disk that may be changed."""
        return self.load(self._home, Disk.home)

    def _root(self) -> File:
        volumes = self.load(self._system, Disk.system).volumes
        tops = {top[1:]: _file(top, volume.tree) for top, volume in volumes.items()}
        root = tops.pop("")
        return root._replace(entries=lambda: {**root.entries(), **tops})

    def _check_links(self, tree: Tree, parent: Node, name: str) -> None:
        """Each directory's .. is a link to its parent, and V6 counts those in a byte."""
        most = self._edition.layout.max_links
        if len(parent.entries) <= most:
            return
        if sum(tree.nodes[number].is_directory for number in parent.entries.values()) > most:
            raise NoRoomError(
                f"{name}: under {self.rules.title} a directory holds at most {most - 2} others"
            )

    @contextmanager
    def _changing(self, added: Iterable[File] = ()) -> Iterator[Tree]:
        disk = self._own()
        try:
            yield disk.volumes[self.rules.home].tree
            with self._replacing(self._home, added) as fd:
                self._lay(disk, fd)
        finally:
            self._disks.clear()

    def _lay(self, disk: Disk, fd: int) -> None:
        with blaming(HOME):
            disk.overwrite(fd)


class _ImageStore(ResearchStore):
    """One disk, on which root's directory is /. Unlike a working copy, it is never repaired."""

    def view(self) -> View:
        top = _file("/", self._own().volumes["/"].tree)
        return View(top, top, f"on {self._home}")

    def _own(self) -> Disk:
        if (disk := self.load(self._home, Disk.system)).repaired:
            raise DamagedError(f"{self._home}: is damaged, or was not synced: see icheck(8)")
        return disk

    def _lay(self, disk: Disk, fd: int) -> None:
        with blaming(self._home):
            disk.overwrite(fd)
        copy_sparsely(self._home, fd, disk.volumes["/"].size)  # swap, and SIMH 4's footer


def recognise(edition: Edition, path: Path, image: Window) -> Store | None:
    """By the first entry of its root directory. Only V6 is released."""
    layout = edition.layout
    head = image[0 : (INODES + 1) * layout.block].ljust((INODES + 1) * layout.block, b"\0")
    extent = layout.extent(head[SUPERBLOCK * layout.block :])
    at = INODES * layout.block + (layout.root - 1) * layout.inode_size
    root = layout.unpack(head[at : at + layout.inode_size])
    at = root.addresses[0] * layout.block
    if any(root.depths):  # that is an indirect block
        at = int.from_bytes(image[at : at + 2], "little") * layout.block
    if not (root.node.is_directory and image[at : at + 4] in _FIRST_ENTRIES):
        return None
    inodes = (extent.start - INODES) * layout.block // layout.inode_size
    rules = Rules(edition.title, len(extent) * layout.block, inodes, NAME_LIMIT, home="/")
    return _ImageStore(edition, path, path, rules)


def _file(top: str, tree: Tree, number: int | None = None) -> File:
    node = tree.nodes[number := number or tree.root]
    entries = cache(lambda: {name: _file(top, tree, each) for name, each in node.entries.items()})
    chunks = partial(node.chunks, tree.block)
    return File(node.mode, node.size, chunks, entries, (top, number), node.mtime)
