"""How the units bear a slow processor and a cancelled instruction, and what they keep."""

from pathlib import Path
from typing import NamedTuple

import pytest

from chacha11.hardware.icarus import Simulation

pytestmark = pytest.mark.requires("iverilog")

PAIRS, QUARTER = 1, 2
MICROSTEPS = {PAIRS: 4 + 2, QUARTER: 1 + 16 + 4 + 16}
BEFORE_WRITING = {PAIRS: 4, QUARTER: 1 + 16 + 4}
NEVER = -1


class Run(NamedTuple):
    microsteps: int
    held: int
    kept: int
    written: int


@pytest.fixture(scope="module")
def runs():
    """By unit, whether the processor dawdled, and the microstep at which it cancelled."""
    with Simulation([Path(__file__).with_name("isa_protocol_bench.v")]) as bench:
        lines = [[*map(int, line.split())] for line in bench.rest().splitlines()]
    found = {tuple(line[:3]): Run(*line[3:]) for line in lines}
    assert found.keys() == {
        (unit, dawdling, at)
        for unit, count in MICROSTEPS.items()
        for dawdling in (False, True)
        for at in range(NEVER, count)
    }
    return found


def test_a_unit_waits_for_the_processor(runs):
    for unit, count in MICROSTEPS.items():
        assert runs[unit, False, NEVER].microsteps == count
        assert runs[unit, False, NEVER].written
    for unit, _, at in runs:
        assert runs[unit, True, at] == runs[unit, False, at]


def test_a_unit_keeps_nothing_however_an_instruction_ends(runs):
    for (_, _, at), run in runs.items():
        assert (run.held, run.kept) == (at != 0, False)


def test_a_cancelled_instruction_stops_at_once_and_writes_nothing_until_all_is_read(runs):
    for (unit, _, at), run in runs.items():
        if at != NEVER:
            assert run.microsteps == at
            assert at > BEFORE_WRITING[unit] or not run.written
