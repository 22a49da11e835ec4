"""The line itself: a pyserial port, or a pair of descriptors.

The terminal that the user is logged in on keeps its parity, and its speed unless -s is given. It is
raw until the command ends, and only then are a caller's messages shown on it. Any other port gets
its modes back. Opening a device never lowers DTR, so that a modem keeps a call that was dialled.
Carrier is not watched: a caller learns of its loss by -w.
"""

import os
import select
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager

import serial

from chacha11.line.failures import HungUpError

TICK = 0.05  # seconds

_CHARACTER_BITS = 10
_CHUNK = 4096


class Port(ABC):
    """Reading and writing raise HungUpError when the far end has gone."""

    speed: int | None = None  # in baud, if it is known
    carries: frozenset[int] = frozenset()  # which of descriptors 0, 1 and 2 are on this line

    def sending_time(self, data: bytes) -> float:
        return len(data) * _CHARACTER_BITS / self.speed if self.speed else 0

    @abstractmethod
    def read(self) -> bytes:
        """What has arrived, after a TICK at most."""

    @abstractmethod
    def write(self, data: bytes) -> None: ...


class SerialPort(Port):
    def __init__(self, port: serial.SerialBase) -> None:
        self._port = port
        self.speed = port.baudrate

    def read(self) -> bytes:
        with _hanging_up():
            return self._port.read(self._port.in_waiting or 1)  # type: ignore[attr-defined]

    def write(self, data: bytes) -> None:
        with _hanging_up():
            self._port.write(data)


class DescriptorPort(Port):
    def __init__(self, source: int, sink: int) -> None:
        self.source, self._sink = source, sink

    def read(self) -> bytes:
        with _hanging_up():
            if not select.select([self.source], [], [], TICK)[0]:
                return b""
            if not (data := os.read(self.source, _CHUNK)):
                raise HungUpError
            return data

    def write(self, data: bytes) -> None:
        with _hanging_up():
            while data:
                select.select([], [self._sink], [])
                data = data[os.write(self._sink, data) :]


@contextmanager
def _hanging_up() -> Iterator[None]:
    try:
        yield
    except OSError:  # as pyserial's exceptions are too
        raise HungUpError from None
