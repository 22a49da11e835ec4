"""A file system's place on a disk, and what is done to it on the way in and out.

Reading mends what a crash leaves, as fsck would. Writing lays every file out anew, under its old
inode's number, so all that belongs to no file is zeros.
"""

import itertools
import stat
import struct
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from chacha11.errors import Error
from chacha11.media.unixfs.layouts import INODES, SUPERBLOCK, Inode, Layout, from_long
from chacha11.media.unixfs.tree import LOST, NAME_LIMIT, Node, NoRoomError, Tree

_ENTRY = struct.Struct(f"<H{NAME_LIMIT}s")
_CYLINDER, _STRIDE = 24, 3  # mkfs's spacing for an RK05, which spares a file many revolutions


class DamagedError(Error):
    """What should be a file system has no sound superblock or root."""


@dataclass
class Volume:
    layout: Layout
    extent: range  # the blocks that follow the inodes
    tree: Tree
    mended: bool = False  # it is not safe to mount until it has been written

    @classmethod
    def new(cls, layout: Layout, blocks: int, inodes: int, time: int) -> Self:
        root = Node(stat.S_IFDIR | 0o755, atime=time, mtime=time)
        root.entries = dict.fromkeys((".", ".."), layout.root)
        extent = range(INODES + inodes * layout.inode_size // layout.block, blocks)
        return cls(layout, extent, Tree(layout.root, layout.block, {layout.root: root}, time))

    @classmethod
    def read(cls, layout: Layout, image: bytes | memoryview) -> Self:
        reader = _Reader(layout, image)
        return cls(layout, reader.extent, reader.tree, reader.mended)

    @property
    def size(self) -> int:
        return self.extent.stop * self.layout.block

    def written(self) -> dict[int, bytes]:
        """What is not zeros, by its offset. The boot block is no part of it."""
        return _Writer(self).written


class _Reader:
    def __init__(self, layout: Layout, image: bytes | memoryview) -> None:
        self._layout, self._image = layout, image
        self._claims: Counter[int] = Counter()
        superblock = self._block(SUPERBLOCK)
        self.extent = layout.extent(superblock)
        if not INODES < self.extent.start < self.extent.stop <= len(image) // layout.block:
            raise DamagedError("its superblock is damaged")
        self.mended = False

        inodes = dict(self._inodes())
        nodes = {number: inode.node for number, inode in inodes.items()}
        if layout.root not in nodes or not nodes[layout.root].is_directory:
            raise DamagedError("its root directory is damaged")
        for inode in inodes.values():
            self._load(inode, nodes)
        self.tree = Tree(layout.root, layout.block, nodes, from_long(superblock[layout.time_at :]))
        self._rescue([number for number, inode in inodes.items() if inode.links])

        self._claim_free(superblock[layout.free_at :])
        links = {number: inode.links for number, inode in inodes.items()}
        self.mended |= self._claims != Counter(self.extent) or links != _links(self.tree)

    def _block(self, number: int) -> bytes:
        size = self._layout.block
        return bytes(self._image[number * size : (number + 1) * size]).ljust(size, b"\0")

    def _inodes(self) -> Iterator[tuple[int, Inode]]:
        """Those in use. Any before the root is V7's place for bad blocks."""
        layout, size = self._layout, self._layout.inode_size
        table = bytes(self._image[INODES * layout.block : self.extent.start * layout.block])
        for at in range((layout.root - 1) * size, len(table), size):
            if table[at + 1] and (inode := layout.unpack(table[at : at + size])).node.mode:
                yield at // size + 1, inode

    def _load(self, inode: Inode, nodes: dict[int, Node]) -> None:
        node, block = inode.node, self._layout.block
        if not node.has_blocks:
            node.device, node.size = inode.addresses[0], 0
            return
        place = 0
        for address, depth in zip(inode.addresses, inode.depths, strict=True):
            self._follow(node, address, depth, place)
            place += _span(self._layout, depth)
        if node.is_directory:
            for at, data in sorted(node.blocks.items()):
                used = min(block, node.size - at * block)
                for number, raw in _ENTRY.iter_unpack(data[: used - used % _ENTRY.size]):
                    name = raw.partition(b"\0")[0].decode("latin-1")
                    if number in nodes and name and "/" not in name and name not in node.entries:
                        node.entries[name] = number
                    elif number:
                        self.mended = True

    def _follow(self, node: Node, address: int, depth: int, place: int) -> None:
        """A block that is not there becomes a hole, and one that two files claim goes to both."""
        if not address:
            return
        if place * self._layout.block >= node.size or address not in self.extent:
            self.mended = True
            return
        self._claims[address] += 1
        if not depth:
            node.blocks[place] = self._block(address)
            return
        span = _span(self._layout, depth - 1)
        for index, below in enumerate(self._layout.pointers(self._block(address))):
            self._follow(node, below, depth - 1, place + index * span)

    def _rescue(self, linked: list[int]) -> None:
        """Give a name in lost+found to what has lost its own, and . and .. to each directory."""
        tree, nodes = self.tree, self.tree.nodes
        lost = set(linked) - tree.reached()
        below = {n for top in lost for _, n in tree.walk(top)}
        for number in sorted(lost, key=lambda number: (number in below, number)):
            if nodes[number].size and number not in tree.reached():
                nodes[tree.directory(LOST)].entries[str(number)] = number
        reached = tree.reached()
        parents = {
            number: folder
            for folder in reached
            for name, number in nodes[folder].entries.items()
            if name not in (".", "..")
        } | {tree.root: tree.root}
        for number in reached:
            if (node := nodes[number]).is_directory:
                own = {".": number, "..": parents[number]}
                self.mended |= not own.items() <= node.entries.items()
                node.entries = own | node.entries | own

    def _claim_free(self, raw: bytes) -> None:
        """A list has a count, and then numbers; the first leads to the next list."""
        layout = self._layout
        while 0 < (count := int.from_bytes(raw[:2], "little")) <= layout.free_slots:
            link, *free = layout.pointers(raw[2 : 2 + count * layout.pointer_size])
            self._claims.update([link, *free] if link else free)
            if link not in self.extent or self._claims[link] > 1:
                return
            raw = self._block(link)


class _Writer:
    def __init__(self, volume: Volume) -> None:
        self._layout = layout = volume.layout
        tree, extent = volume.tree, volume.extent
        self.written: dict[int, bytes] = {}
        self._unused = _spaced(extent)
        self._lacking = 0

        links = _links(tree)
        inodes = (extent.start - INODES) * layout.block // layout.inode_size
        if (lacking := len(links) + layout.root - 1 - inodes) > 0:
            raise NoRoomError(f"there is no room for so many files; remove {lacking:,} first")
        # A file that has been replaced leaves a number free, which its successor may need.
        free = (number for number in range(layout.root, inodes + 1) if number not in links)
        self._numbers = {number: number if number <= inodes else next(free) for number in links}
        for number, count in sorted(links.items()):
            at = INODES * layout.block + (self._numbers[number] - 1) * layout.inode_size
            self.written[at] = self._inode(tree.nodes[number], min(count, layout.most_links))
        if layout.root > 1:  # or the kernel would deal the first inode out
            self.written[INODES * layout.block] = self._inode(Node(stat.S_IFREG), 0)
        if self._lacking:
            room = len(extent) * layout.block // 1024
            needed = room - (-self._lacking * layout.block // 1024)
            raise NoRoomError(f"{needed:,} KB are needed in all, but there is room for {room:,}")

        unused = list(self._unused)
        spare = len(unused), inodes - len(links) - layout.root + 1
        superblock = layout.superblock(extent, self._free(unused), tree.time, spare)
        self.written[SUPERBLOCK * layout.block] = superblock

    def _inode(self, node: Node, links: int) -> bytes:
        if node.is_directory:
            entries = (
                _ENTRY.pack(self._numbers[number], name.encode("latin-1"))
                for name, number in node.entries.items()
            )
            node.fill(b"".join(entries), self._layout.block)
        depths = self._layout.depths(node.size)
        addresses, place = [], 0
        for depth in depths:
            span = _span(self._layout, depth)
            part = {at - place: data for at, data in node.blocks.items() if 0 <= at - place < span}
            addresses.append(self._store(part, depth))
            place += span
        addresses[0] |= node.device
        return self._layout.pack(Inode(node, links, addresses, depths))

    def _store(self, blocks: dict[int, bytes], depth: int) -> int:
        """Some of a file's blocks, by their places below one address. Gives that address."""
        if not blocks:
            return 0
        address = next(self._unused, 0)
        self._lacking += not address
        if depth:
            parts: list[dict[int, bytes]] = [{} for _ in range(_span(self._layout, 1))]
            for at, data in blocks.items():
                index, place = divmod(at, _span(self._layout, depth - 1))
                parts[index][place] = data
            blocks = {0: self._layout.spell([self._store(part, depth - 1) for part in parts])}
        self.written[address * self._layout.block] = blocks[0]
        return address

    def _free(self, unused: list[int]) -> bytes:
        """Chain the lists as the kernel would, and give the superblock's."""
        layout = self._layout

        def spelled(numbers: list[int]) -> bytes:
            return struct.pack("<H", len(numbers)) + layout.spell(numbers)

        numbers = [0, *reversed(unused)]
        starts = range(0, len(numbers), layout.free_slots)
        lists = [numbers[at : at + layout.free_slots] for at in starts]
        for earlier, later in itertools.pairwise(lists):
            self.written[later[0] * layout.block] = spelled(earlier)
        return spelled(lists[-1])


def _span(layout: Layout, depth: int) -> int:
    """How many blocks of data lie below one address."""
    return int((layout.block // layout.pointer_size) ** depth)


def _links(tree: Tree) -> Counter[int]:
    return Counter(n for folder in tree.reached() for n in tree.nodes[folder].entries.values())


def _spaced(extent: range) -> Iterator[int]:
    order = sorted(range(_CYLINDER), key=lambda sector: sector % _STRIDE)
    for first in range(0, extent.stop, _CYLINDER):
        yield from (first + sector for sector in order if first + sector in extent)
