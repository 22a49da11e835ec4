"""The host's end of src/bsd/diskpipe: a two-way stream of bytes, by way of a disk's file.

A channel is a stretch of the disk with a ring of slots for each direction. A slot has a word for
its size, and then its bytes; an empty one ends the stream. Each end counts the slots that it has
sent and taken, in a byte each, which it writes after the slot itself.
"""

import os
import select
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from chacha11.host.files import write_all
from chacha11.media.bsdfs import SECTOR

PROGRAM = "usr/local/lib/chacha/eis/diskpipe"
SECTORS = 1024  # of a channel

_SENT, _TAKEN, _DEAF = range(8 * SECTOR, 8 * SECTOR + 3)  # the host's bytes
_THEY_SENT, _THEY_TOOK = 9 * SECTOR, 10 * SECTOR
_DOWN, _UP = 16 * SECTOR, 512 * SECTOR
_SLOTS, _SLOT, _MOST = 32, 9 * SECTOR, 4096
_SHORTEST_NAP, _LONGEST_NAP = 0.001, 0.05  # seconds


class DiskPipe:
    """Make it before the guest's end starts. Each direction wants a thread."""

    def __init__(self, disk: int, start: int = 0) -> None:
        """`start` is the channel's first sector in the file."""
        self._disk, self._origin = disk, start * SECTOR
        self._over = threading.Event()
        self._stirred = time.monotonic()
        self._write(_SENT, bytes(3 * SECTOR))

    def close(self) -> None:
        """Once the guest's end has gone. What that has sent is still passed on."""
        self._over.set()

    def send(self, source: int, cut: Callable[[], bool] = lambda: False) -> None:
        """Pass on what a descriptor gives, until it ends or `cut` says so; and then the end."""
        count, data = 0, b"?"
        poll = select.poll()
        poll.register(source, select.POLLIN)
        while data and not self._over.is_set():
            if (count - self._byte(_THEY_TOOK)) % 256 == _SLOTS:
                self._nap()
            elif (is_cut := cut()) or poll.poll(_LONGEST_NAP * 1000):
                data = b""
                with suppress(OSError):
                    data = b"" if is_cut else os.read(source, _MOST)
                self._write(_DOWN + count % _SLOTS * _SLOT, len(data).to_bytes(2, "little") + data)
                count = self._count(_SENT, count)

    def receive(self, sink: int) -> None:
        """Write out what the guest sends, until it ends. If that fails, its pipe breaks too."""
        count = 0
        while True:
            was_over = self._over.is_set()
            if self._byte(_THEY_SENT) == count:
                if was_over:
                    return
                self._nap()
                continue
            slot = os.pread(self._disk, _SLOT, self._origin + _UP + count % _SLOTS * _SLOT)
            count = self._count(_TAKEN, count)
            if not (size := int.from_bytes(slot[:2], "little")):
                return
            try:
                write_all(sink, [slot[2 : 2 + size]])
            except OSError:
                self._write(_DEAF, b"\1")

    def _count(self, place: int, count: int) -> int:
        self._write(place, bytes([count := (count + 1) % 256]))
        self._stirred = time.monotonic()
        return count

    def _nap(self) -> None:
        quiet = time.monotonic() - self._stirred
        time.sleep(min(max(quiet / 50, _SHORTEST_NAP), _LONGEST_NAP))

    def _byte(self, place: int) -> int:
        return os.pread(self._disk, 1, self._origin + place)[0]

    def _write(self, place: int, data: bytes) -> None:
        while data:
            done = os.pwrite(self._disk, data, self._origin + place)
            place, data = place + done, data[done:]
