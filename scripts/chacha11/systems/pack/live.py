"""Changing the pack of a running machine: `run` swaps the image while the monitor prompts."""

from collections.abc import Callable, Iterable
from pathlib import Path

from chacha11.host import streams
from chacha11.media.pack import Pack
from chacha11.sim.simh import Console
from chacha11.systems.live.wire import Send, State
from chacha11.systems.pack.store import PackStore
from chacha11.systems.view import File


class RunningPack(PackStore):
    """The visitor's end. Each change to a pack leaves it whole, so it can always be read."""

    def __init__(self, disk: Path, send: Send) -> None:
        super().__init__(disk)
        self._send = send

    def save(self, contents: Pack, added: Iterable[File] = ()) -> None:
        self._send([contents.to_bytes()])


class PackGuest:
    """The end in `run`. `attach` is the SIMH command for the disk."""

    def __init__(
        self, console: Console, disk: Path, attach: str, obstacle: Callable[[], str]
    ) -> None:
        self._console, self._disk, self._attach, self._obstacle = console, disk, attach, obstacle

    def state(self) -> State:
        return State(obstacle=self._obstacle())

    def begin(self, change: Iterable[bytes]) -> None:
        try:
            streams.write(str(self._disk), change, private=True)
        finally:
            self._console.command(self._attach)

    def is_done(self) -> bool:
        return True

    def withdraw(self) -> None:
        pass
