"""The memory interface that simulated hardware uses, and the counters that it reports."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol


class Memory(Protocol):
    """Words at physical addresses."""

    def read(self, address: int, count: int) -> list[int]:
        """Fewer than `count`, or none, where memory ends."""
        ...

    def write(self, address: int, words: Sequence[int]) -> None: ...


@dataclass(frozen=True)
class Usage:
    """As counted in the Verilog. The time is what the 11/40 spent in the hardware, or waiting."""

    bus_cycles: int = 0
    microseconds: float = 0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(self.bus_cycles + other.bus_cycles, self.microseconds + other.microseconds)
