"""Check one build of the cipher against the RFC's vectors, and time it."""

import random
from dataclasses import dataclass, field
from pathlib import Path

from chacha11.bench.figures import SHORT
from chacha11.bench.measure import diagnosis, rfc8439, rig
from chacha11.bench.measure.rfc8439 import Case
from chacha11.bench.measure.rig import FaultError
from chacha11.bench.timing import MODELS, UntimedError, microseconds
from chacha11.sim.trace import HistoryFormatError, difference

# The benchmark's job. Every buffer costs chacha the same, so one less none is the manual's rate.
_FULL, _EMPTY = (
    Case(f"a message of {size:,} bytes", bytes(range(32)), bytes(12), 0, text)
    for size in (SHORT, 0)
    for text in [random.Random(0).randbytes(size)]
)
_MOST_TRACED = 4_000_000  # instructions: over twice the small core's


@dataclass
class Outcome:
    rate: float | None = None  # in µs/byte
    untimed: str = ""  # why there is none
    wrong: str = ""  # the first case that fails
    why: list[str] = field(default_factory=list)


def trial(programs: Path, build: str, thorough: bool) -> Outcome:
    """Unless it is thorough, only the message that is timed is checked."""
    failure = diagnosis.first_failure(programs, build, [*rfc8439.cases() * thorough, _FULL])
    outcome = Outcome(wrong=failure[0].name if failure else "")
    try:
        if failure and thorough:
            outcome.why = diagnosis.explain(programs, build, *failure)
        if not (failure and isinstance(failure[1], FaultError)):
            outcome.rate = _rate(programs, build)
    except FaultError as fault:
        outcome.untimed = f"it {fault}"
    except (UntimedError, HistoryFormatError) as error:
        outcome.untimed = str(error)
    return outcome


def _rate(programs: Path, build: str) -> float:
    tallies = []
    with rig.booted(programs, build, _FULL, _EMPTY) as machine:
        if len(machine.run(_FULL)) != SHORT:  # first with no trace, which is slow if it loops
            raise FaultError("does not encrypt the whole message")
        for case in _FULL, _EMPTY:
            machine.run(case, _MOST_TRACED)
            if not machine.is_traced_whole:
                raise FaultError(f"takes over {_MOST_TRACED // SHORT} instructions a byte")
            tallies.append(machine.trace().tally())
    return microseconds(difference(*tallies), MODELS[rig.CPUS[build]]) / SHORT
