"""SHA-3 and ML-KEM-768, which only the eis build has, in their drivers on the pack."""

import random
import struct
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from chacha11.bench.figures import LONG, SHORT
from chacha11.bench.markdown import Row, table
from chacha11.bench.profile import by_routine, shares
from chacha11.bench.rows import MACHINES
from chacha11.bench.targets import Target
from chacha11.bench.timing import MODELS, microseconds
from chacha11.errors import Error
from chacha11.sim.trace import Tally, difference
from chacha11.systems.pack.watch import Command, watch

_BUILD = "eis"
_CPUS = {name: cpu for name, (build, cpu) in MACHINES.items() if build == _BUILD}
_PUBLIC = slice(1152, 2336)  # within a private key
_SECRET = 32
_SHA3_256 = 1  # as t-sha3 numbers it
_PROFILED = "encapsulating, s"

# On an 11/70.
_LIMITS = {
    "one Keccak permutation, ms": 21.8,
    "SHA3-256, µs/byte": 176.0,
    "making a key, s": 1.36,
    "encapsulating, s": 1.51,
    "decapsulating, s": 1.88,
}


class Work(NamedTuple):
    """The steps by routine, and what to divide their microseconds by."""

    routines: Mapping[str, Tally]
    unit: float = 1e6

    @property
    def steps(self) -> Tally:
        return sum(self.routines.values(), Counter())

    def figure(self, cpu: str) -> float:
        return microseconds(self.steps, MODELS[cpu]) / self.unit


def _run(programs: Path, driver: str, record: bytes) -> tuple[Work, bytes]:
    run = watch(programs, _BUILD, Command([driver], record))
    if run.result.status:
        raise Error(f"{driver} failed: status {run.result.status}")
    return Work(by_routine(run.program, run.user.tally())), run.result.stdout


def _hash(programs: Path, length: int) -> Work:
    piece = min(length, SHORT)
    record = struct.pack("<8H", _SHA3_256, max(1, length // SHORT), piece, 0, 0, _SECRET, 0, 0)
    return _run(programs, "t-sha3", record + bytes(piece))[0]


def measure(programs: Path) -> dict[str, Work]:
    """By the names in _LIMITS."""
    draw = random.Random(0).randbytes
    making, private = _run(programs, "t-mlkem", b"\0\0" + draw(64))
    sending, sent = _run(programs, "t-mlkem", b"\1\0" + private[_PUBLIC] + draw(_SECRET))
    receiving, received = _run(programs, "t-mlkem", b"\2\0" + private + sent[2:-_SECRET])
    if received != b"\0\0" + sent[-_SECRET:]:
        raise Error("ML-KEM's two secrets differ")
    empty, short, long = (_hash(programs, length) for length in (0, SHORT, LONG))
    permutation = Work({"keccak_permute": empty.routines["keccak_permute"]}, 1e3)
    rate = Work({"more": difference(long.steps, short.steps)}, LONG - SHORT)
    return dict(zip(_LIMITS, (permutation, rate, making, sending, receiving), strict=True))


def tables(works: Mapping[str, Work]) -> dict[str, str]:
    rows: list[Row] = [
        [name, *(f"{work.figure(cpu):.{1 + name.endswith(', s')}f}" for cpu in _CPUS.values())]
        for name, work in works.items()
    ]
    profile = shares(works[_PROFILED].routines, MODELS["11/70"])
    return {
        "post-quantum": table(["", *_CPUS], rows),
        "post-quantum profile": table(["encapsulating, on an 11/70", "ms", "%"], profile),
    }


def targets(works: Mapping[str, Work]) -> list[Target]:
    return [
        Target(f"{name}, on an 11/70", unit, works[row].figure("11/70"), limit)
        for row, limit in _LIMITS.items()
        for name, unit in [row.split(", ")]
    ]
