"""A simulator whose line clock runs fast."""

import struct
import tempfile
from collections.abc import Sequence
from pathlib import Path

from chacha11.sim.simh import Console

TRUE_RATE = 60  # ticks a second, at which the machine's clock is right


class HurriedConsole(Console):
    """Its clock ticks `rate` times in a second of ours. Versions after SIMH 3.8 ignore that."""

    def __init__(
        self, cwd: Path, commands: Sequence[str] = (), timeout: float = 60, rate: int = TRUE_RATE
    ) -> None:
        self._rate, self._folder = rate, cwd
        super().__init__(cwd, commands, timeout)

    def _prepare(self) -> None:
        """`set clk` offers only 50 and 60, but a saved state may hold any frequency."""
        if self._rate == TRUE_RATE or b"simulator V3.8" not in self._banner:
            return
        usual, wanted = (b"TPS\n" + struct.pack("=ii", 1, n) for n in (TRUE_RATE, self._rate))
        with tempfile.NamedTemporaryFile(dir=self._folder) as file:
            state = Path(file.name)
            self.command(f"save {state.name}")
            state.write_bytes(state.read_bytes().replace(usual, wanted))
            self.command(f"restore {state.name}")
