"""Build the paper tapes from the linked programs."""

from dataclasses import dataclass
from pathlib import Path

from chacha11.asm.aout import Aout
from chacha11.build import products
from chacha11.host.files import update
from chacha11.host.paths import build_dir
from chacha11.media import papertape
from chacha11.sim.machine import BUILDS


@dataclass(frozen=True)
class Tape:
    """chacha, linked with a prompt of its own for a machine with this much memory."""

    kilobytes: int

    @property
    def program(self) -> str:
        """Its name in the table of programs."""
        return f"tape-{self.kilobytes}k"

    @property
    def file(self) -> str:
        return f"chacha-{self.kilobytes}k.lda"

    def linked(self, programs: Path) -> Aout:
        return Aout.from_bytes((programs / BUILDS[0] / self.program).read_bytes())

    def punched(self, programs: Path) -> bytes:
        linked = self.linked(programs)
        return papertape.absolute(linked.text + linked.data, linked.address("start"))


TAPES = (Tape(16), Tape(32))


def write(tape: Tape) -> Path:
    """Today's tape, in the build folder."""
    path = build_dir() / tape.file
    update(path, tape.punched(products.programs(wanted=[tape.program])))
    return path
