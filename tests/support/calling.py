"""Calls single routines of a test driver of the eis build, on the bare machine."""

import re
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from chacha11.host.paths import SRC
from chacha11.sim.record import memory
from chacha11.systems.pack.watch import Command, load, started

# Memory that no driver uses: the routines' operands, and above them their stack.
OPERANDS, STACK, TOP = 0o60000, 0o100000, 0o120000
PAINT = b"\xa5"
KEPT = [0o2222, 0o3333, 0o4444, 0o5555]


def defined(name):
    """A decimal constant of defs.s."""
    return int(re.search(rf"(?m)^{name} = (\d+)\.", (SRC / "defs.s").read_text())[1])


@dataclass
class Effect:
    """All that a call leaves: r0, r1 and the flags, and memory up to TOP."""

    registers: list[int]
    memory: bytes

    def at(self, address, size):
        return self.memory[address : address + size]

    @property
    def stack(self):
        """The bytes of it that were written."""
        return len(self.memory[STACK:].lstrip(PAINT))


class Caller:
    def __init__(self, console, program):
        self.console, self.program = console, program
        self.lines = []
        assert len(program.text + program.data) + program.bss < OPERANDS
        assert console.examine("sp") > TOP

    def put(self, address, data):
        """It is there by the next call."""
        self.lines += (f"deposit -b {at:o} {byte:o}" for at, byte in enumerate(data, address))

    def _do(self, *lines):
        Path(self.console.child.cwd, "call").write_text("\n".join([*self.lines, *lines, ""]))
        self.lines = []
        return self.console.command("do call")

    def call(self, name, *arguments):
        """Gives r0, r1 and the flags. The routine must keep r2-r5 and sp. Nothing interrupts it."""
        given = [*arguments, *[0, 0, *KEPT][len(arguments) :]]
        back = self.program.address("sys_exit")  # which has a breakpoint
        places = {f"r{number}": value for number, value in enumerate(given)}
        places |= {f"{TOP - 2:o}": back, "sp": TOP - 2, "psw": 0o340}
        places["pc"] = self.program.address(name)
        deposits = (f"deposit {place} {value:o}" for place, value in places.items())
        shown = self._do(*deposits, "cont", "examine r0,r1,psw,r2,r3,r4,r5,sp,pc")
        found = [int(value, 8) for value in re.findall(r"(?m)^\w+:\s+([0-7]+)", shown)]
        assert found[3:] == [*given[2:], TOP, back], name
        return found[:3]

    def carry(self, name, *arguments):
        return self.call(name, *arguments)[2] & 1

    def effect(self, name, *arguments, writes=()):
        """The routine may change only its stack, and `writes`: pairs of an address and a size."""
        self._do(f"deposit -b {STACK:o}-{TOP - 1:o} {PAINT[0]:o}")
        before = np.frombuffer(memory(self.console, STACK), np.uint8)
        effect = Effect(self.call(name, *arguments), memory(self.console, TOP))
        changed = before != np.frombuffer(effect.memory[:STACK], np.uint8)
        for address, size in writes:
            changed[address : address + size] = False
        assert not np.flatnonzero(changed).tolist(), name
        return effect


@contextmanager
def calling(programs, driver):
    with started(programs, "eis", Command([driver])) as job:
        yield Caller(job.console, load(programs, "eis", driver))
