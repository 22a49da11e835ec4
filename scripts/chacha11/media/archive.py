"""Tar files, as 2.11BSD reads and writes them."""

import io
import tarfile
from collections.abc import Iterable
from pathlib import PurePosixPath
from typing import NamedTuple

from chacha11.errors import Error

# Earlier than any 2.11BSD system's clock, and not 0, which its make takes for "missing".
EPOCH = 631152000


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
