"""Temporary folders. One that a killed process leaves is removed by the next."""

import fcntl
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from chacha11.errors import file_errors

_PREFIX = "chacha11-scratch-"


@contextmanager
def folder(parent: str | Path | None = None) -> Iterator[Path]:
    """A private one, in $TMPDIR by default. It may be removed early, by `remove`.

    It is locked while it is in use. So one that can be locked was left by a kill, and is removed.
    """
    top = Path(parent or tempfile.gettempdir())
    with file_errors(top):
        remove_stale(top)
        fd, path = _locked_folder(top)
    try:
        yield path
    finally:
        remove(path)
        os.close(fd)


def remove(path: Path) -> None:
    """Remove it now. Files that a program has opened there stay usable."""
    shutil.rmtree(path, ignore_errors=True)


def remove_stale(top: Path) -> None:
    """Remove this user's abandoned folders."""
    for path in top.glob(_PREFIX + 8 * "?"):
        with suppress(OSError):
            fd = _open(path)
            try:
                if os.fstat(fd).st_uid == os.geteuid():
                    fcntl.flock(fd, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    remove(path)
            finally:
                os.close(fd)


def _open(path: Path) -> int:
    return os.open(path, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)


def _locked_folder(top: Path) -> tuple[int, Path]:
    """Retry, since another process may remove a new folder as stale before it is locked."""
    while True:
        path = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=top))
        with suppress(FileNotFoundError):
            fd = _open(path)
            with suppress(OSError):  # without locks, `remove_stale` removes nothing
                fcntl.flock(fd, fcntl.LOCK_EX)
            if path.exists():
                return fd, path
            os.close(fd)
