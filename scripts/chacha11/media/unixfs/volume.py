"""Read a file system from a disk image into a tree, and write it back.

Reading repairs what a crash leaves, as fsck would. Writing lays every file out anew, under its old
inode's number, so all that belongs to no file is zeros. A file's blocks stay in the image until
they are wanted, and then pass through one at a time.
"""

import functools
import itertools
import stat
import struct
from array import array
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Self

from chacha11.media.faults import DamagedError, NoRoomError
from chacha11.media.unixfs.layouts import INODES, SUPERBLOCK, Inode, Layout, from_long
from chacha11.media.unixfs.tree import LOST, NAME_LIMIT, NO_BLOCK, Node, Tree
from chacha11.media.window import Window

Image = bytes | memoryview | Window
Sink = Callable[[int, bytes], object]  # takes an offset, and what belongs there

_ENTRY = struct.Struct(f"<H{NAME_LIMIT}s")
_CYLINDER, _STRIDE = 24, 3  # mkfs's spacing for an RK05, which spares a file many revolutions


@dataclass
class Volume:
    layout: Layout
    extent: range  # the blocks that follow the inodes
    tree: Tree
    repaired: bool = False  # it is not safe to mount until it has been written

    @classmethod
    def new(cls, layout: Layout, blocks: int, inodes: int, time: int) -> Self:
        root = Node(stat.S_IFDIR | 0o755, atime=time, mtime=time)
        root.entries = dict.fromkeys((".", ".."), layout.root)
        extent = range(INODES + inodes * layout.inode_size // layout.block, blocks)
        return cls(layout, extent, Tree(layout.root, layout.block, {layout.root: root}, time))

    @classmethod
    def read(cls, layout: Layout, image: Image) -> Self:
        reader = _Reader(layout, image)
        return cls(layout, reader.extent, reader.tree, reader.repaired)

    @property
    def size(self) -> int:
        return self.extent.stop * self.layout.block

    def write(self, sink: Sink) -> None:
        """Write the blocks in use, except the boot block. NoRoomError may come part way through."""
        _Writer(self, sink)


class _Reader:
    def __init__(self, layout: Layout, image: Image) -> None:
        self._layout, self._image = layout, image
        self._claims: Counter[int] = Counter()
        superblock = self._block(SUPERBLOCK)
        self.extent = layout.extent(superblock)
        if not INODES < self.extent.start < self.extent.stop <= len(image) // layout.block:
            raise DamagedError("its superblock is damaged")
        self.repaired = False

        inodes = dict(self._inodes())
        nodes = {number: inode.node for number, inode in inodes.items()}
        if layout.root not in nodes or not nodes[layout.root].is_directory:
            raise DamagedError("its root directory is damaged")
        for inode in inodes.values():
            self._load(inode, nodes)
        self.tree = Tree(layout.root, layout.block, nodes, from_long(superblock[layout.time_at :]))
        self._reconnect([number for number, inode in inodes.items() if inode.links])

        self._claim_free(superblock[layout.free_at :])
        links = {number: inode.links for number, inode in inodes.items()}
        once_each = dict.fromkeys(self.extent, 1)  # a Counter would compare them far more slowly
        self.repaired |= self._claims != once_each or links != _links(self.tree)
        self._claims.clear()  # this reader lives as long as the tree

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
        place, places, addresses = 0, array("I"), array("I")
        for top, depth in zip(inode.addresses, inode.depths, strict=True):
            for at, address in self._follow(node, top, depth, place) if top else ():
                places.append(at)
                addresses.append(address)
            place += _span(self._layout, depth)
        node.blocks = lambda: zip(places, map(self._block, addresses), strict=True)
        if node.is_directory:
            for at, data in node.blocks():
                used = min(block, node.size - at * block)
                for number, raw in _ENTRY.iter_unpack(data[: used - used % _ENTRY.size]):
                    name = raw.partition(b"\0")[0].decode("latin-1")
                    if number in nodes and name and "/" not in name and name not in node.entries:
                        node.entries[name] = number
                    elif number:
                        self.repaired = True

    def _follow(
        self, node: Node, address: int, depth: int, place: int
    ) -> Iterator[tuple[int, int]]:
        """A block that is not there becomes a hole, and one that two files claim goes to both."""
        if place * self._layout.block >= node.size or address not in self.extent:
            self.repaired = True
            return
        self._claims[address] += 1
        if not depth:
            yield place, address
            return
        span = _span(self._layout, depth - 1)
        for index, below in enumerate(self._layout.pointers(self._block(address))):
            if below:
                yield from self._follow(node, below, depth - 1, place + index * span)

    def _reconnect(self, linked: list[int]) -> None:
        """Give a name in lost+found to what has lost its own, and . and .. to each directory."""
        tree, nodes = self.tree, self.tree.nodes
        lost = set(linked) - tree.reached()
        below = {n for top in lost for _, n in tree.walk(top)}
        for number in sorted(lost, key=lambda number: (number in below, number)):
            if nodes[number].size and number not in tree.reached():
                nodes[self._lost_and_found()].entries[str(number)] = number
        self.repaired |= tree.fix_dot_entries()

    def _lost_and_found(self) -> int:
        """The inode of lost+found; or, if a file has that name, of lost+found.1 or the like."""
        names = itertools.chain([LOST], (f"{LOST}.{n}" for n in itertools.count(1)))
        usable = (name for name in names if not (old := self.tree.find(name)) or old.is_directory)
        return self.tree.directory(next(usable))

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
    def __init__(self, volume: Volume, sink: Sink) -> None:
        self._layout = layout = volume.layout
        tree, extent = volume.tree, volume.extent
        self._sink = sink
        self._unused = _interleaved(extent)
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
            sink(at, self._inode(tree.nodes[number], min(count, layout.max_links)))
        if layout.root > 1:  # or the kernel would allocate the first inode
            sink(INODES * layout.block, self._inode(Node(stat.S_IFREG), 0))
        if self._lacking:
            room = len(extent) * layout.block // 1024
            needed = room - (-self._lacking * layout.block // 1024)
            raise NoRoomError(f"{needed:,} KB are needed in all, but there is room for {room:,}")

        unused = list(self._unused)
        spare = len(unused), inodes - len(links) - layout.root + 1
        superblock = layout.superblock(extent, self._free(unused), tree.time, spare)
        sink(SUPERBLOCK * layout.block, superblock)

    def _inode(self, node: Node, links: int) -> bytes:
        if node.is_directory:
            entries = (
                _ENTRY.pack(self._numbers[number], name.encode("latin-1"))
                for name, number in node.entries.items()
            )
            node.fill(b"".join(entries), self._layout.block)
        depths = self._layout.depths(node.size)
        self._blocks = iter(node.blocks())
        self._place, self._data = next(self._blocks, NO_BLOCK)
        addresses, place = [], 0
        for depth in depths:
            addresses.append(self._store(place, depth))
            place += _span(self._layout, depth)
        addresses[0] |= node.device
        return self._layout.pack(Inode(node, links, addresses, depths))

    def _store(self, first: int, depth: int) -> int:
        """Gives the address whose span begins at `first`, with the file's blocks in that span."""
        layout, end = self._layout, first + _span(self._layout, depth)
        if self._place >= end:
            return 0
        address = next(self._unused, 0)
        if depth:
            starts = range(first, end, _span(layout, depth - 1))
            below = [self._store(at, depth - 1) if self._place < end else 0 for at in starts]
            data = layout.pack_pointers(below)
        else:
            data = self._data
            self._place, self._data = next(self._blocks, NO_BLOCK)
        if address:
            self._sink(address * layout.block, data)
        else:
            self._lacking += 1
        return address

    def _free(self, unused: list[int]) -> bytes:
        """Chain the lists as the kernel would, and give the superblock's."""
        layout = self._layout

        def packed(numbers: list[int]) -> bytes:
            return struct.pack("<H", len(numbers)) + layout.pack_pointers(numbers)

        numbers = [0, *reversed(unused)]
        starts = range(0, len(numbers), layout.free_slots)
        lists = [numbers[at : at + layout.free_slots] for at in starts]
        for earlier, later in itertools.pairwise(lists):
            self._sink(later[0] * layout.block, packed(earlier))
        return packed(lists[-1])


@functools.cache
def _span(layout: Layout, depth: int) -> int:
    """How many blocks of data lie below one address."""
    return int((layout.block // layout.pointer_size) ** depth)


def _links(tree: Tree) -> Counter[int]:
    return Counter(n for folder in tree.reached() for n in tree.nodes[folder].entries.values())


def _interleaved(extent: range) -> Iterator[int]:
    order = sorted(range(_CYLINDER), key=lambda sector: sector % _STRIDE)
    for first in range(0, extent.stop, _CYLINDER):
        yield from [first + sector for sector in order if first + sector in extent]
