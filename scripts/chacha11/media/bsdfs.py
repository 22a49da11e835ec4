"""Just enough of 2.11BSD's disk format to read files, look after /home and clean an image."""

import itertools
import os
import stat
import struct
from collections.abc import Container, Iterator, Sequence
from functools import reduce
from mmap import mmap
from operator import xor
from pathlib import Path
from typing import NamedTuple, Self

from chacha11.errors import Error
from chacha11.media.faults import DamagedError
from chacha11.media.window import Window

SECTOR = 512
BLOCK = 1024

LABEL = SECTOR
_LABEL_MAGIC = 0x82564557
_SECOND_MAGIC, _CHECKSUM, _PARTITION_COUNT, _PARTITIONS, PARTITION_SIZE = 108, 112, 114, 120, 12
SWAP = 1

SUPER = BLOCK  # the root file system begins the disk
SUPER_BLOCKS, SUPER_FREE, SUPER_TIME, SUPER_UNUSED, SUPER_SPACING = 2, 6, 414, 418, 424
_SUPER_SIZE = 446
SUPER_SPARES, _MOST_SPARES = 208, 100  # a count of inodes that are known to be free
FREE_LIST_SIZE = 2 + 50 * 4  # a count and fifty block numbers; the first leads to the next list

_INODES, INODE_SIZE = 2 * BLOCK, 64
_INODE_LENGTH, _INODE_BLOCKS, _INODE_TIMES = 8, 12, (52, 56, 60)
DEPTHS = 0, 0, 0, 0, 1, 2, 3  # for each of its addresses, the indirect blocks before the data
HAS_BLOCKS = stat.S_IFREG, stat.S_IFDIR, stat.S_IFLNK
ROOT = 2

Image = bytes | bytearray | mmap | Window


class File(NamedTuple):
    inode: int
    mode: int
    size: int
    mtime: int


class Inode(NamedTuple):
    mode: int
    links: int = 0
    uid: int = 0
    gid: int = 0
    size: int = 0
    addresses: Sequence[int] = (0,) * len(DEPTHS)

    @classmethod
    def at(cls, image: Image, number: int) -> Self:
        raw = bytes(image[inode_place(number) : inode_place(number + 1)]).ljust(INODE_SIZE, b"\0")
        mode, links, uid, gid = struct.unpack_from("<4H", raw)
        size, *addresses = longs(raw, _INODE_LENGTH, 1 + len(DEPTHS))
        return cls(mode, links, uid, gid, size, addresses)

    def pack(self, time: int) -> bytes:
        head = struct.pack("<4H", *self[:4]) + pack_longs([self.size, *self.addresses])
        return head.ljust(_INODE_TIMES[0], b"\0") + pack_longs([time] * len(_INODE_TIMES))


class Partition(NamedTuple):
    at: int  # of its entry in the label
    size: int  # in sectors
    start: int
    kind: int


def partitions(image: Image) -> list[Partition]:
    """None, if it has no label."""
    count = word(image, LABEL + _PARTITION_COUNT) if long(image, LABEL) == _LABEL_MAGIC else 0
    places = (LABEL + _PARTITIONS + index * PARTITION_SIZE for index in range(min(count, 8)))
    return [
        Partition(at, long(image, at), long(image, at + 4), word(image, at + 10) & 0xFF)
        for at in places
    ]


def labelled(parts: Sequence[range]) -> bytes:
    """The start of a disk whose label has only these partitions, each a range of sectors."""
    image = bytearray(LABEL + SECTOR)
    set_long(image, LABEL, _LABEL_MAGIC)
    set_long(image, LABEL + _SECOND_MAGIC, _LABEL_MAGIC)
    image[LABEL + _PARTITION_COUNT] = len(parts)
    for entry, part in zip(partitions(image), parts, strict=True):
        image[entry.at : entry.at + 8] = pack_longs([len(part), part.start])
    sum_label(image)
    return bytes(image)


def sum_label(image: bytearray) -> None:
    """Its words must XOR to 0."""
    end = partitions(image)[-1].at + PARTITION_SIZE
    words = (word(image, at) for at in range(LABEL, end, 2))
    checksum = reduce(xor, words, word(image, LABEL + _CHECKSUM))
    struct.pack_into("<H", image, LABEL + _CHECKSUM, checksum)


def word(image: Image, at: int) -> int:
    return int.from_bytes(image[at : at + 2], "little")


def long(image: Image, at: int) -> int:
    return word(image, at) << 16 | word(image, at + 2)


