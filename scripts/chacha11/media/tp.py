"""Magnetic tapes in the format of tp(1), which V6 and V7 both read."""

import struct
from collections.abc import Iterable

from chacha11.media import magtape
from chacha11.media.archive import Member

_BLOCK = 512
_DATA = 63  # blocks come first: one to boot from, and the directory
_ENTRY = struct.Struct("<32sH3xBH2HH16x")  # and then a checksum


def tape(members: Iterable[Member]) -> bytes:
    """A SIMH tape image. The files are root's."""
    directory, data = bytes(_BLOCK), b""
    for name, content, mode, mtime in members:
        size, time = divmod(len(content), 1 << 16), divmod(mtime, 1 << 16)
        entry = _ENTRY.pack(name.encode(), mode, *size, *time, _DATA + len(data) // _BLOCK)
        words = sum(word for (word,) in struct.iter_unpack("<H", entry))
        directory += entry + struct.pack("<H", -words & 0xFFFF)
        data += content + bytes(-len(content) % _BLOCK)
    return magtape.to_tape(directory.ljust(_DATA * _BLOCK, b"\0") + data, _BLOCK)
