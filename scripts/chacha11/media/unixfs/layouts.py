"""How each system stores a superblock, an inode and a list of blocks: its filsys(5)."""

import stat
import struct
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from chacha11.media.unixfs.tree import Node

SUPERBLOCK, INODES = 1, 2  # the blocks where they begin


def long(number: int) -> bytes:
    """A PDP-11 long has its high word first."""
    return struct.pack("<HH", number >> 16, number & 0xFFFF)


def from_long(raw: bytes) -> int:
    high, low = struct.unpack_from("<HH", raw)
    return int(high << 16 | low)


class Inode(NamedTuple):
    node: Node
    links: int
    addresses: Sequence[int]
    depths: Sequence[int]  # for each address, the indirect blocks between it and the data


class Layout(ABC):
    block: int
    root: int
    inode_size: int
    pointer_size: int
    free_slots: int  # in one list of free blocks
    free_at: int  # in the superblock
    time_at: int
    max_links: int

    @abstractmethod
    def pointers(self, raw: bytes) -> Sequence[int]:
        """The numbers in an indirect block, or in a list of free blocks."""

    @abstractmethod
    def pack_pointers(self, pointers: Sequence[int]) -> bytes:
        """The reverse of `pointers`."""

    @abstractmethod
    def extent(self, superblock: bytes) -> range:
        """The blocks that follow the inodes."""

    @abstractmethod
    def superblock(self, extent: range, free: bytes, time: int, spare: tuple[int, int]) -> bytes:
        """`spare` counts the free blocks and inodes."""

    @abstractmethod
    def depths(self, size: int) -> Sequence[int]:
        """As in an `Inode`, for a new file."""

    @abstractmethod
    def unpack(self, raw: bytes) -> Inode: ...

    @abstractmethod
    def pack(self, inode: Inode) -> bytes: ...


class Sixth(Layout):
    block, root, inode_size, pointer_size = 512, 1, 32, 2
    free_slots, free_at, time_at, max_links = 100, 4, 412, 127

    _INODE = struct.Struct("<H4BH8H4s4s")
    _TYPE, _LARGE_FLAG = 0o60000, 0o10000
    _SMALL, _LARGE = (0,) * 8, (1,) * 7 + (2,)

    def pointers(self, raw: bytes) -> Sequence[int]:
        return struct.unpack(f"<{len(raw) // 2}H", raw)

    def pack_pointers(self, pointers: Sequence[int]) -> bytes:
        return struct.pack(f"<{len(pointers)}H", *pointers)

    def extent(self, superblock: bytes) -> range:
        inode_blocks, size = self.pointers(superblock[:4])
        return range(INODES + inode_blocks, size)

    def superblock(self, extent: range, free: bytes, time: int, spare: tuple[int, int]) -> bytes:
        head = self.pack_pointers([extent.start - INODES, extent.stop]) + free
        return head.ljust(self.time_at, b"\0") + long(time)

    def depths(self, size: int) -> Sequence[int]:
        return self._LARGE if size > len(self._SMALL) * self.block else self._SMALL

    def unpack(self, raw: bytes) -> Inode:
        mode, links, uid, gid, high, low, *addresses, atime, mtime = self._INODE.unpack(raw)
        kind = (mode & self._TYPE or stat.S_IFREG) if mode & stat.S_IFREG else 0
        times = from_long(atime), from_long(mtime)
        node = Node(kind and kind | stat.S_IMODE(mode), high << 16 | low, uid, gid, *times)
        depths = self._LARGE if mode & self._LARGE_FLAG else self._SMALL
        return Inode(node, links, addresses, depths)

    def pack(self, inode: Inode) -> bytes:
        node, links, addresses, depths = inode
        mode = node.mode | stat.S_IFREG | (self._LARGE_FLAG if any(depths) else 0)
        size, times = divmod(node.size, 1 << 16), (long(node.atime), long(node.mtime))
        return self._INODE.pack(mode, links, node.uid, node.gid, *size, *addresses, *times)


class Seventh(Layout):
    root, inode_size, pointer_size = 2, 64, 4
    free_slots, free_at, time_at, max_links = 50, 6, 414, 32767

    _INODE = struct.Struct("<4H4s40s4s4s4s")
    _ADDRESS = struct.Struct("<BH")

    def __init__(self, block: int, direct: int) -> None:
        self.block = block
        self._depths = (0,) * direct + (1, 2, 3)

    def pointers(self, raw: bytes) -> Sequence[int]:
        return [high << 16 | low for high, low in struct.iter_unpack("<HH", raw)]

    def pack_pointers(self, pointers: Sequence[int]) -> bytes:
        swapped = [n >> 16 | (n & 0xFFFF) << 16 for n in pointers]  # a block's number has 24 bits
        return struct.pack(f"<{len(swapped)}I", *swapped)

    def extent(self, superblock: bytes) -> range:
        return range(int.from_bytes(superblock[:2], "little"), from_long(superblock[2:]))

    def superblock(self, extent: range, free: bytes, time: int, spare: tuple[int, int]) -> bytes:
        head = struct.pack("<H", extent.start) + long(extent.stop) + free
        totals = long(spare[0]) + struct.pack("<H", spare[1])
        return head.ljust(self.time_at, b"\0") + long(time) + totals

    def depths(self, size: int) -> Sequence[int]:
        return self._depths

    def unpack(self, raw: bytes) -> Inode:
        mode, links, uid, gid, size, places, atime, mtime, _ = self._INODE.unpack(raw)
        node = Node(mode, from_long(size), uid, gid, from_long(atime), from_long(mtime))
        places = places[: len(self._depths) * self._ADDRESS.size]
        addresses = [high << 16 | low for high, low in self._ADDRESS.iter_unpack(places)]
        return Inode(node, links, addresses, self._depths)

    def pack(self, inode: Inode) -> bytes:
        node, links, addresses, _ = inode
        places = b"".join(self._ADDRESS.pack(*divmod(each, 1 << 16)) for each in addresses)
        times = map(long, (node.atime, node.mtime, node.mtime))
        owner = node.uid, node.gid
        return self._INODE.pack(node.mode, links, *owner, long(node.size), places, *times)


V6 = Sixth()
V7 = Seventh(block=512, direct=10)
BSD29 = Seventh(block=1024, direct=4)
