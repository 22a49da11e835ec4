"""SIMH's processor and memory during one stop. It has no memory management turned on."""

from collections.abc import Mapping, Sequence
from itertools import takewhile

from chacha11.sim.batch import Batch

QUESTION = "examine pc,r0,r1,r2,r3,r4,r5,sp,psw"

_GENERAL = ("R0", "R1", "R2", "R3", "R4", "R5", "SP")


def span(address: int, count: int) -> str:
    """The command that shows so many words."""
    return f"examine {address:o}-{address + 2 * count - 2:o}"


class Processor:
    """A `Memory`, with the registers. A word is examined once at most, and changes are held back.

    `addresses` are those of the reads and writes since the caller last emptied it.
    """

    def __init__(self, batch: Batch) -> None:
        self._batch = batch
        self._found: dict[str, int] = {}
        self._words: dict[int, int] = {}
        self._written: dict[int, int] = {}
        self.registers: list[int] = []  # r0 to r5, and sp
        self.pc = self.psw = 0
        self.addresses: list[int] = []

    def stopped(self, values: Mapping[str, int]) -> None:
        """Start afresh, from the answers to QUESTION and to any `span`."""
        self._found = {name: values[name] for name in (*_GENERAL, "PC", "PSW")}
        *self.registers, self.pc, self.psw = self._found.values()
        self._words, self._written = _words(values), {}

    def peek(self, address: int, count: int) -> list[int]:
        """As `read`, but not recorded in `addresses`."""
        wanted = range(address, address + 2 * count, 2)
        if missing := [at for at in wanted if at not in self._words]:
            shown = self._batch.ask([span(missing[0], (missing[-1] - missing[0]) // 2 + 1)])
            self._words = _words(shown) | self._words
        return [self._words[at] for at in takewhile(self._words.__contains__, wanted)]

    def read(self, address: int, count: int) -> list[int]:
        self.addresses.append(address)
        return self.peek(address, count)

    def write(self, address: int, words: Sequence[int]) -> None:
        self.addresses.append(address)
        for number, word in enumerate(words):
            if self._words.get(at := address + 2 * number) != word:
                self._words[at] = self._written[at] = word

    def deposits(self) -> list[str]:
        """The commands that make the changes."""
        now = zip(self._found.items(), (*self.registers, self.pc, self.psw), strict=True)
        return [
            *(f"deposit {at:o} {word:o}" for at, word in self._written.items()),
            *(f"deposit {name} {new:o}" for (name, old), new in now if new != old),
        ]


def _words(values: Mapping[str, int]) -> dict[int, int]:
    return {int(name, 8): value for name, value in values.items() if name.isdigit()}
