"""The visitor's end."""

import socket
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path

from chacha11.errors import Error
from chacha11.host.chunks import Chunks
from chacha11.systems.busy import BusyError
from chacha11.systems.live import wire
from chacha11.systems.live.wire import HungUpError, Send, State, Wire
from chacha11.systems.store import Rules, Store
from chacha11.systems.view import HOME, File, View

_PIECE = 1 << 16


class _Visit(Store):
    """Another store, kept from all that the PDP-11 has yet to write."""

    def __init__(self, line: Wire, rules: Rules, store_for: Callable[[Send], Store]) -> None:
        super().__init__(rules)
        self._wire, self._title = line, rules.title
        self.state = State.unpack(line.receive()[1])
        self._changed = False
        self._inner = self._images.enter_context(store_for(self._send))

    def view(self) -> View:
        self._require(HOME)
        view = self._inner.view()
        view.root, view.home = self._guarded(view.root), self._guarded(view.home)
        return view

    def remove(self, files: Mapping[str, File]) -> None:
        self._inner.remove(files)

    def _store(self, files: Mapping[str, File], view: View) -> None:
        self._inner.store(files, view)

    def confirm(self) -> None:
        """That the machine has stood still so far; and have it wait some more."""
        if not self._changed:
            self._wire.send(wire.STAY)
            self._wire.receive()

    def _require(self, place: str) -> None:
        if place in self.state.unwritten:
            raise BusyError(f"{self._title} is too busy with its disk; try again when it is idle")

    def _guarded(self, file: File) -> File:
        place = file.identity[0] if file.identity else "/"

        @cache
        def entries() -> dict[str, File]:
            self._require(place)
            return {name: self._guarded(each) for name, each in file.entries().items()}

        def chunks() -> Iterator[bytes]:
            data = Chunks(file.chunks())
            while piece := data.read(_PIECE):
                self.confirm()
                yield piece

        unfinished = file.identity in self.state.unfinished
        return file._replace(chunks=chunks, entries=entries, unfinished=unfinished)

    def _send(self, change: Iterable[bytes]) -> None:
        data, self._changed = Chunks(change), True
        with suppress(HungUpError):  # `run` may have left its reason
            while piece := data.read(_PIECE):
                self._wire.send(wire.DATA, piece)
            self._wire.send(wire.END)
        while (reply := self._wire.receive())[0] == wire.STAY:
            pass
        if (kind := reply[0]) != wire.DONE:
            cause = reply[1].decode(errors="surrogateescape")
            raise (BusyError if kind == wire.BUSY else Error)(cause)


@contextmanager
def visiting(
    folder: Path, rules: Rules, store_for: Callable[[Send], Store], *, changing: bool
) -> Iterator[Store]:
    """The files of the machine that has the working copy in `folder`."""
    try:
        line = Wire(wire.opened(folder, socket.socket.connect))
    except OSError:
        raise BusyError(f"{rules.title} is in use by another chacha11; try again") from None
    with closing(line):
        try:
            visit = _Visit(line, rules, store_for)
        except HungUpError:
            raise BusyError(f"{rules.title} is running, but too busy to answer") from None
        try:
            with visit:
                if changing and visit.state.obstacle:
                    raise BusyError(visit.state.obstacle)
                yield visit
                visit.confirm()
        except HungUpError:
            raise Error(f"{rules.title} did not wait for this; no file is half done") from None
