"""SIMH's images of magnetic tapes."""

import io
import struct
import tarfile
from collections.abc import Iterator
from typing import BinaryIO

from chacha11.chunks import Chunks
from chacha11.errors import RefusedError

RECORD = tarfile.RECORDSIZE

_LENGTH = struct.Struct("<I")
_MARK = _LENGTH.pack(0)
_GAP, _END_OF_MEDIUM = _LENGTH.pack(0xFFFFFFFE), _LENGTH.pack(0xFFFFFFFF)
_BAD_RECORD = 1 << 31
_LONGEST = 0xFFFFFF


def to_tape(data: bytes, size: int = RECORD) -> bytes:
    """A tape image that holds one file."""
    return b"".join(framed(io.BytesIO(data), size))


def from_tape(image: bytes) -> bytes:
    """The first file on a tape image."""
    return b"".join(records(io.BytesIO(image)))


def framed(file: BinaryIO | Chunks, size: int = RECORD) -> Iterator[bytes]:
    """A file as a tape image. Each record has its length before and after; the last is short."""
    while record := file.read(size):
        length = _LENGTH.pack(len(record))
        yield length + record + bytes(len(record) % 2) + length
    yield 2 * _MARK


def records(image: BinaryIO) -> Iterator[bytes]:
    """The records of an image, up to the next tape mark or the end."""
    while (word := image.read(_LENGTH.size)) not in (_MARK, _END_OF_MEDIUM, b""):
        if word == _GAP:
            continue
        marked = int.from_bytes(word, "little")
        length = marked & ~_BAD_RECORD
        record = image.read(length + length % 2) if length <= _LONGEST else b""
        if len(record) < length or image.read(_LENGTH.size) != word:
            raise RefusedError("not a SIMH tape image, or cut short")
        if marked & _BAD_RECORD:
            raise RefusedError("a record is marked as unreadable")
        yield record[:length]
