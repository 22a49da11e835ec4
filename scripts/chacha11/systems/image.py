"""An image of a released disk, for --disk. Its kind is told from its contents.

A change is made in a draft beside it, which then takes its place.
"""

import fcntl
import os
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import BinaryIO

from chacha11.errors import Error, UsageError, file_errors
from chacha11.host import processes
from chacha11.host.stdio import note
from chacha11.media.faults import DamagedError
from chacha11.media.window import Window
from chacha11.systems.busy import BusyError, retried
from chacha11.systems.known import SYSTEMS
from chacha11.systems.store import Result, Rules, Store


class Image:
    def __init__(self, path: Path) -> None:
        self._path = path

    @cached_property
    def rules(self) -> Rules:
        """Those of a damaged image would mislead, so it is checked for them."""

        def checked(store: Store) -> Rules:
            store.view()
            return store.rules

        return self.use(checked)

    def use(self, job: Callable[[Store], Result], *, changing: bool = False) -> Result:
        def attempt() -> Result:
            with self._opened(changing) as file:
                self._lock(file)
                mode = os.fstat(file.fileno()).st_mode
                with self._recognised(file) as store:
                    result = job(store)
                if mode & ~self._path.stat().st_mode & 0o077:
                    note(f"{self._path} now holds a secret, so only its owner may use it")
                return result

        try:
            return retried(attempt)
        except DamagedError as error:
            raise Error(f"{error}; it is left as it was") from None

    @contextmanager
    def _opened(self, changing: bool) -> Iterator[BinaryIO]:
        """For reading: another chacha11 would take a writer for a simulator."""
        with file_errors(self._path):
            if not stat.S_ISREG(mode := self._path.stat().st_mode):
                raise UsageError(f"{self._path}: an image must be a plain file")
            if changing and not (mode & 0o222 and os.access(self._path, os.W_OK)):
                raise Error(f"{self._path}: is write-protected")
            file = self._path.open("rb")
        with file:
            yield file

    def _lock(self, file: BinaryIO) -> None:
        """A simulator would go on with the old image, and has yet to write some of it."""
        busy = BusyError(f"{self._path}: in use by another chacha11")
        with suppress(OSError):  # a host may have no locks
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise busy from None
        if not os.path.samestat(os.fstat(file.fileno()), self._path.stat()):
            raise busy
        for pid in processes.having_open(self._path.resolve(), stat.S_IWUSR):
            raise Error(f"{self._path}: in use by {processes.described(pid)}; stop that first")

    def _recognised(self, file: BinaryIO) -> Store:
        for system in reversed(SYSTEMS):  # the pack's mark is the surest
            if store := system.recognise(self._path, Window(file)):
                return store
        raise Error(f"{self._path}: not an image of the pack (RK05, RL02, RX01), V6 or 2.11BSD")
