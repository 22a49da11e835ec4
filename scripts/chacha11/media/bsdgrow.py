"""Enlarge the root file system of a 2.11BSD disk, and move its swap area along."""

import struct

from chacha11.media import bsdfs
from chacha11.media.bsdfs import BLOCK, LABEL, SECTOR, SUPER, long, set_long, word

SECTORS = 60_416  # whole cylinders of the base image's label, and no more than an RD52 has

_CYLINDERS, _CYLINDER_SIZE, _DISK_SIZE = (LABEL + at for at in (44, 46, 48))
_BLOCKS, _FREE_BLOCKS = SUPER + bsdfs.SUPER_BLOCKS, SUPER + bsdfs.SUPER_UNUSED


def can_grow(head: bytes) -> bool:
    """Whether a disk that begins so is smaller, with a root, swap after it, and nothing else."""
    match bsdfs.partitions(head):
        case [root, swap, whole] if (root.start, swap.kind, whole.kind) == (0, bsdfs.SWAP, 0):
            return root.size == swap.start and swap.start + swap.size == whole.size < SECTORS
    return False


def grown(image: bytes) -> bytes:
    """A disk that is not in use, with the same files. One that cannot grow stays as it is."""
    if not can_grow(image):
        return image
    root, swap, whole = bsdfs.partitions(image)
    size = SECTORS - swap.size
    result = bytearray(image[: root.size * SECTOR].ljust(SECTORS * SECTOR, b"\0"))

    set_long(result, root.at, size)
    set_long(result, swap.at + 4, size)
    set_long(result, whole.at, SECTORS)
    set_long(result, _DISK_SIZE, SECTORS)
    cylinders = SECTORS // word(result, _CYLINDER_SIZE)
    struct.pack_into("<H", result, _CYLINDERS, cylinders)
    bsdfs.sum_label(result)

    new = range(long(result, _BLOCKS), size * SECTOR // BLOCK)
    for block in reversed(new):
        _free(result, block)
    set_long(result, _BLOCKS, new.stop)
    set_long(result, _FREE_BLOCKS, long(result, _FREE_BLOCKS) + len(new))
    return bytes(result)


def _free(image: bytearray, block: int) -> None:
    """As the kernel does: a full list goes into the block, which then leads the next."""
    at, size = SUPER + bsdfs.SUPER_FREE, bsdfs.FREE_LIST_SIZE
    if (count := word(image, at)) == 0:
        set_long(image, at + 2, 0)
        count = 1
    if 2 + 4 * count == size:
        image[block * BLOCK : block * BLOCK + size] = image[at : at + size]
        count = 0
    set_long(image, at + 2 + 4 * count, block)
    struct.pack_into("<H", image, at, count + 1)
