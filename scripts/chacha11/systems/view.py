"""A PDP-11's files as a tree, whatever the format of its disks."""

import stat
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import PurePosixPath
from typing import NamedTuple

from chacha11.errors import Error
from chacha11.host.stdio import shown
from chacha11.media.archive import EPOCH

HOME = "/home"

_MAX_SYMLINKS = 8  # in one path, as under 2.11BSD
_MAX_LINK_LENGTH = 1024


class NoFileError(Error):
    """The file does not exist, or is of the wrong type."""


class File(NamedTuple):
    """A file of any type, on the host or the PDP-11. Its contents are read lazily."""

    mode: int  # with its type
    size: int = 0
    chunks: Callable[[], Iterable[bytes]] = tuple
    entries: Callable[[], Mapping[str, "File"]] = dict  # a directory's, with any . and ..
    identity: tuple[str, int] | None = None  # where its file system is mounted, and its inode
    mtime: int = EPOCH
    unfinished: bool = False  # a running machine has it open for writing

    @classmethod
    def of(cls, content: bytes, mode: int) -> "File":
        return cls(stat.S_IFREG | mode, len(content), lambda: [content])

    @property
    def is_directory(self) -> bool:
        return stat.S_ISDIR(self.mode)

    @property
    def is_plain(self) -> bool:
        return stat.S_ISREG(self.mode)


DIRECTORY = File(stat.S_IFDIR | 0o755)


def kind(mode: int) -> str:
    """The file's type, in words."""
    kinds = {
        stat.S_IFREG: "a plain file",
        stat.S_IFDIR: "a directory",
        stat.S_IFLNK: "a symbolic link",
    }
    return kinds.get(stat.S_IFMT(mode), "a special file")


def mounted(below: Callable[[], File], name: str, top: File) -> File:
    """The directory `below`, with `top` mounted on `name`."""
    return DIRECTORY._replace(entries=cache(lambda: {**below().entries(), name: top}))


@dataclass
class View:
    """A snapshot, valid until the disks change. Relative names start at `home`."""

    root: File
    home: File
    where: str  # ends a message
    hidden: Collection[str] = ()  # names in `home` that are found but not listed

    def error(self, name: str, cause: str) -> NoFileError:
        return NoFileError(f"{shown(name)}: {cause} {self.where}")

    def find(self, name: str, *, follow: bool = True) -> File:
        """Resolve a path as the kernel would. `follow` applies to a symlink at its end."""
        trail, links = [self.root, self.home], 0
        waiting = list(reversed(PurePosixPath(name).parts))
        while waiting:
            part = waiting.pop()
            if part.startswith("/"):
                del trail[1:]
            elif part == ".." and trail[-1].is_directory:
                trail = trail[:-1] or trail
            elif not (file := trail[-1].entries().get(part)):
                raise self.error(name, "no such file")
            elif stat.S_ISLNK(file.mode) and (follow or waiting):
                links += 1
                if links > _MAX_SYMLINKS or file.size > _MAX_LINK_LENGTH:
                    raise self.error(name, "too many levels of symbolic links")
                waiting += reversed(PurePosixPath(b"".join(file.chunks()).decode("latin-1")).parts)
            else:
                trail.append(file)
        return trail[-1]

    def reach(self, name: str) -> File | None:
        """Look up a file below `home` that is to be changed, refusing symlinks on the way."""
        file, parts = self.home, PurePosixPath(name).parts
        for depth, part in enumerate(parts):
            if stat.S_ISLNK(file.mode):
                raise self.error("/".join(parts[:depth]), "is a symbolic link")
            if part not in file.entries():
                return None
            file = file.entries()[part]
        return file

    def children(self, folder: File) -> dict[str, File]:
        unlisted = {".", "..", *(self.hidden if folder.identity == self.home.identity else ())}
        return {name: file for name, file in folder.entries().items() if name not in unlisted}

    def walk(self, name: str, top: File, parent: File | None = None) -> Iterator[tuple[str, File]]:
        """`top`, as "", and all below it, each directory before what it holds.

        It refuses a name that would lead elsewhere, and a directory that has a second name.
        """
        seen = set()
        if parent:
            own = PurePosixPath(name).name
            seen = {file.identity for each, file in parent.entries().items() if each != own}
        waiting = [("", top, parent)]
        while waiting:
            path, file, above = waiting.pop()
            yield path, file
            if not file.is_directory:
                continue
            whole = str(PurePosixPath(name, path))
            if file.identity in seen or (above and not _is_child(file, above)):
                raise self.error(whole, "is a directory with two names, or a loop,")
            seen.add(file.identity)
            for part, child in sorted(self.children(file).items(), reverse=True):
                if not part or "/" in part or "\0" in part:
                    raise self.error(whole, f"is damaged, and holds the name {part!r},")
                waiting.append((f"{path}/{part}" if path else part, child, file))


def _is_child(folder: File, parent: File) -> bool:
    """The top of a file system is its own parent."""
    above, parent = folder.entries().get("..", parent), parent.entries().get(".", parent)
    return above.identity in (parent.identity, folder.identity)
