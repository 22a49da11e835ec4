"""The base class for a booted Unix: a simulator in a temporary folder."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Self

from chacha11.host import scratch
from chacha11.sim.simh import Console, Simulator

# Instructions from one typed character to the next. SIMH 3.8's own setting is one character to a
# tick of the clock, which is slow, but lets the host sleep while a person sits at the prompt.
# SIMH 3.12 keeps its own, on which the bursts of Console.guard_keys depend.
_TYPING_TIME = 10000


class Booted(ABC):
    """Use it in a `with` statement.

    Between calls the simulator stands at `sim>`, where it costs nothing and `console.command`
    works. It is given `commands` before the boot, and knows the files of `links` by their keys.
    """

    def __init__(
        self, links: Mapping[str, Path], commands: Sequence[str], simulator: Simulator = Console
    ) -> None:
        with ExitStack() as stack:
            self.folder = stack.enter_context(scratch.folder())
            for name, path in links.items():
                (self.folder / name).symlink_to(path.absolute())
            # In SIMH 4, I/O in threads would pass for idleness and lose its errors' causes.
            self.console = stack.enter_context(simulator(self.folder, ["set noasynch", *commands]))
            self._idle_typing_time = self.console.command("examine tti time").split()[-1]
            self.console.guard_keys()
            self._boot()
            self._cleanup = stack.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """End the simulator at once."""
        self._cleanup.close()

    @contextmanager
    def running(self) -> Iterator[Console]:
        """Let the machine run, for a dialogue at its terminal that ends at the shell's prompt."""
        self.console.command(f"deposit tti ==0 time {_TYPING_TIME}")
        self.console.start()
        try:
            yield self.console
        finally:
            if self.console.child.isalive():
                self.console.stop()
                self.console.command(f"deposit tti time {self._idle_typing_time}")

    @abstractmethod
    def _boot(self) -> None: ...
