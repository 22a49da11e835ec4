"""Atomic writes: data goes to a temporary file, the "draft", which is synced and then renamed."""

import errno
import fcntl
import os
import stat
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

DRAFT = ".chachadraft"  # and then, on the PDP-11, a number

_PAGE = 4096
_NO_LINKS = errno.EPERM, errno.ENOTSUP, errno.EOPNOTSUPP, errno.ENOSYS


@contextmanager
def atomic_write(
    path: Path, mode: int, cleaned: set[Path] | None = None, *, without: int = 0
) -> Iterator[tuple[int, Path]]:
    """Yield an open draft of mode 0600. If the block succeeds, it is synced and replaces `path`.

    It gets the owner and mode of the file that is there, or else `mode` less the umask;
    and in either case not the bits `without`.
    Calls that share the set `cleaned` look for abandoned drafts only once in each folder.
    """
    path = Path(os.path.realpath(path))
    cleaned = set() if cleaned is None else cleaned
    if path.parent not in cleaned:
        remove_stale(path.parent)
        cleaned.add(path.parent)
    with _draft_in(path.parent) as (fd, draft):
        yield fd, draft
        _copy_permissions(fd, path, mode, without)
        os.fsync(fd)
        draft.replace(path)
    fsync_parent(path)


@contextmanager
def atomic_create(path: Path) -> Iterator[int]:
    """The same for a new file of mode 0600. It replaces nothing, not even a dangling symlink."""
    if os.path.lexists(path):
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), path)
    remove_stale(path.parent)
    with _draft_in(path.parent) as (fd, draft):
        yield fd
        os.fsync(fd)
        try:
            os.link(draft, path)
        except OSError as error:
            if error.errno not in _NO_LINKS:
                raise
            _claim_and_rename(draft, path)
    fsync_parent(path)


def _claim_and_rename(draft: Path, path: Path) -> None:
    """FAT has no hard links, so reserve the name with an empty file and rename over that."""
    path.touch(0o600, exist_ok=False)
    try:
        draft.replace(path)
    finally:
        if draft.exists():
            path.unlink()


def remove_stale(folder: Path) -> None:
    """Remove the drafts that a kill or a crash has left. A draft that is in use is locked."""
    for abandoned in folder.glob(DRAFT + 8 * "?"):
        with suppress(OSError), open(abandoned, "rb", opener=_open_nonblocking) as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            abandoned.unlink()


@contextmanager
def _draft_in(folder: Path) -> Iterator[tuple[int, Path]]:
    fd, draft = _new_draft(folder)
    try:
        yield fd, draft
    finally:
        draft.unlink(missing_ok=True)
        os.close(fd)


@contextmanager
def atomic_path(path: Path) -> Iterator[Path]:
    """As `atomic_write`, but yield only the draft's path, and make the folder if it is missing."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with atomic_write(path, 0o666) as (_, draft):
        yield draft


def _open_nonblocking(path: str, flags: int) -> int:
    return os.open(path, flags | os.O_NONBLOCK | os.O_NOFOLLOW)


def _new_draft(folder: Path) -> tuple[int, Path]:
    while True:
        fd, name = tempfile.mkstemp(prefix=DRAFT, dir=folder)
        with suppress(OSError):  # without locks, `remove_stale` removes nothing
            fcntl.flock(fd, fcntl.LOCK_EX)
        if os.path.exists(name):  # another process may have removed it before it was locked
            return fd, Path(name)
        os.close(fd)


def _copy_permissions(fd: int, path: Path, mode: int, without: int) -> None:
    try:
        old = path.stat()
    except FileNotFoundError:
        mode &= ~umask()
    else:
        mode = old.st_mode & 0o777
        with suppress(PermissionError):
            os.fchown(fd, old.st_uid, old.st_gid)
        if os.fstat(fd).st_gid != old.st_gid:
            mode &= ~stat.S_IRWXG  # those rights were another group's
    with suppress(PermissionError):  # FAT has no modes
        os.fchmod(fd, mode & ~without)


def umask() -> int:
    os.umask(mask := os.umask(0o077))
    return mask


def fsync_path(path: Path) -> None:
    """Flush a file to the disk, whichever process wrote it."""
    fd = os.open(path, os.O_RDONLY)
    try:
        os.fsync(fd)
    finally:
        os.close(fd)


def fsync_parent(path: Path) -> None:
    """Flush a new directory entry, if the directory can be opened and synced."""
    with suppress(OSError):
        fsync_path(path.parent)


def write_all(fd: int, chunks: Iterable[bytes]) -> None:
    for chunk in chunks:
        while chunk:
            chunk = chunk[os.write(fd, chunk) :]


def copy_sparsely(source: Path, fd: int, start: int = 0) -> None:
    """Copy from an offset on, to the same place in a draft. Zeros take no room there."""
    zeros = bytes(_PAGE)
    with source.open("rb") as file:
        file.seek(start)
        while page := file.read(_PAGE):
            if page != zeros:
                os.lseek(fd, file.tell() - len(page), os.SEEK_SET)
                write_all(fd, [page])
        os.ftruncate(fd, file.tell())


def update(path: Path, content: bytes) -> None:
    """Write a file only if its contents differ, so that an unchanged one keeps its mtime."""
    if not (path.is_file() and path.read_bytes() == content):
        with atomic_path(path) as partial:
            partial.write_bytes(content)


@contextmanager
def file_lock(lock: Path) -> Iterator[None]:
    """Wait until no other process is inside a block with the same lock file."""
    lock.parent.mkdir(parents=True, exist_ok=True)
    with lock.open("w") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield
