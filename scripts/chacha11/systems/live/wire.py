"""What `run` and a visitor say to each other. Each message is a byte of kind, and its data.

    run        STATE
    visitor    STAY, to which run answers STAY; any number of times
    visitor    if it has a change: DATA, any number of times, and END
    run        STAY while it works, and then DONE, BUSY or FAILED

The machine goes on when the visitor hangs up, sends END, or is silent for too long.
"""

import json
import socket
import struct
from collections.abc import Callable, Iterable, Sequence
from contextlib import chdir
from pathlib import Path
from typing import NamedTuple, Self

from chacha11.systems import busy

NAME = "door"
STATE, STAY, DATA, END, DONE, BUSY, FAILED = (bytes([kind]) for kind in b"?.+!=~-")

Send = Callable[[Iterable[bytes]], None]  # has `run` make a change, and waits for that

_HEAD = struct.Struct(">cI")


class State(NamedTuple):
    """File systems are known by where they are mounted."""

    unwritten: Sequence[str] = ()  # those that the kernel has yet to bring up to date
    unfinished: Sequence[tuple[str, int]] = ()  # files that are open for writing, by their inodes
    obstacle: str = ""  # why there can be no change just now

    def pack(self) -> bytes:
        return json.dumps(self).encode()

    @classmethod
    def unpack(cls, data: bytes) -> Self:
        unwritten, unfinished, obstacle = json.loads(data)
        return cls(unwritten, [(place, inode) for place, inode in unfinished], obstacle)


class HungUpError(Exception):
    """The other end has gone, or is silent."""


class Wire:
    def __init__(self, connection: socket.socket) -> None:
        connection.settimeout(busy.TIMEOUT)
        self._socket, self._reader = connection, connection.makefile("rb")

    def send(self, kind: bytes, data: bytes = b"") -> None:
        try:
            self._socket.sendall(_HEAD.pack(kind, len(data)) + data)
        except OSError:
            raise HungUpError from None

    def receive(self) -> tuple[bytes, bytes]:
        kind, size = _HEAD.unpack(self._read(_HEAD.size))
        return kind, self._read(size)

    def close(self) -> None:
        self._reader.close()
        self._socket.close()

    def _read(self, size: int) -> bytes:
        try:
            if len(data := self._reader.read(size)) == size:
                return data
        except OSError:
            pass
        raise HungUpError


def opened(folder: Path, how: Callable[[socket.socket, str], None]) -> socket.socket:
    """Bound or connected. A socket's whole path may have only about 100 characters."""
    end = socket.socket(socket.AF_UNIX)
    try:
        end.settimeout(busy.TIMEOUT)
        with chdir(folder):
            how(end, NAME)
    except BaseException:
        end.close()
        raise
    return end
