"""Writing the host's files so that nobody ever sees half of one."""

import fcntl
import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

DRAFT = ".chachadraft"  # and then, on the PDP-11, a number


@contextmanager
def drafting(path: Path) -> Iterator[tuple[int, Path]]:
    """A private file, open. If the block ends well it goes to the disk, and replaces `path`.

    A draft is locked while it has its name. So one that can be locked was left by a kill or a
    crash, and is removed.
    """
    for abandoned in path.parent.glob(DRAFT + 8 * "?"):
        with suppress(OSError), open(abandoned, "rb", opener=_at_once) as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            abandoned.unlink()
    fd, draft = _new_draft(path.parent)
    try:
        yield fd, draft
        os.fsync(fd)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
        os.close(fd)
    settle_name(path)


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


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A name to write to. It replaces `path` if the block ends well, and is removed if not."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with drafting(path) as (fd, draft):
        yield draft
        give_mode(fd, new_mode(0o666))


def new_mode(mode: int) -> int:
    """What the umask leaves of a mode."""
    mask = os.umask(0o077)
    os.umask(mask)
    return mode & ~mask


def give_mode(fd: int, mode: int) -> None:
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
