"""The state of a Unix's console, read from the kernel while the simulator is at `sim>`."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from chacha11.sim.keyboard import Status
from chacha11.sim.simh import Console, unfolded

RAW, CBREAK = 0o40, 0o2

_SELECTOR = 20  # the offset of 2.11BSD's t_rsel


@dataclass(frozen=True)
class UnixTty:
    tty: int  # the address of its struct, which begins with the two input queues
    flags: int  # the offset of its modes
    raw: int  # those in which nothing is edited
    sleepers: range  # addresses in the process table, among them what each process waits for
    select: Sequence[int] = ()  # what a process waits for in select

    def status(self, console: Console, idle: bool) -> Status:
        head = console.memory(self.tty, self.flags + 2)
        raw_queue, edited, selector, modes = (
            int.from_bytes(head[at : at + 2], "little") for at in (0, 6, _SELECTOR, self.flags)
        )
        events = self.tty, *(self.select if selector else ())  # sleep(3) waits in select too
        reading = any(self._has_sleeper(console, event) for event in events)
        return Status(idle, reading, raw_queue + edited, bool(modes & self.raw))

    def _has_sleeper(self, console: Console, event: int) -> bool:
        found = console.command(f"examine =={event:o} {self.sleepers[0]:o}-{self.sleepers[-1]:o}")
        return any(int(at, 8) in self.sleepers for at in re.findall(r"([0-7]+):", unfolded(found)))


def extent(variables: Mapping[str, int], name: str) -> range:
    """Every word of a table, given the addresses of all the kernel's variables."""
    start = variables[name]
    return range(start, min(address for address in variables.values() if address > start), 2)


def process_table(variables: Mapping[str, int]) -> range:
    return extent(variables, "_proc")
