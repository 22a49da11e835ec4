"""Check a 2.11BSD file system, and list what an editor needs to know of it.

It is damaged if a change could spoil a file, or if a file has been spoilt or has lost its name.
Blocks and links that are merely counted too often, as a power cut leaves them, do no harm.
"""

import stat
from collections import Counter
from typing import NamedTuple

from chacha11.media import bsdfs
from chacha11.media.bsdfs import BLOCK, FREE_LIST_SIZE, ROOT, SUPER, Image, Inode, long, word
from chacha11.media.faults import DamagedError

_TYPES = (*bsdfs.HAS_BLOCKS, stat.S_IFCHR, stat.S_IFBLK, stat.S_IFSOCK)


class Survey(NamedTuple):
    directories: dict[int, dict[str, int]]  # by their inodes; each with . and ..
    links: Counter[int]  # the names that each inode has
    free_inodes: list[int]
    free_blocks: int


def survey(image: Image) -> Survey:
    """Raises DamagedError."""
    claims = _Claims(image)
    table = bytes(image[0 : claims.first * BLOCK])
    *numbers, last = range(1, len(bsdfs.inode_places(table)) + 1)  # see reserve_last_inode
    inodes = {number: Inode.at(table, number) for number in (*numbers, last)}
    used = {number: inode for number, inode in inodes.items() if inode.mode}
    if not (stat.S_ISDIR(inodes[ROOT].mode) and inodes[ROOT].links):
        raise DamagedError("its root directory is damaged")
    for number, inode in used.items():
        if stat.S_IFMT(inode.mode) not in _TYPES:
            raise DamagedError(f"inode {number} is damaged")
        for block in bsdfs.held(image, inode):
            claims.take(block, f"inode {number}", written=True)
    free_blocks = claims.take_free()

    folders = [number for number, inode in used.items() if stat.S_ISDIR(inode.mode) and inode.links]
    directories = {number: bsdfs.names(image, number) for number in folders}
    names = Counter(number for entries in directories.values() for number in entries.values())
    for number, count in names.items():
        if number not in used or used[number].links < count:
            raise DamagedError(f"a name leads to inode {number}, which does not count it")
    for number, inode in used.items():
        if inode.links and inode.size and number not in names:
            raise DamagedError(f"inode {number} has lost its name")
    _check_parents(directories)
    free_inodes = [number for number in numbers if number > ROOT and number not in used]
    return Survey(directories, names, free_inodes, free_blocks)


def _check_parents(directories: dict[int, dict[str, int]]) -> None:
    """Each but the root has one name, in the directory that its .. leads to."""
    parents: dict[int, list[int]] = {number: [] for number in directories} | {ROOT: [ROOT]}
    for folder, entries in directories.items():
        for name, number in entries.items():
            if number in parents and name not in (".", ".."):
                parents[number].append(folder)
    for number, entries in directories.items():
        if entries.get(".") != number or parents[number] != [entries.get("..")]:
            raise DamagedError(f"directory {number} is out of place")


class _Claims:
    """Each block may belong to one file, or to the free list."""

    def __init__(self, image: Image) -> None:
        self._image, self._present = image, len(image) // BLOCK
        self.first, self._end = word(image, SUPER), long(image, SUPER + bsdfs.SUPER_BLOCKS)
        room = [part.size * bsdfs.SECTOR // BLOCK for part in bsdfs.partitions(image)[:1]]
        if not 2 < self.first < self._end <= min([1 << 22, *room]) or self.first > 4098:
            raise DamagedError("its superblock is damaged")
        if self.first > self._present:
            raise DamagedError("it is cut short")
        self._taken = bytearray(self._end)

    def take(self, block: int, owner: str, *, written: bool) -> None:
        if not self.first <= block < self._end or self._taken[block]:
            raise DamagedError(f"{owner} has a block that is not its own")
        if written and block >= self._present:
            raise DamagedError("it is cut short")
        self._taken[block] = True

    def take_free(self) -> int:
        at, total = SUPER + bsdfs.SUPER_FREE, 0
        while count := word(self._image, at):
            if 2 + 4 * count > FREE_LIST_SIZE:
                raise DamagedError("its list of free blocks is damaged")
            link, *blocks = bsdfs.longs(self._image, at + 2, count)
            for block in blocks:
                self.take(block, "the free list", written=False)
            total += len(blocks)
            if not link:
                break
            self.take(link, "the free list", written=True)
            at, total = link * BLOCK, total + 1
        return total