def longs(image: Image, at: int, count: int) -> list[int]:
    raw = bytes(image[at : at + 4 * count]).ljust(4 * count, b"\0")
    return [high << 16 | low for high, low in struct.iter_unpack("<HH", raw)]


def pack_longs(values: Sequence[int]) -> bytes:
    halves = [half for value in values for half in divmod(value, 1 << 16)]
    return struct.pack(f"<{len(halves)}H", *halves)


def set_long(image: bytearray, at: int, value: int) -> None:
    struct.pack_into("<HH", image, at, value >> 16, value & 0xFFFF)


def clock(image: Image) -> int:
    """The time at which the system's clock starts when this disk is booted."""
    return long(image, SUPER + SUPER_TIME)


def status(image: Image, inode: int = ROOT) -> File:
    """Of a file in the file system that begins the disk."""
    at = inode_place(inode)
    size, mtime = long(image, at + _INODE_LENGTH), long(image, at + _INODE_TIMES[1])
    return File(inode, word(image, at), size, mtime)


def names(image: Image, inode: int) -> dict[str, int]:
    """The inode of each name in a directory. Of two alike, the kernel too takes the first."""
    found: dict[str, int] = {}
    for at, number, _, length in _entries(image, inode_place(inode)):
        if number:
            found.setdefault(bytes(image[at + 6 : at + 6 + length]).decode("latin-1"), number)
    return found


def directory(image: Image, inode: int = ROOT, *, dots: bool = False) -> dict[str, File]:
    """Each name in a directory; . and .. only if asked for."""
    found = names(image, inode).items()
    return {name: status(image, n) for name, n in found if dots or name not in (".", "..")}


