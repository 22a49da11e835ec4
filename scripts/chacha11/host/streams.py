"""A command's input and output. Every I/O error is reported, with the file's name."""

import errno
import os
import select
import stat
import tarfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NoReturn

from tqdm import tqdm

from chacha11.errors import UsageError, file_errors
from chacha11.host import ttymodes
from chacha11.host.chunks import Chunks
from chacha11.host.files import atomic_write, fsync_parent, write_all

STANDARD_INPUT = "standard input"

_CHUNK = 1 << 16


class Source:
    """A file, or standard input for "-". Iterating over it gives its chunks."""

    def __init__(self, path: str) -> None:
        self.name = STANDARD_INPUT if path == "-" else path
        self._bar: tqdm[NoReturn] | None = None
        self._last = b""  # what the latest read gave
        with file_errors(self.name):
            self._fd = os.dup(0) if path == "-" else os.open(path, os.O_RDONLY)
            self.status = os.fstat(self._fd)
        self.is_terminal = os.isatty(self._fd)

    def __iter__(self) -> Iterator[bytes]:
        return iter(self.read, b"")

    def fileno(self) -> int:
        return self._fd

    def is_keyboard(self) -> bool:
        """Whether it is the controlling terminal, where questions are answered too."""
        try:
            os.tcgetpgrp(self._fd)
        except OSError:
            return False
        return True

    def wait(self) -> None:
        """Block until a pipe or a socket has its first bytes, or is at its end."""
        if _is_pipe(self.status) and not self._last:
            select.select([self._fd], [], [])

    def show_progress(self) -> None:
        total = None
        if stat.S_ISREG(self.status.st_mode):
            total = self.status.st_size - os.lseek(self._fd, 0, os.SEEK_CUR)
        self._bar = tqdm(total=total, unit="B", unit_scale=True, unit_divisor=1024)

    def read(self) -> bytes:
        """One read(2). The result is empty only at the end of the file."""
        with file_errors(self.name):
            chunk = self._last = os.read(self._fd, _CHUNK)
        if self._bar is not None:
            self._bar.update(len(chunk))
        return chunk

    def is_pasting(self, armored: bool) -> bool:
        """Whether a terminal has given some lines, but not yet ^D or the armor's END line."""
        return self.is_terminal and bool(self._last) and not (armored and b"--END" in self._last)

    def skip_paste(self, armored: bool, announce: Callable[[], None]) -> None:
        """Read a paste to its end, unechoed, or the shell would run the rest."""
        announced = False
        with suppress(OSError):
            while self.is_pasting(armored):
                with (
                    suppress(ttymodes.ResumedError),
                    ttymodes.with_modes(self._fd, ttymodes.no_echo) as read,
                ):
                    announce()
                    announced = True
                    while self.is_pasting(armored):
                        self._last = read(_CHUNK)
        if not announced:  # the terminal has hung up
            announce()

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
        os.close(self._fd)


def _is_pipe(status: os.stat_result | None) -> bool:
    return status is not None and stat.S_IFMT(status.st_mode) in (stat.S_IFIFO, stat.S_IFSOCK)


def _status(target: str) -> os.stat_result | None:
    try:
        return os.fstat(1) if target == "-" else os.stat(target)
    except FileNotFoundError:
        return None


def _name(target: str) -> str:
    return "standard output" if target == "-" else target


def check_target(target: str, source: Source, key_file: str | None) -> None:
    """Refuse an output that is the input or the key, under any name."""
    with file_errors(_name(target)):
        status = _status(target)
        if status is None or not stat.S_ISREG(status.st_mode):
            return
        if os.path.samestat(status, source.status):
            raise UsageError(f"{_name(target)}: input and output are the same file")
        if key_file is not None and os.path.samestat(status, os.stat(key_file)):
            raise UsageError(f"{_name(target)}: the output would overwrite the key")


def is_pipe(target: str) -> bool:
    with file_errors(_name(target)):
        return _is_pipe(_status(target))


def is_terminal(target: str) -> bool:
    with file_errors(_name(target)):
        status = _status(target)
        if target == "-":
            return os.isatty(1)
        if status is None or not stat.S_ISCHR(status.st_mode):
            return False
        with _opened(target, os.O_NONBLOCK) as fd:
            return os.isatty(fd)


def write(target: str, chunks: Iterable[bytes], *, private: bool = False) -> None:
    """Write to a file, or to standard output for "-". A new private file has mode 0600."""
    with file_errors(_name(target)):
        status = _status(target)
        if target == "-":
            _write_in_place(1, chunks)
            return
        if status is not None:
            with _opened(target) as fd:  # which also refuses a file that is read-only
                if not stat.S_ISREG(status.st_mode):
                    _write_in_place(fd, chunks)
                    return
        if not os.path.basename(target):
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT))
        with atomic_write(Path(target), 0o600 if private else 0o666) as (fd, _):
            write_all(fd, chunks)


def create_key_file(path: str, chunks: Iterable[bytes]) -> None:
    """The file is made only when the key is ready, since a kill would leave it in the way."""
    taken = UsageError(f"{path}: already exists; a key is never overwritten")
    if os.path.lexists(path):
        raise taken
    key = b"".join(chunks)
    with file_errors(path):
        try:
            fd = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
        except FileExistsError:
            raise taken from None
        try:
            _write_in_place(fd, [key])
        except BaseException:
            os.unlink(path)
            raise
        finally:
            os.close(fd)
    fsync_parent(Path(path))


def _write_in_place(fd: int, chunks: Iterable[bytes]) -> None:
    """A device may be a tape, so it gets records of tar's size, which a PDP-11 can read."""
    mode = os.fstat(fd).st_mode
    if stat.S_ISCHR(mode) and not os.isatty(fd):
        data = Chunks(chunks)
        chunks = iter(lambda: data.read(tarfile.RECORDSIZE), b"")
    write_all(fd, chunks)
    if stat.S_ISREG(mode):
        os.fsync(fd)


@contextmanager
def _opened(path: str, flags: int = 0) -> Iterator[int]:
    fd = os.open(path, os.O_WRONLY | os.O_NOCTTY | flags)
    try:
        yield fd
    finally:
        os.close(fd)
