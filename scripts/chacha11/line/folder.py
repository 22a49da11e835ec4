"""Which files may be sent and received. The same rules hold for caller and answerer.

-p follows a symbolic link that is named. Besides the key's file and the seed, no file is sent that
has the same key in its first 4 KB. A file arrives as a private draft, and gets its name by a hard
link. A directory is private too, and is never entered by a link that the user has not named.
"""

import copy
import errno
import os
import re
import resource
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

from chacha11.host import files
from chacha11.line import secret
from chacha11.line.failures import CHANGED, NOT_PLAIN, JobError

_NAME_RULES = {
    rb".{1,63}": "a name's length must be from 1 to 63",
    rb"[^.].*": "a name may not begin with a dot",
    rb"[ -~]*": "a name must be printable ASCII",
    rb"[^/]*": "a name may not have a slash",
    rb"(?!lost\+found\Z).*": "lost+found is the system's name",
}
_MAX_SIZE = 2**32 - 1
_MAX_DEPTH, _MAX_PATH = 20, 255
_SEED = "~/.chachaseed"


def plain(name: bytes) -> str:
    for rule, message in _NAME_RULES.items():
        if not re.fullmatch(rule, name, re.DOTALL):
            raise JobError(message)
    return name.decode()


class Outgoing:
    def __init__(self, fd: int, status: os.stat_result) -> None:
        self._fd, self._status = fd, status
        self.size = self._left = status.st_size
        self.executable = bool(status.st_mode & stat.S_IXUSR)

    def read(self, most: int) -> bytes:
        """The result is empty at the end of the file. A file that has changed raises JobError."""
        data = os.read(self._fd, most)
        self._left -= len(data)
        if self._left < 0 or (not data and (self._left or self._was_written())):
            raise JobError(CHANGED)
        return data

    def _was_written(self) -> bool:
        return os.fstat(self._fd).st_mtime_ns != self._status.st_mtime_ns


class Incoming:
    def __init__(self, fd: int, folder: Path) -> None:
        self._fd, self._folder = fd, folder
        self.left = 0  # of the size that the sender has given

    def expect(self, size: int, executable: bool) -> None:
        """Refuse at once a file that cannot fit."""
        most, _ = resource.getrlimit(resource.RLIMIT_FSIZE)
        if most != resource.RLIM_INFINITY and size > most:
            raise _failure(errno.EFBIG)
        disk = shutil.disk_usage(self._folder)
        if disk.total and size > disk.free:  # some file systems report no size
            raise _failure(errno.ENOSPC)
        self.left = size
        if executable:
            with suppress(PermissionError):  # FAT has no modes
                os.fchmod(self._fd, stat.S_IRWXU & ~files.umask())

    def write(self, data: bytes) -> None:
        if len(data) > self.left:
            raise JobError(CHANGED)
        self.left -= len(data)
        files.write_all(self._fd, [data])


class Folder:
    """The directory where a call starts, or one that it has entered."""

    def __init__(self, path: Path, key: bytes, key_file: str | None) -> None:
        self._path, self._key = path, key
        self._entered: tuple[Path, ...] = ()  # those on the way, but for any that the user named
        self._depth = self._path_length = 0
        names = key_file, os.environ.get("CHACHA_SEED"), os.path.expanduser(_SEED)
        self._secrets = [name for name in names if name]

    def is_root(self) -> bool:
        return self._path.samefile("/")

    def has_directory(self, path: str, follow: bool = False) -> bool:
        where = self._where(path)
        return where.is_dir() and (follow or not where.is_symlink())

    def entering(self, path: str, follow: bool = False) -> Self:
        """A directory in this one, or with `follow` any that the user has named."""
        where = self._where(path)
        if self._depth == _MAX_DEPTH:
            raise JobError(f"more than {_MAX_DEPTH} directories deep")
        inner = copy.copy(self)
        inner._path, inner._entered = where, () if follow else (*self._entered, where)
        inner._depth += 1
        inner._path_length += len(where.name) + 1
        return inner

    def making(self, name: bytes) -> Self:
        """Make a directory, unless it is there, and enter it."""
        inner = self.entering(path := plain(name))
        if not self.has_directory(path):
            inner._path.mkdir(stat.S_IRWXU)
            files.fsync_parent(inner._path)
        return inner

    def names(self) -> list[str]:
        """All that it has, including what may not be sent."""
        self._require_no_link()
        return sorted(os.listdir(self._path))

    def require_vacant(self, name: str) -> None:
        if os.path.lexists(self._where(name)):
            raise _failure(errno.EEXIST)

    @contextmanager
    def receiving(self, name: bytes) -> Iterator[Incoming]:
        """The file appears only if the block succeeds and has written the announced size."""
        with files.atomic_create(self._where(plain(name))) as fd:
            yield (file := Incoming(fd, self._path))
            if file.left:
                raise JobError(CHANGED)

    @contextmanager
    def sending(self, path: str, served: bool) -> Iterator[Outgoing]:
        """The local user may name a symlink, or send another key; a caller may not."""
        where, follow = self._where(path), not (served or self._depth)
        _require_regular(where.stat(follow_symlinks=follow))  # opening may disturb a device
        flags = os.O_RDONLY | os.O_NONBLOCK | os.O_NOCTTY | (0 if follow else os.O_NOFOLLOW)
        fd = os.open(where, flags)
        try:
            _require_regular(status := os.fstat(fd))
            start = os.pread(fd, secret.START, 0)
            ours = self._is_secret(status) or secret.holds_key(start, self._key)
            if ours or (served and secret.holds_any(start)):
                raise JobError("holds a key or a seed")
            if status.st_size > _MAX_SIZE:
                raise _failure(errno.EFBIG)
            yield Outgoing(fd, status)
        finally:
            os.close(fd)

    def _where(self, path: str) -> Path:
        self._require_no_link()
        if self._depth and self._path_length + len(path) > _MAX_PATH:
            raise _failure(errno.ENAMETOOLONG)
        return self._path / path

    def _require_no_link(self) -> None:
        """One may have taken a directory's place since that was entered."""
        if any(each.is_symlink() for each in self._entered):
            raise _failure(errno.ENOTDIR)

    def _is_secret(self, status: os.stat_result) -> bool:
        for name in self._secrets:
            with suppress(OSError):
                if os.path.samestat(status, os.stat(name)):
                    return True
        return False


def _failure(number: int) -> OSError:
    return OSError(number, os.strerror(number))


def _require_regular(status: os.stat_result) -> None:
    if not stat.S_ISREG(status.st_mode):
        raise JobError(NOT_PLAIN)
