"""Tar files as 2.11BSD reads and writes them, and SIMH's tape images."""

import io
import struct
import tarfile
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath
from typing import BinaryIO, NamedTuple

from .errors import Error, RefusedError

RECORD = tarfile.RECORDSIZE

# Earlier than any 2.11BSD system's clock, and not 0, which its make takes for "missing".
EPOCH = 631152000

_LENGTH = struct.Struct("<I")
_MARK = _LENGTH.pack(0)
_GAP, _END_OF_MEDIUM = _LENGTH.pack(0xFFFFFFFE), _LENGTH.pack(0xFFFFFFFF)
_BAD_RECORD = 1 << 31
_LONGEST = 0xFFFFFF


class Member(NamedTuple):
    """A regular file in a tar file."""

    name: str
    content: bytes
    mode: int = 0o644
    mtime: int = EPOCH


def tar(members: Iterable[Member], directories: Iterable[str] = ()) -> bytes:
    """A reproducible tar file. 2.11BSD's tar makes the directories on a file's path itself."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name in directories:
            info = tarfile.TarInfo(name)
            info.type, info.mode, info.mtime = tarfile.DIRTYPE, 0o755, EPOCH
            archive.addfile(info)
        for member in members:
            if len(member.name.encode(errors="surrogateescape")) >= tarfile.LENGTH_NAME:
                raise Error(f"{member.name}: the name is too long for 2.11BSD's tar")
            info = tarfile.TarInfo(member.name)
            info.size, info.mode, info.mtime = len(member.content), member.mode, member.mtime
            archive.addfile(info, io.BytesIO(member.content))
    return buffer.getvalue()


def untar(data: bytes) -> list[Member]:
    """The regular files of a tar file."""
    members = []
    with tarfile.open(fileobj=io.BytesIO(data), mode="r:") as archive:
        for info in archive:
            if (info.isreg() or info.islnk()) and (file := archive.extractfile(info)):
                name = str(PurePosixPath(info.name))
                members.append(Member(name, file.read(), info.mode & 0o7777, int(info.mtime)))
    return members


def to_tape(data: bytes) -> bytes:
    """A tape image that holds one file."""
    return b"".join(framed(io.BytesIO(data)))


def from_tape(image: bytes) -> bytes:
    """The first file on a tape image."""
    return b"".join(records(io.BytesIO(image)))


def framed(file: BinaryIO) -> Iterator[bytes]:
    """A file as a tape image. Each record has its length before and after; the last is short."""
    while record := file.read(RECORD):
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
