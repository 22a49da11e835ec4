"""The jobs that the benchmark times, and what each costs on the pack."""

import random
import struct
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from chacha11.bench.profile import by_routine
from chacha11.build import products
from chacha11.errors import Error
from chacha11.sim.trace import Tally
from chacha11.systems.pack.machine import PackMachine
from chacha11.systems.pack.watch import Command, watch

_KEY = bytes(range(32))

# The arguments of each filter, less the key.  Plain "chacha" has the fast core.
FILTERS = {
    "ChaCha20": f"chacha -n {24 * '0'}",
    "ChaCha12": f"chacha -n {24 * '0'} -r 12",
    "ChaCha8": f"chacha -n {24 * '0'} -r 8",
    "ChaCha20, small core": f"chacha-small -n {24 * '0'}",
    "sealing": "chacha",
    "opening": "chacha -d",
}


@dataclass(frozen=True)
class Job:
    """`work` is one of FILTERS, "Poly1305" or "X25519"."""

    work: str
    build: str
    length: int = 0

    def command(self, programs: Path | None = None) -> Command:
        """`programs` seal the message that is to be opened."""
        message = random.Random(0).randbytes(self.length)
        if self.work == "Poly1305":
            return Command(["t-poly1305"], _KEY + struct.pack("<H", self.length) + message)
        if self.work == "X25519":
            return Command(["t-x25519"], struct.pack("<H", 1) + _KEY + _KEY[::-1])
        files = {"key": _KEY.hex().encode() + b"\n"}
        if self.work == "opening":
            machine = PackMachine("11/40", self.build, programs or products.programs())
            message = machine.run(["chacha", "-k", "key"], message, files).stdout
        argv = [*FILTERS[self.work].split(), "-k", "key"]
        return Command(argv, message, files)


@dataclass(frozen=True)
class Cost:
    """What is kept of a run.  Sizes are in bytes."""

    routines: dict[str, Tally]
    system: Tally
    text: int
    data: int
    bss: int
    stack: int

    @property
    def user(self) -> Tally:
        return sum(self.routines.values(), Counter())


def measure(programs: Path, job: Job) -> Cost:
    """Run a job, which must succeed."""
    run = watch(programs, job.build, job.command(programs))
    if run.result.status or (job.work in FILTERS and len(run.result.stdout) < job.length):
        raise Error(f"{job.work} failed in the {job.build} build: status {run.result.status}")
    program = run.program
    sizes = len(program.text), len(program.data), program.bss, run.stack()
    return Cost(by_routine(program, run.user.tally()), run.system.tally(), *sizes)
