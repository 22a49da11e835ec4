"""The host's side of `put`: find the files, and check all that needs no working copy.

A symbolic link that is named is followed, and a pipe or a device that is named is read. Inside a
directory, all three are refused. A link at the other end is never followed; -f replaces it by a
file. A file never replaces a directory, nor a directory a file. Execute bits are kept. If the
files do not all fit, none is written, and after a kill each is the old one or the new one, whole.

Under Unix a large file needs no more memory than a small one; the pack is read whole. Pipes and
small files wait in a nameless file in $TMPDIR once they come to over 256 KB, and so does all that
is put to a running 2.11BSD.
"""

import os
import stat
from collections.abc import Iterator
from functools import partial
from typing import BinaryIO

from chacha11.errors import Error, file_errors
from chacha11.host import streams
from chacha11.host.stdio import shown
from chacha11.launcher import names
from chacha11.launcher.spool import CHUNK, Spool
from chacha11.media.faults import NoRoomError
from chacha11.systems.store import Rules
from chacha11.systems.view import File, kind

_KEPT = 0o755  # of a mode


class Upload:
    """The files, by their names on the PDP-11."""

    def __init__(self, rules: Rules, spool: Spool) -> None:
        self.files: dict[str, File] = {}
        self._rules, self._spool, self._size = rules, spool, 0

    def add(self, source: str, target: str) -> None:
        """`source` may be a special file or a symlink. Files below it may not."""
        name = names.new(target, self._rules, "choose one with -o")
        if source == "-" or not os.path.isdir(source):
            self._take(name, self._load(source))
            return
        waiting = [(source, name)]
        while waiting:
            path, name = waiting.pop()
            with file_errors(shown(path)):
                mode = os.stat(path, follow_symlinks=path == source).st_mode
                below = sorted(os.listdir(path), reverse=True) if stat.S_ISDIR(mode) else []
            if stat.S_ISREG(mode):
                self._take(name, self._load(path))
            elif not stat.S_ISDIR(mode):
                raise Error(f"{shown(path)}: is {kind(mode)}, which put does not copy")
            elif name != ".":
                if not self._rules.has_directories:
                    raise Error(f"{shown(path)}: is a directory, and the pack has only one")
                self._take(name, File(stat.S_IFDIR | mode & _KEPT))
            for part in below:
                whole = part if name == "." else f"{name}/{part}"
                whole = names.new(whole, self._rules, "rename it")
                waiting.append((os.path.join(path, part), whole))

    def _take(self, name: str, file: File) -> None:
        if name in self.files and not (file.is_directory and self.files[name].is_directory):
            raise names.clash(name)
        self.files[name] = file
        self._size += file.size
        rules = self._rules
        if len(self.files) > rules.most_files:
            raise NoRoomError(
                f"too many files: {rules.title} has room for {rules.most_files:,} at most"
            )
        if self._size > rules.capacity:
            room = rules.capacity // 1024
            raise NoRoomError(f"too large together: {rules.title} has room for {room:,} KB at most")

    def _load(self, path: str) -> File:
        """A large plain file is read later, in place. A small one's size may lie, as in /proc."""
        label = streams.STANDARD_INPUT if path == "-" else shown(path)
        with (
            file_errors(label),
            open(0 if path == "-" else path, "rb", closefd=path != "-") as source,
        ):
            status = os.fstat(source.fileno())
            plain = stat.S_ISREG(status.st_mode)
            mode = stat.S_IFREG | (status.st_mode & _KEPT if plain else 0o600)
            if plain and path != "-" and status.st_size > CHUNK:
                file = File(mode, status.st_size, partial(_reread, path, status))
            else:
                file = self._spool.keep(mode, _read(source, self._rules.capacity + 1))
        if file.size > self._rules.capacity:
            raise Error(f"{label}: too large for {self._rules.title}")
        return file


def _read(source: BinaryIO, most: int) -> Iterator[bytes]:
    while most:
        chunk = source.read(wanted := min(most, CHUNK))
        yield chunk
        most = most - wanted if len(chunk) == wanted else 0  # a terminal says its end only once


def _reread(path: str, status: os.stat_result) -> Iterator[bytes]:
    """As much as there was at first, so that a log may go on growing."""
    with file_errors(shown(path)), open(path, "rb") as source:
        if os.path.samestat(status, os.fstat(source.fileno())):
            yield from _read(source, status.st_size)
        if source.tell() != status.st_size:
            raise Error(f"{shown(path)}: changed while it was being copied")
