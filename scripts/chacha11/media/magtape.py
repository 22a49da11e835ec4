"""Images of magnetic tapes: SIMH's, and for reading also E11's and TPC."""

import io
import re
import struct
import tarfile
from collections.abc import Iterable, Iterator
from typing import BinaryIO, NamedTuple

from chacha11.errors import RefusedError
from chacha11.host.chunks import Chunks

RECORD = tarfile.RECORDSIZE

_LENGTH, _TPC_LENGTH = struct.Struct("<I"), struct.Struct("<H")
_MARK = _LENGTH.pack(0)
_HALF_GAP, _GAP, _END_OF_MEDIUM = 0xFFFEFFFF, 0xFFFFFFFE, 0xFFFFFFFF
_CLASS_SHIFT = 28
_GOOD, _PRIVATE_MARKER, _BAD = 0, 7, 8
_NOT_DATA = 1, 2, 3, 4, 5, 6, 14  # private records, and a description of the tape
_LONGEST = 0xFFFFFF

_SAMPLE = 1 << 18
_OTHER_FORMS = {
    rb"\x1f[\x8b\x9d]|BZh|\xfd7zXZ|PK\x03\x04|\x28\xb5\x2f\xfd": "compressed; unpack it first",
    rb".{257}ustar": "a tar file, with no tape image around it",
    rb"..\0\0[\xa0\x80]\0": "an AWS image, which is not read here",
    rb"[\x80-\xff][\0-\x7f]{13,}[\x80-\xff][\0-\x7f]{13,}[\x80-\xff]|"
    rb"[\x80-\xff][\0-\x7f]{13,}\x8f": "a P7B image of a seven-track tape, which holds no bytes",
}


class Block(NamedTuple):
    """A record, or a tape mark if it has no data and is not bad."""

    data: bytes = b""
    bad: bool = False
    standard: bool = True  # every version of SIMH can read this far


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
    """The records up to the next tape mark, of an image that SIMH can mount. It may be blank."""

    def mountable() -> Iterator[Block]:
        for block in _simh_blocks(image):
            if not block.standard:
                raise RefusedError("in E11's format, or SIMH's extended one")
            yield block

    return one_file(mountable())


def one_file(blocks: Iterable[Block], *, wanted: bool = True) -> Iterator[bytes]:
    """The records up to the next tape mark. A file that is not wanted may have bad ones."""
    number = 0
    for number, block in enumerate(blocks, 1):
        if block.bad and wanted:
            raise RefusedError(f"record {number} is marked as unreadable")
        if not (block.data or block.bad):
            return
        yield block.data
    if number:
        raise RefusedError(f"cut short: no tape mark follows record {number}")


def any_blocks(image: Chunks, name: str) -> Iterator[Block]:
    """Almost any bytes would pass for TPC, so only a name can tell that they are."""
    start = image.peek(_SAMPLE)
    try:
        first = next(_simh_blocks(io.BytesIO(start)), None)
    except RefusedError:
        first = Block()
    if first is None and len(start) < _SAMPLE:
        raise RefusedError("the tape is blank")
    if first == Block():  # no good record proves the format
        for pattern, form in _OTHER_FORMS.items():
            if re.match(pattern, start, re.DOTALL):
                raise RefusedError(f"this is {form}")
        if name.lower().endswith(".tpc"):
            return _tpc_blocks(image)
        if _resembles_tpc(start):
            raise RefusedError("not a SIMH tape image; if it is TPC, give it a name ending in .tpc")
    return _simh_blocks(image)


def _simh_blocks(image: BinaryIO | Chunks) -> Iterator[Block]:
    """E11's format differs only in that an odd record has no padding."""
    standard, word = True, b""
    while word := word + image.read(_LENGTH.size - len(word)):
        if len(word) < _LENGTH.size:
            raise _broken()
        (value,) = _LENGTH.unpack(word)
        kind, length = divmod(value, 1 << _CLASS_SHIFT)
        if value == _END_OF_MEDIUM:
            return
        if value == 0:
            yield Block(standard=standard)
        elif kind == _PRIVATE_MARKER:
            standard = False
        elif value not in (_GAP, _HALF_GAP):
            if length > _LONGEST or kind not in (_GOOD, _BAD, *_NOT_DATA):
                raise _broken()
            data, after = image.read(length), image.read(_LENGTH.size)
            if length % 2 and after == word:
                standard = False
            elif length % 2:
                after = after[1:] + image.read(1)
            if after != word:
                raise _broken()
            if kind in _NOT_DATA:
                standard = False
            else:
                yield Block(data, kind == _BAD, standard)
        word = word[2:] if value == _HALF_GAP else b""


def _broken() -> RefusedError:
    return RefusedError("not a SIMH tape image, or cut short")


def _tpc_blocks(image: BinaryIO | Chunks) -> Iterator[Block]:
    """A record has a length of two bytes before it, and is padded to be even."""
    while word := image.read(_TPC_LENGTH.size):
        length = int.from_bytes(word, "little")
        data = image.read(length + length % 2)
        if len(word) < _TPC_LENGTH.size or len(data) < length + length % 2:
            raise RefusedError("not a TPC image, or cut short")
        yield Block(data[:length], standard=False)


def _resembles_tpc(start: bytes) -> bool:
    """Whether, after a record, comes a tape mark or another of the same length."""
    blocks = _tpc_blocks(io.BytesIO(start))
    try:
        first, second = next(blocks).data, next(blocks).data
    except (RefusedError, StopIteration):
        return False
    return any(first[:2]) and len(second) in (0, len(first))
