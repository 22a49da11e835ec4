"""A null-modem cable between two descriptors."""

import os
import select
import threading
import time
from contextlib import suppress
from typing import Self

_WRITE_TIMEOUT = 0.2  # seconds


class LossyWriter:
    """Writes to a descriptor as to a wire: what nobody is reading is lost, and holds nothing up."""

    def __init__(self, fd: int) -> None:
        os.set_blocking(fd, False)
        self._fd = fd
        self._no_reader = False

    def write(self, data: bytes) -> None:
        while data:
            try:
                data = data[os.write(self._fd, data) :]
                self._no_reader = False
            except BlockingIOError:
                if self._no_reader or not select.select([], [self._fd], [], _WRITE_TIMEOUT)[1]:
                    self._no_reader = True
                    return


class Cable:
    """Carries bytes both ways inside a `with` statement, or until either end is closed."""

    def __init__(self, one: int, other: int) -> None:
        self.last_used = time.monotonic()
        self.turns = 0  # times that the other end has begun to send
        self._ends = os.dup(one), os.dup(other)
        self._stop_reader, self._stop_writer = os.pipe()
        self._thread = threading.Thread(target=self._carry, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        os.close(self._stop_writer)
        self._thread.join()
        for fd in *self._ends, self._stop_reader:
            os.close(fd)

    def _carry(self) -> None:
        one, other = self._ends
        across = {one: LossyWriter(other), other: LossyWriter(one)}
        sender = None
        with suppress(OSError):
            while self._stop_reader not in (
                ready := select.select([*across, self._stop_reader], [], [])[0]
            ):
                for end in ready:
                    if not (data := os.read(end, 4096)):
                        return
                    across[end].write(data)
                    self.turns += end != sender
                    sender = end
                self.last_used = time.monotonic()
