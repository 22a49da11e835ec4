"""The end in `run`. It has one visitor at a time, and the others queue."""

import select
import socket
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Protocol

from chacha11.errors import Error
from chacha11.host.stdio import note
from chacha11.sim.simh import SimulatorError
from chacha11.systems.busy import BusyError
from chacha11.systems.live import wire
from chacha11.systems.live.wire import HungUpError, State, Wire

_PAUSE = 0.1  # seconds between looks at a change that is under way


class Guest(Protocol):
    """A running system. Each of these is called at `sim>`."""

    def state(self) -> State: ...

    def begin(self, change: Iterable[bytes]) -> None:
        """If `change` raises an exception, nothing has begun."""

    def is_done(self) -> bool:
        """Raises Error if it has failed, and BusyError if it has been given up untouched."""

    def withdraw(self) -> None:
        """Give it up, if the PDP-11 has not taken it up."""


class Door:
    def __init__(self, listener: socket.socket, guest: Guest) -> None:
        self._listener, self._guest = listener, guest
        self._visitor: Wire | None = None
        self._next_look = 0.0

    @property
    def is_working(self) -> bool:
        """Whether a change is under way, for which the machine must go on."""
        return self._visitor is not None

    def is_due(self) -> bool:
        if self._visitor:
            return time.monotonic() > self._next_look
        return bool(select.select([self._listener], [], [], 0)[0])

    def attend(self) -> None:
        """At `sim>`, once it is due."""
        try:
            if not self._visitor:
                self._visitor = Wire(self._listener.accept()[0])
                self._hold(self._visitor)
            if not self._guest.is_done():
                self._visitor.send(wire.STAY)
                self._next_look = time.monotonic() + _PAUSE
                return
            self._dismiss(wire.DONE)
        except HungUpError:
            self._guest.withdraw()
            self._dismiss()
        except SimulatorError:
            raise
        except Error as error:
            self._dismiss(wire.BUSY if isinstance(error, BusyError) else wire.FAILED, str(error))

    def close(self) -> None:
        self._dismiss()

    def _hold(self, visitor: Wire) -> None:
        """Until it has handed over a change."""
        visitor.send(wire.STATE, self._guest.state().pack())
        while (first := visitor.receive())[0] == wire.STAY:
            visitor.send(wire.STAY)

        def pieces() -> Iterator[bytes]:
            kind, data = first
            while kind != wire.END:
                yield data
                kind, data = visitor.receive()

        self._guest.begin(pieces())

    def _dismiss(self, kind: bytes = b"", cause: str = "") -> None:
        if self._visitor:
            with suppress(HungUpError):
                if kind:
                    self._visitor.send(kind, cause.encode(errors="surrogateescape"))
            self._visitor.close()
            self._visitor = None


@contextmanager
def opened(folder: Path, guest: Guest) -> Iterator[Door | None]:
    """While `folder` is locked. None, if its file system can have no socket."""
    try:
        listener = wire.opened(folder, socket.socket.bind)
    except OSError as error:
        note(f"{folder}: {error.strerror}; put and get must wait until you leave")
        yield None
        return
    door = Door(listener, guest)
    try:
        listener.listen()
        yield door
    finally:
        (folder / wire.NAME).unlink(missing_ok=True)
        listener.close()
        door.close()
