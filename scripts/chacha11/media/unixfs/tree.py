"""The files of one file system, apart from where on the disk they lie."""

import itertools
import stat
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from chacha11.errors import Error
from chacha11.host.chunks import Chunks
from chacha11.media.archive import Member

NAME_LIMIT = 14
LOST = "lost+found"
NO_BLOCK = (1 << 32, b"")  # lies beyond any file


@dataclass
class Node:
    """A file in memory. Its mode has V7's bits."""

    mode: int
    size: int = 0
    uid: int = 0
    gid: int = 0
    atime: int = 0
    mtime: int = 0
    device: int = 0
    # Reads the blocks, each with its place, in order. Holes are missing.
    blocks: Callable[[], Iterable[tuple[int, bytes]]] = tuple
    entries: dict[str, int] = field(default_factory=dict)  # a directory's, with . and ..

    @property
    def is_directory(self) -> bool:
        return stat.S_ISDIR(self.mode)

    @property
    def has_blocks(self) -> bool:
        return stat.S_IFMT(self.mode) in (stat.S_IFREG, stat.S_IFDIR, stat.S_IFLNK)

    def chunks(self, block: int) -> Iterator[bytes]:
        blocks = iter(self.blocks())
        place, data = next(blocks, NO_BLOCK)
        for at in range(0, self.size, block):
            if at == place * block:
                yield data.ljust(block, b"\0")[: self.size - at]
                place, data = next(blocks, NO_BLOCK)
            else:
                yield bytes(min(block, self.size - at))

    def content(self, block: int) -> bytes:
        return b"".join(self.chunks(block))

    def fill(self, content: bytes, block: int) -> None:
        starts = range(0, len(content), block)
        self.fill_lazily(len(content), lambda: (content[at : at + block] for at in starts), block)

    def fill_lazily(self, size: int, chunks: Callable[[], Iterable[bytes]], block: int) -> None:
        """Read the content from `chunks` each time that it is needed."""

        def blocks() -> Iterator[tuple[int, bytes]]:
            source = Chunks(chunks())
            return enumerate(iter(lambda: source.read(block), b""))

        self.size, self.blocks = size, blocks


@dataclass
class Tree:
    """Inodes by their numbers. Paths start at this tree's root, and follow no symbolic link."""

    root: int
    block: int
    nodes: dict[int, Node]
    time: int  # dates what is made

    def find(self, path: str) -> Node | None:
        node = self.nodes[self.root]
        for part in _parts(path):
            if part not in node.entries:
                return None
            node = self.nodes[node.entries[part]]
        return node

    def get(self, path: str) -> Member | None:
        """A plain file."""
        node = self.find(path)
        if not (node and stat.S_ISREG(node.mode)):
            return None
        return Member(path, node.content(self.block), stat.S_IMODE(node.mode), node.mtime)

    def put(self, path: str, content: bytes, mode: int = 0o644) -> None:
        node = Node(stat.S_IFREG | mode)
        node.fill(content, self.block)
        self.add(path, node)

    def add(self, path: str, node: Node) -> None:
        """Add a new file under this name, replacing any other."""
        *folders, name = _parts(path)
        self.nodes[self.directory("/".join(folders))].entries[name] = self._number(node)

    def remove(self, path: str) -> None:
        *folders, name = _parts(path)
        if folder := self.find("/".join(folders)):
            folder.entries.pop(name, None)

    def directory(self, path: str) -> int:
        """Its inode's number. It is made if need be, and so are those above it."""
        number = self.root
        for part in _parts(path):
            entries = self.nodes[number].entries
            if part not in entries:
                entries[part] = made = self._number(Node(stat.S_IFDIR | 0o755))
                self.nodes[made].entries = {".": made, "..": number}
            number = entries[part]
            if not self.nodes[number].is_directory:
                raise Error(f"{part}: not a directory")
        return number

    def walk(self, top: int | None = None) -> Iterator[tuple[str, int]]:
        """Each name below a directory, with its inode's number. No directory is entered twice."""
        waiting = [("", top or self.root)]
        seen = {waiting[0][1]}
        for path, folder in waiting:
            for name, number in list(self.nodes[folder].entries.items()):
                if name not in (".", ".."):
                    yield path + name, number
                    if number not in seen and self.nodes[number].is_directory:
                        seen.add(number)
                        waiting.append((f"{path}{name}/", number))

    def reached(self) -> set[int]:
        return {self.root, *(number for _, number in self.walk())}

    def fix_dot_entries(self) -> bool:
        """Give each directory a true . and .., and tell whether any lacked them."""
        reached, changed = self.reached(), False
        parents = {
            number: folder
            for folder in reached
            for name, number in self.nodes[folder].entries.items()
            if name not in (".", "..")
        } | {self.root: self.root}
        for number in reached:
            if (node := self.nodes[number]).is_directory:
                own = {".": number, "..": parents[number]}
                changed |= not own.items() <= node.entries.items()
                node.entries = own | node.entries | own
        return changed

    def _number(self, node: Node) -> int:
        number = next(n for n in itertools.count(self.root) if n not in self.nodes)
        node.atime = node.mtime = self.time
        self.nodes[number] = node
        return number


def _parts(path: str) -> tuple[str, ...]:
    return PurePosixPath(path.lstrip("/")).parts
