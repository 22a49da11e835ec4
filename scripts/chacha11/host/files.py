"""Writing the host's files so that nobody ever sees half of one."""

import errno
import fcntl
import os
import stat
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

DRAFT = ".chachadraft"  # and then, on the PDP-11, a number

_NO_LINKS = errno.EPERM, errno.ENOTSUP, errno.EOPNOTSUPP, errno.ENOSYS


@contextmanager
def drafting(path: Path, mode: int, swept: set[Path] | None = None) -> Iterator[tuple[int, Path]]:
    """A private draft, open. If the block ends well it goes to the disk, and replaces `path`.

    It gets the owner and mode of the file that is there, or else `mode` less the umask.
    Calls that share the set `swept` look for abandoned drafts only once in each folder.
    """
    path = Path(os.path.realpath(path))
    swept = set() if swept is None else swept
    if path.parent not in swept:
        sweep(path.parent)
        swept.add(path.parent)
    with _draft_in(path.parent) as (fd, draft):
        yield fd, draft
        _take_over(fd, path, mode)
        os.fsync(fd)
        draft.replace(path)
    settle_name(path)


@contextmanager
def creating(path: Path) -> Iterator[int]:
    """The same for a private file that replaces nothing, not even a link that leads nowhere."""
    if os.path.lexists(path):
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), path)
    sweep(path.parent)
    with _draft_in(path.parent) as (fd, draft):
        yield fd
        os.fsync(fd)
        try:
            os.link(draft, path)
        except OSError as error:
            if error.errno not in _NO_LINKS:
                raise
            _claim_and_rename(draft, path)
    settle_name(path)


def _claim_and_rename(draft: Path, path: Path) -> None:
    """FAT has no links. There an empty file of our own holds the name for an instant."""
    path.touch(0o600, exist_ok=False)
    try:
        draft.replace(path)
    finally:
        if draft.exists():
            path.unlink()


def sweep(folder: Path) -> None:
    """Remove the drafts that a kill or a crash has left. Any other is locked."""
    for abandoned in folder.glob(DRAFT + 8 * "?"):
        with suppress(OSError), open(abandoned, "rb", opener=_at_once) as file:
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
def replacing(path: Path) -> Iterator[Path]:
    """`drafting` for a file of our own, by name, and in a folder that is made if need be."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with drafting(path, 0o666) as (_, draft):
        yield draft


def _at_once(path: str, flags: int) -> int:
    return os.open(path, flags | os.O_NONBLOCK | os.O_NOFOLLOW)


def _new_draft(folder: Path) -> tuple[int, Path]:
    while True:
        fd, name = tempfile.mkstemp(prefix=DRAFT, dir=folder)
        with suppress(OSError):  # where there are no locks, nothing is taken for abandoned
            fcntl.flock(fd, fcntl.LOCK_EX)
        if os.path.exists(name):  # unless another process took it so, before it was locked
            return fd, Path(name)
        os.close(fd)


def _take_over(fd: int, path: Path, mode: int) -> None:
    try:
        old = path.stat()
    except FileNotFoundError:
        mask = os.umask(0o077)
        os.umask(mask)
        mode &= ~mask
    else:
        mode = old.st_mode & 0o777
        with suppress(PermissionError):
            os.fchown(fd, old.st_uid, old.st_gid)
        if os.fstat(fd).st_gid != old.st_gid:
            mode &= ~stat.S_IRWXG  # those rights were another group's
    with suppress(PermissionError):  # FAT has no modes
        os.fchmod(fd, mode)


def settle(path: Path) -> None:
    """See that what another process wrote to a file is on the disk."""
    fd = os.open(path, os.O_RDONLY)
    try:
        os.fsync(fd)
    finally:
        os.close(fd)


def settle_name(path: Path) -> None:
    """The same for a new name, where its folder can be read and synced."""
    with suppress(OSError):
        settle(path.parent)


def write_all(fd: int, chunks: Iterable[bytes]) -> None:
    for chunk in chunks:
        while chunk:
            chunk = chunk[os.write(fd, chunk) :]


def update(path: Path, content: bytes) -> None:
    """Give a file these contents. An unchanged one keeps its date."""
    if not (path.is_file() and path.read_bytes() == content):
        with replacing(path) as partial:
            partial.write_bytes(content)


@contextmanager
def waiting_turn(lock: Path) -> Iterator[None]:
    """Wait until no other process is inside a block with the same lock file."""
    lock.parent.mkdir(parents=True, exist_ok=True)
    with lock.open("w") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield
