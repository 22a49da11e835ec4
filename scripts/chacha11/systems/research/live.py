"""A running V6, V7 or 2.9BSD, for the door of `run`. Its files can only be read."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from chacha11.errors import Error
from chacha11.media.unixfs.layouts import INODES
from chacha11.sim.simh import Console
from chacha11.systems.live.kernel import Kernel
from chacha11.systems.live.wire import State
from chacha11.systems.research.edition import HOME, Edition

_COPIED = 24  # bytes of a V6 inode: all but its dates, which it does not keep in memory


class ResearchGuest:
    """`disks` has the image of / and of /home."""

    def __init__(
        self,
        edition: Edition,
        console: Console,
        symbols: Mapping[str, int],
        disks: Mapping[str, Path],
    ) -> None:
        self._edition, self._console, self._disks = edition, console, disks
        major, minor = edition.home.device
        rest = next((top for top in edition.places if top != "/"), "")
        places = {major << 8 | minor: HOME}
        self._kernel = Kernel(edition.tables, symbols, places, rest, self._is_saved)

    def state(self) -> State:
        return self._kernel.state(self._console)

    def begin(self, change: Iterable[bytes]) -> None:
        raise Error(f"{self._edition.title} takes no change while it runs")

    def is_done(self) -> bool:
        return True

    def withdraw(self) -> None:
        pass

    def _is_saved(self, place: str, number: int, fields: bytes) -> bool:
        if place not in self._disks:
            return True
        layout = self._edition.layout
        with self._disks[place].open("rb") as disk:
            disk.seek(INODES * layout.block + (number - 1) * layout.inode_size)
            return disk.read(_COPIED) == fields[:_COPIED]
