"""The host's side of `get`: check every name at both ends, and only then write.

A symbolic link that is named is followed. A pipe or a device is refused on the PDP-11, and written
to on the host if it is named. Inside a directory all three are refused, as is a directory with two
names. A link on the host is followed only for a file that is named, or if -o names it. If the files
do not all fit, what was made is removed; old files are replaced last, a hundred at a time. After a
kill each is the old one or the new one, whole.
"""

import errno
import os
import posixpath
import stat
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from chacha11.errors import Error, UsageError, file_errors
from chacha11.host import streams
from chacha11.host.files import atomic_write, fsync_parent, write_all
from chacha11.host.stdio import shown
from chacha11.launcher import names
from chacha11.launcher.spool import Spool
from chacha11.systems.busy import BusyError
from chacha11.systems.view import DIRECTORY, File, View, kind

_OPEN_DRAFTS = 100  # each takes a descriptor


def taken(target: str) -> UsageError:
    return UsageError(f"{shown(target)}: already exists; -f replaces it")


class Download:
    """The files, by their names on the host. `spared` is the image that they come from."""

    def __init__(self, view: View, spool: Spool, force: bool, spared: Path | None) -> None:
        self._view, self._spool, self._force, self._spared = view, spool, force, spared
        self._planned: dict[str, File] = {}
        self._new: dict[str, File] = {}
        self._old: dict[str, File] = {}
        self._streams: dict[str, File] = {}
        self._cleaned: set[Path] = set()

    def add_folder(self, target: str) -> None:
        self._plan(target, DIRECTORY, follow=True)

    def add(self, name: str, target: str, *, chosen: bool) -> None:
        """Only a link that the user has named is followed. `chosen` is for a target from -o."""
        top = self._view.find(name)
        if top.is_directory and target == "-":
            raise self._view.error(name, "is a directory")
        for below, file in self._view.walk(name, top):
            path = posixpath.join(name, below) if below else name
            if not (file.is_plain or file.is_directory):
                raise self._view.error(path, f"is {kind(file.mode)}, not a plain file,")
            if file.unfinished:
                raise BusyError(f"{shown(path)}: is still being written {self._view.where}")
            if below:
                here = os.path.join(target, os.fsdecode(below.encode("latin-1")))
                self._plan(here, file, follow=False)
            elif target == "-":
                self._streams[target] = file
            else:
                self._plan(target, file, follow=chosen or file.is_plain)

    def write_files(self) -> None:
        """On failure, remove what was created. Old files are replaced after the new are written."""
        self._streams = {
            target: self._spool.keep(file.mode, file.chunks())
            for target, file in self._streams.items()
        }
        with ExitStack() as undo:
            for target, file in self._new.items():
                _make(target, file, self._cleaned)
                remove = os.rmdir if file.is_directory else os.unlink
                undo.callback(_quietly, remove, os.path.realpath(target))
            old = list(self._old.items())
            for at in range(0, len(old), _OPEN_DRAFTS):
                with ExitStack() as drafts:
                    for target, file in old[at : at + _OPEN_DRAFTS]:
                        fd = drafts.enter_context(_draft(target, file, self._cleaned))
                        write_all(fd, file.chunks())
            undo.pop_all()

    def write_streams(self) -> None:
        """These can wait for ever, or for another chacha11. So close the working copy first."""
        for target, file in self._streams.items():
            streams.write(target, file.chunks())

    def _plan(self, target: str, file: File, *, follow: bool) -> None:
        if earlier := self._planned.get(key := str(Path(target))):
            if earlier.is_directory and file.is_directory:
                return
            raise names.clash(target)
        self._planned[key] = file
        with file_errors(shown(target)):
            try:
                mode = os.stat(target, follow_symlinks=follow).st_mode
            except FileNotFoundError:
                self._new[target] = file
                return
            if file.is_directory and stat.S_ISDIR(mode):
                return
            if file.is_plain and stat.S_ISREG(mode):
                if not self._force:
                    raise taken(target)
                if self._spared and self._spared.samefile(target):
                    raise UsageError(f"{shown(target)}: is the image itself")
                os.close(os.open(target, os.O_WRONLY))  # a read-only file is not replaced
                self._old[target] = file
            elif file.is_plain and follow and not stat.S_ISDIR(mode):
                self._streams[target] = file
            else:
                raise Error(f"{shown(target)}: is {kind(mode)} here, and not {kind(file.mode)}")


def _mode(file: File) -> int:
    """Before the umask. What is private stays so."""
    return (0o777 if file.is_directory else 0o666) & (0o777 if file.mode & 0o044 else 0o700)


def _make(target: str, file: File, cleaned: set[Path]) -> None:
    if file.is_directory:
        with file_errors(shown(target)):
            os.mkdir(target, _mode(file))
        fsync_parent(Path(target))
        return
    with _draft(target, file, cleaned) as fd:
        if os.path.exists(target):  # the host may take README and readme for one name
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST))
        write_all(fd, file.chunks())


@contextmanager
def _draft(target: str, file: File, cleaned: set[Path]) -> Iterator[int]:
    with file_errors(shown(target)), atomic_write(Path(target), _mode(file), cleaned) as (fd, _):
        yield fd


def _quietly(remove: Callable[[str], None], path: str) -> None:
    with suppress(OSError):
        remove(path)
