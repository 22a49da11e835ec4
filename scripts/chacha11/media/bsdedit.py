"""Make a 2.11BSD file system, and add and remove its files, in place.

The image is sound only after `finish`, so edit a draft. Whatever is freed is overwritten.
"""

import itertools
import os
import stat
import struct
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath
from typing import BinaryIO

from chacha11.host.chunks import Chunks
from chacha11.media import bsdcheck, bsdfs
from chacha11.media.bsdfs import BLOCK, FREE_LIST_SIZE, ROOT, SECTOR, SUPER, Inode, word
from chacha11.media.faults import NoRoomError
from chacha11.media.window import Window

LOST = "lost+found"

_POINTERS = BLOCK // 4  # in an indirect block
_LISTED = FREE_LIST_SIZE // 4
# None. So fsck lays out a free list where ours lay, and needs no more of the host's disk for it.
_SPACING = 1, 100


def blocks_for(size: int) -> int:
    """What a file takes, with the blocks that list the others."""
    total = -(-size // BLOCK)
    left = total - bsdfs.DEPTHS.count(0)
    for depth in filter(None, bsdfs.DEPTHS):
        below = max(min(left, _POINTERS**depth), 0)
        total += sum(-(-below // _POINTERS**level) for level in range(1, depth + 1))
        left -= below
    return total


def check_room(blocks: int, free_blocks: int, inodes: int, free_inodes: int) -> None:
    if blocks > free_blocks:
        raise NoRoomError(f"{blocks:,} KB are needed, but there is room for {free_blocks:,}")
    if (lacking := inodes - free_inodes) > 0:
        raise NoRoomError(f"there is no room for so many files; remove {lacking:,} first")


class Editor:
    """Raises DamagedError at once. Paths start at the root, and follow no symbolic link."""

    def __init__(self, file: BinaryIO, time: int, survey: bsdcheck.Survey | None = None) -> None:
        self._fd, self._image, self._time = file.fileno(), Window(file), time
        survey = survey or bsdcheck.survey(self._image)
        self.directories, self._links, self._free_inodes, self.free_blocks = survey
        self._free_inodes.reverse()
        self._list = self._read_list(SUPER + bsdfs.SUPER_FREE)
        self._changed: set[int] = set()  # directories

    @classmethod
    def mkfs(cls, file: BinaryIO, blocks: int, inodes: int, time: int) -> "Editor":
        """In an empty file. As with mkfs(8), the first inode is for bad blocks."""
        first = bsdfs.inode_place(inodes + 1) // BLOCK
        os.ftruncate(file.fileno(), blocks * BLOCK)
        roots = {ROOT: dict.fromkeys((".", ".."), ROOT)}
        survey = bsdcheck.Survey(roots, Counter({ROOT: 2}), list(range(ROOT + 1, inodes)), 0)
        editor = cls(file, time, survey)
        editor._write(SUPER, struct.pack("<H", first) + bsdfs.pack_longs([blocks]))
        editor._write(SUPER + bsdfs.SUPER_SPACING, struct.pack("<2H", *_SPACING))
        for block in reversed(range(first, blocks)):
            editor._free(block)
        editor._save(1, Inode(stat.S_IFREG))
        editor._save(ROOT, Inode(stat.S_IFDIR | 0o755, links=2))
        editor.add(LOST, stat.S_IFDIR | 0o755)
        lost = roots[ROOT][LOST]
        editor._save(lost, Inode.at(editor._image, lost)._replace(size=BLOCK))
        return editor

    @property
    def free_inodes(self) -> int:
        return len(self._free_inodes)

    def add(self, path: str, mode: int, size: int = 0, chunks: Iterable[bytes] = ()) -> None:
        """A new name. Its owner is its directory's."""
        folder, name = self._place(path)
        check_room(0, 0, 1, self.free_inodes)
        number, above = self._free_inodes.pop(), Inode.at(self._image, folder)
        self._links[number] = 1 + stat.S_ISDIR(mode)
        inode = Inode(mode, self._links[number], above.uid, above.gid)
        if stat.S_ISDIR(mode):
            self._save(number, inode)
            self._count(folder, 1)
            self.directories[number] = {".": number, "..": folder}
            self._changed.add(number)
        else:
            self._fill(number, inode, size, chunks)
        self.directories[folder][name] = number
        self._changed.add(folder)

    def remove(self, path: str) -> None:
        """With all that it holds."""
        self.unlink(*self._place(path))

    def unlink(self, folder: int, name: str) -> None:
        """The same, by the inode of its directory."""
        waiting = [(folder, self.directories[folder].pop(name))]
        self._changed.add(folder)
        for above, number in waiting:
            if self.directories.get(number, {}).get("..") == above != number:
                waiting += ((number, each) for each in self.directories.pop(number).values())
                self._changed.discard(number)
            self._count(number, -1)

    def finish(self) -> None:
        for number in sorted(self._changed):
            inode = Inode.at(self._image, number)
            # None shrinks: fsck needs the room that lost+found has.
            content = _directory(self.directories[number], inode.size)
            self._release(inode)
            self._fill(number, inode, len(content), [content])
        self._changed.clear()
        self._write(SUPER + bsdfs.SUPER_FREE, self._packed_list())
        self._write(SUPER + bsdfs.SUPER_SPARES, bytes(2))  # the kernel will look for some
        totals = bsdfs.pack_longs([self._time, self.free_blocks])
        self._write(SUPER + bsdfs.SUPER_TIME, totals + struct.pack("<H", self._unused_inodes()))

    def _unused_inodes(self) -> int:
        table = self._image[0 : word(self._image, SUPER) * BLOCK]
        return sum(not word(table, at) for at in bsdfs.inode_places(table))

    def _place(self, path: str) -> tuple[int, str]:
        *folders, name = PurePosixPath(path).parts
        folder = ROOT
        for part in folders:
            folder = self.directories[folder][part]
        return folder, name

    def _count(self, number: int, change: int) -> None:
        self._links[number] += change
        if links := self._links[number]:
            self._write(bsdfs.inode_place(number) + 2, struct.pack("<H", links))
            return
        self._release(Inode.at(self._image, number))
        self._write(bsdfs.inode_place(number), bytes(bsdfs.INODE_SIZE))
        self._free_inodes.append(number)

    def _save(self, number: int, inode: Inode) -> None:
        self._write(bsdfs.inode_place(number), inode.pack(self._time))

    def _fill(self, number: int, inode: Inode, size: int, chunks: Iterable[bytes]) -> None:
        source = Chunks(chunks)
        pieces = (source.read(min(BLOCK, size - at)) for at in range(0, size, BLOCK))
        addresses = [self._store(pieces, depth) for depth in bsdfs.DEPTHS]
        source.read(1)  # only at its end does it find that it has changed
        self._save(number, inode._replace(size=size, addresses=addresses))

    def _store(self, pieces: Iterator[bytes], depth: int) -> int:
        """As many as one address can lead to. Gives that address, or 0 if none are left."""
        if depth:
            below = itertools.islice(iter(lambda: self._store(pieces, depth - 1), 0), _POINTERS)
            data = bsdfs.pack_longs(list(below))
        else:
            data = next(pieces, b"")
        if not data:
            return 0
        block = self._allocate()
        self._write(block * BLOCK, data.ljust(BLOCK, b"\0"))
        return block

    def _release(self, inode: Inode) -> None:
        for block in reversed(list(bsdfs.held(self._image, inode))):
            self._write(block * BLOCK, bytes(BLOCK))
            self._free(block)

    def _allocate(self) -> int:
        """As the kernel does: the first in a list holds the next list."""
        if not self.free_blocks:
            raise NoRoomError("there is no room for the files' names")
        self.free_blocks -= 1
        block = self._list.pop()
        if not self._list:
            self._list = self._read_list(block * BLOCK)
        return block

    def _free(self, block: int) -> None:
        if len(self._list) == _LISTED:
            self._write(block * BLOCK, self._packed_list().ljust(BLOCK, b"\0"))
            self._list = []
        self._list.append(block)
        self.free_blocks += 1

    def _read_list(self, at: int) -> list[int]:
        return bsdfs.longs(self._image, at + 2, word(self._image, at)) or [0]

    def _packed_list(self) -> bytes:
        packed = struct.pack("<H", len(self._list)) + bsdfs.pack_longs(self._list)
        return packed.ljust(FREE_LIST_SIZE, b"\0")

    def _write(self, at: int, data: bytes) -> None:
        while data:
            done = os.pwrite(self._fd, data, at)
            at, data = at + done, data[done:]


def _directory(entries: dict[str, int], least: int) -> bytes:
    """No entry crosses a sector, and the last in each takes the rest of it."""
    sectors, sector, last = [], bytearray(), 0

    def close() -> bytes:
        whole = sector.ljust(SECTOR, b"\0")
        struct.pack_into("<H", whole, last + 2, SECTOR - last)
        return bytes(whole)

    for name, number in entries.items():
        size = (6 + len(name) + 4) & ~3
        if len(sector) + size > SECTOR:
            sectors.append(close())
            sector = bytearray()
        last = len(sector)
        sector += struct.pack(f"<3H{size - 6}s", number, size, len(name), name.encode("latin-1"))
    sectors.append(close())
    sector, last = bytearray(), 0
    return b"".join(sectors) + close() * (-(-least // SECTOR) - len(sectors))
