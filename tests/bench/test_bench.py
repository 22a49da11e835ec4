"""The benchmark's own arithmetic and bookkeeping. No test here judges a speed."""

import random
import re
from collections import Counter

import pytest

from chacha11.bench import hardware, mlkem, paper, profile
from chacha11.bench.figures import Figures
from chacha11.bench.markdown import rewritten
from chacha11.bench.rows import ROWS
from chacha11.bench.targets import Target, targets
from chacha11.bench.workloads import AIDED, AIDS, FORMS, Cost
from chacha11.errors import Error
from chacha11.hardware.device import Usage
from chacha11.hardware.synthesis import Result
from chacha11.sim.instruction import parse, step
from chacha11.sim.record import registers
from chacha11.sim.simh import Console
from support.leaks import needs_history


@pytest.mark.parametrize("places", paper.ROTATIONS)
def test_the_rotations_that_are_priced_do_rotate(tmp_path, places):
    with Console(tmp_path, ["set cpu 11/40"]) as console:
        for way in paper.ROTATIONS[places]:
            address = 0o1000
            for text in way.code.split("; "):
                console.command(f"deposit -m {address:o} {text}")
                address += 4 if "#" in text else 2
            for word in [0x80000001, *(random.Random(n).getrandbits(32) for n in range(8))]:
                for name, value in ("r0", word >> 16), ("r1", word & 0xFFFF), ("pc", 0o1000):
                    console.command(f"deposit {name} {value:o}")
                console.command(f"step {way.code.count(';') + 1}")
                after = registers(console)
                expected = (word << places | word >> 32 - places) & 0xFFFFFFFF
                assert after[way.high] << 16 | after[way.low] == expected, way.code


def test_the_lower_bound():
    quarter = 4 * 3 * 0.99 + 4 * 2 * 0.99 + (4 + 1) * 2 * 1.25 + 2 * 4 * 0.99
    half_word = (0.78 + 1.60 - 0.99) + (0.78 + 1.76 - 0.99)
    output = 16 * (3 * 0.99 + 2 * 0.99 + 2 * half_word)
    block = 19 * (4 * quarter + 26 * half_word) + output
    assert sum(count * each for _, count, each in paper.floor()) == pytest.approx(block)


@pytest.mark.parametrize(
    ("figure", "verdict"),
    [(122, "both met"), (132, "must met, aim missed"), (132.01, "MISSED")],
)
def test_verdicts(figure, verdict):
    target = Target("a rate", "µs/byte", figure, 132, 122)
    assert (target.verdict, target.missed) == (verdict, verdict == "MISSED")


class Uniform:
    """Stands for a benchmark's figures: the same answer to every question."""

    def __init__(self, answer):
        self.answer = answer

    def __getattr__(self, _):
        return lambda *_: self.answer


@pytest.mark.parametrize(("figure", "regressed"), [(0, False), (1e15, True)])
def test_every_row_has_limits_that_can_be_missed(figure, regressed):
    timed = [target for target in targets(Uniform(figure)) if target.unit in ROWS]
    assert len(timed) == 4 * sum(map(len, ROWS.values())) + 2 * len(FORMS)
    assert {target.missed for target in timed} == {regressed}


def test_the_hardware_costs_its_own_time_and_the_programs():
    """A made-up program of one 0.99 µs instruction for each byte, and hardware of 0.25 µs."""
    add = 0, step(parse("add r0,r1"))

    def cost(job):
        aided = job.work in AIDED
        usage = Usage(2 * job.length, 100 + job.length / 4) if aided else Usage()
        count = job.length * (1 if aided else 10) + 1000
        return Cost({"main": Counter({add: count})}, Counter(), 0, 0, 0, 0, 0, usage)

    figures = Figures({job: cost(job) for job in hardware.jobs()}, {})
    areas = dict.fromkeys(AIDS, Result(1000, 100, 2, 19.5))
    made = hardware.tables(figures, areas)
    assert re.search(
        r"the board +\| +1.24 \| +1.24 \| +1.24 \| +8.0 \| +1,000 ", made["speed and area"]
    )
    assert re.search(r"sealing, the board +\| +1.2 \| +1.4 \| .* 82.4 \|", made["lengths"])
    assert re.search(r"the board +\| +1.00 \| +0.99 \| +2.00 \| +0.25 \| +0.00 ", made["parts"])
    missed = [target.name for target in hardware.targets(figures, areas) if target.missed]
    assert missed == ["the board's clock"]


@needs_history
@pytest.mark.slow
def test_ml_kem_is_measured_and_its_limits_can_be_missed(programs):
    works = mlkem.measure(programs)
    permutation = works["one Keccak permutation, ms"].steps.total()
    for name, count in ("making a key, s", 43), ("encapsulating, s", 44), ("decapsulating, s", 53):
        assert works[name].routines["keccak_permute"].total() == count * permutation
    slower = {name: work._replace(unit=work.unit / 1e6) for name, work in works.items()}
    assert [target.missed for target in mlkem.targets(slower)] == [True] * 5


def test_rewriting_changes_only_the_tables_given():
    page = "a\n<!-- table: x -->\n{}<!-- end -->\nb\n<!-- table: y -->\nkept\n<!-- end -->\n"
    assert rewritten(page.format("old\n"), {"x": r"| \1 |"}) == page.format("\n| \\1 |\n\n")
    with pytest.raises(Error, match="no place"):
        rewritten(page, {"z": ""})


@needs_history
def test_the_profile_charges_each_routine_its_own_instructions(programs, tmp_path, capsys):
    (tmp_path / "in").write_bytes(b"\2\0" + bytes(32))
    options = ["--programs", str(programs), "--stdin", str(tmp_path / "in"), "--per", "32"]
    assert profile.main([*options, "--list", "by_address", "--", "t-leaky"]) == 0
    lines = [line.split() for line in capsys.readouterr().out.splitlines()]
    time, _, count, _ = next(line for line in lines if line[-1] == "by_address")
    asl, tst, rts = 0.99, 1.46 + 1.77, 2.42
    assert (float(time), int(count)) == (pytest.approx(asl + tst + rts), 3 * 32)
    assert [float(line[1]) for line in lines[-3:]] == pytest.approx([asl, tst, rts])