def held(image: Image, inode: Inode) -> Iterator[int]:
    """A file's blocks, with those that list others. Each comes before it is read."""

    def below(block: int, depth: int) -> Iterator[int]:
        yield block
        for each in filter(None, longs(image, block * BLOCK, BLOCK // 4) if depth else ()):
            yield from below(each, depth - 1)

    if stat.S_IFMT(inode.mode) in HAS_BLOCKS:
        for block, depth in zip(inode.addresses, DEPTHS, strict=True):
            if block:
                yield from below(block, depth)


def content(image: Image, file: File) -> Iterator[bytes]:
    """Block by block. A hole is zeros, as is what lies past the end of an image."""
    blocks = _blocks(image, inode_place(file.inode))
    for offset, block in zip(range(0, file.size, BLOCK), blocks, strict=False):
        data = bytes(image[block * BLOCK : (block + 1) * BLOCK]) if block else b""
        yield data.ljust(BLOCK, b"\0")[: file.size - offset]


def is_file_system(disk: Path) -> bool:
    """Whether it has a whole list of inodes, with a root directory."""
    head = _head(disk)
    return len(head) == inode_places(head).stop and stat.S_ISDIR(word(head, inode_place(ROOT)))


def free_inodes(disk: Path) -> int:
    """How many more files and directories there can be."""
    head = _head(disk)
    return sum(not word(head, at) for at in inode_places(head)[ROOT:])


def reserve_last_inode(disk: Path) -> None:
    """Before a mount, mark it as taken, so that no file gets it.

    fsck counts one inode too few. To it an entry with that number is damage, and it removes the
    entry together with those that follow in its sector.
    """
    head = _head(disk)
    if not word(head, at := inode_places(head)[-1]):
        with disk.open("r+b") as file:
            file.seek(at)
            file.write(struct.pack("<HH", stat.S_IFREG, 1))  # its mode and its links


def mend_spare_inodes(disk: Path) -> None:
    """Before a mount, empty the superblock's list of them if its count is wild.

    Running out of inodes can leave it so, and fsck does not look. The kernel would take whatever
    lies past the list for numbers, and write inodes over files. With no list, it makes another.
    """
    if word(_head(disk), at := SUPER + SUPER_SPARES) > _MOST_SPARES:
        with disk.open("r+b") as file:
            file.seek(at)
            file.write(bytes(2))


def patch(disk: Path, name: str, old: bytes, new: bytes) -> None:
    """Replace bytes by as many, where they lie within one block of a file in the root directory."""
    with disk.open("r+b") as opened, mmap(opened.fileno(), 0) as image:
        if file := directory(image).get(name):
            blocks = _blocks(image, inode_place(file.inode))
            for block in itertools.islice(blocks, -(-file.size // BLOCK)):
                if block and (at := image.find(old, block * BLOCK, (block + 1) * BLOCK)) >= 0:
                    image[at : at + len(old)] = new


def unused(image: bytes) -> Iterator[range]:
    """The bytes that belong to no file: swap, free blocks and inodes, and gaps in directories."""
    if not (parts := partitions(image)):
        raise Error("the 2.11BSD image has no disk label")
    for part in parts:
        if part.kind == SWAP:
            yield range(part.start * SECTOR, min((part.start + part.size) * SECTOR, len(image)))

    yield range(SUPER + _SUPER_SIZE, _INODES)  # whatever the kernel's buffer last held
    yield from _free(image)
    for at in inode_places(image):
        if not (mode := word(image, at)):
            yield range(at, at + INODE_SIZE)
        elif stat.S_ISDIR(mode):
            # After each name lie the names of removed files, and bytes from the kernel's stack.
            for entry, number, size, length in _entries(image, at):
                yield range(entry + 6 + (length if number else 0), entry + size)


def _free(image: Image, taken: Container[int] = ()) -> Iterator[range]:
    """The bytes of the free blocks, less the lists of them. It trusts no list that a file holds."""
    at, seen = SUPER + SUPER_FREE, set()
    while 0 < (count := word(image, at)) <= FREE_LIST_SIZE // 4:
        link, *blocks = longs(image, at + 2, count)
        yield from (range(n * BLOCK, (n + 1) * BLOCK) for n in blocks if n not in taken)
        if not link or link in taken or link in seen:
            return
        seen.add(link)
        at = link * BLOCK
        yield range(at + FREE_LIST_SIZE, at + BLOCK)


def _all_held(image: Image, head: bytes) -> Iterator[int]:
    """The blocks of the inodes and of all files."""
    yield from range(inode_places(head).stop // BLOCK)
    for number in range(1, len(inode_places(head)) + 1):
        yield from held(image, Inode.at(head, number))


def erase_free_blocks(disk: Path) -> None:
    """After a halt, overwrite what removed files have left. A hole in the image stays one."""
    with disk.open("r+b", buffering=0) as file:
        image = Window(file)
        for part in _free(image, set(_all_held(image, _head(disk)))):
            if (old := image[part.start : part.stop]) != (zeros := bytes(len(old))):
                os.pwrite(file.fileno(), zeros, part.start)


def cleaned(image: bytes, now: int) -> bytes:
    """With zeros in all that is unused, and no date after `now`, where the clock will start."""
    result = bytearray(image)
    for part in unused(image):
        if part.stop <= len(image):
            result[part.start : part.stop] = bytes(len(part))
    dates = [inode + field for inode in inode_places(image) for field in _INODE_TIMES]
    for at in [*dates, SUPER + SUPER_TIME]:
        set_long(result, at, min(long(result, at), now))
    return bytes(result)


def _head(disk: Path) -> bytes:
    """A disk up to the end of its inodes."""
    with disk.open("rb") as file:
        start = file.read(_INODES)
        return start + file.read(len(inode_places(start)) * INODE_SIZE)


def inode_places(image: Image) -> range:
    return range(_INODES, word(image, SUPER) * BLOCK, INODE_SIZE)


def inode_place(number: int) -> int:
    return _INODES + (number - 1) * INODE_SIZE


def _blocks(image: Image, inode: int) -> Iterator[int]:
    """A file's blocks in order, with 0 for a hole. What follows the last is of no account."""

    def below(at: int, level: int) -> Iterator[int]:
        block = long(image, at)
        if not level:
            yield block
        elif not block:
            yield from itertools.repeat(0, (BLOCK // 4) ** level)
        else:
            for offset in range(0, BLOCK, 4):
                yield from below(block * BLOCK + offset, level - 1)

    for index, depth in enumerate(DEPTHS):
        yield from below(inode + _INODE_BLOCKS + 4 * index, depth)


def _entries(image: Image, inode: int) -> Iterator[tuple[int, int, int, int]]:
    """Each entry of a directory: its place, its inode or 0, its size, and its name's length."""
    length = long(image, inode + _INODE_LENGTH)
    for offset, block in zip(range(0, length, BLOCK), _blocks(image, inode), strict=False):
        at, end = block * BLOCK, block * BLOCK + min(BLOCK, length - offset)
        while at < end:
            number, size, name_length = (word(image, at + field) for field in (0, 2, 4))
            if not (block and 6 + (name_length if number else 0) <= size <= SECTOR - at % SECTOR):
                raise DamagedError(f"the directory in block {block} is damaged")
            yield at, number, size, name_length
            at += size
