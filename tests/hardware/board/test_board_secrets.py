"""Secrets do not stay in the board, come out of it, or change its timing."""

import re

import pytest
from boardrig import (
    CHACHA,
    CLAMP,
    CLEARED,
    CONTEXT,
    CPCS,
    DATA,
    ERASE,
    ERROR,
    HERE,
    POLY0,
    POLY1,
    READY,
    REGISTERS,
    Job,
    P,
    Probed,
    chacha_context,
    poly_context,
)

from chacha11.hardware.tools import VERILOG

pytestmark = pytest.mark.requires("iverilog")

# The registers of these modules that hold only the progress of the work, or the rounds.
PUBLIC = {
    "chacha": {"double_rounds"},
    "chacha.rounds": {"reading", "writing", "tick", "step", "x_home", "z_home"},
    "poly1305": {"state", "place", "part"},
    "master": {"a_out", "c_out", "msyn_out", "state", "timer", "ssyn_was", "unanswered", "damaged"},
}


def assert_erased(events):
    """When READY came, the board held no secret and no part of the bus."""
    ((_, *secrets),) = events["ready"]
    assert not any(secrets)
    assert events["held"][0][1] == 0


@pytest.mark.parametrize("instance", PUBLIC)
def test_the_probe_sees_every_register_that_may_be_secret(instance):
    source = (VERILOG / "board" / f"cp11_{instance.split('.')[-1]}.v").read_text()
    source = re.sub(r"(?s)//.*?\n|function.*?endfunction|\[.*?\]", "\n", source)
    lists = re.findall(r"\breg\s+([^;\n]*)", source)
    declared = {name for names in lists for name in re.findall(r"(?:^|,)\s*([a-z]\w*)", names)}
    probed = set(re.findall(rf"BOARD\.{instance}\.(\w+)\b(?!\.)", (HERE / "probe.v").read_text()))
    assert declared == probed | PUBLIC[instance]


@pytest.mark.parametrize("function", [CHACHA, POLY0, POLY1])
def test_an_operation_erases_what_it_held(function):
    with Probed() as rig:
        assert Job(function).is_done_by(rig)
        events = rig.events()
    assert sum(map(bool, events["erasing"][0][1:])) >= 4
    assert_erased(events)


@pytest.mark.parametrize(
    ("function", "trouble"),
    [(CHACHA, "rounds"), (CHACHA, "absent"), (CHACHA, "parity"), (POLY1, "absent")],
)
def test_so_does_one_that_fails(function, trouble):
    job = Job(function)
    with Probed(*[f"parity={DATA + 20:o}"] * (trouble == "parity")) as rig:
        if trouble == "rounds":
            job.context = job.context[:-2] + bytes(2)
        if trouble == "absent":
            rig.core.end = DATA + 20
        job.start(rig)
        assert rig.read(CPCS) & ERROR
        assert_erased(rig.events())


def interrupt(rig, job, moment, how):
    """What it leaves is a beginning of the work, with nothing astray."""
    job.start(rig)
    rig.wait(moment)
    rig.events()
    if how == "ERASE":
        assert rig.write(CPCS, ERASE)
    else:
        rig.init(1_000)
    assert rig.registers() == CLEARED
    events = rig.events()
    assert_erased({kind: events[kind][-1:] for kind in ("ready", "held")})
    for found, before, after in zip(
        job.found(rig), (job.context, job.data), job.after, strict=True
    ):
        assert found in {after[:n] + before[n:] for n in range(0, len(after) + 1, 2)}


@pytest.mark.parametrize("how", ["ERASE", "INIT"])
@pytest.mark.parametrize("neighbours", ["", "above=5003 below=3001"])
@pytest.mark.parametrize(("function", "length"), [(CHACHA, 120_000), (POLY1, 55_000)])
def test_an_operation_is_abandoned_at_any_moment(function, length, neighbours, how):
    """From the first request to after the end; and clock by clock through a grant and a word."""
    moments = [*range(0, 2_000, 50), *range(2_000, length, length // 31 + 1)]
    with Probed(*neighbours.split()) as rig:
        for moment in moments:
            interrupt(rig, Job(function, seed=moment, blocks=1), moment, how)
        assert rig.works()


@pytest.mark.parametrize(("function", "first"), [(CHACHA, 60_000), (POLY1, 46_000)])
def test_init_at_every_clock_of_a_word_that_is_written(function, first):
    with Probed() as rig:
        for moment in range(first, first + 3_000, 50):
            interrupt(rig, Job(function, seed=moment, blocks=1), moment, "INIT")
        assert rig.works()


def test_init_erases_within_the_five_microseconds_that_power_lasts():
    with Probed() as rig:
        for moment in range(55_000, 57_000, 150):
            Job(CHACHA).start(rig)
            rig.wait(moment)
            rig.events()
            before = rig.usage.microseconds
            rig.init(100)
            assert rig.usage.microseconds - before - moment / 1000 < 5
            assert_erased(rig.events())


def test_erase_withdraws_a_request_that_is_never_granted():
    with Probed("grant=1000000") as rig:
        Job(CHACHA).start(rig)
        rig.wait(5_000)
        rig.write(CPCS, ERASE)
        assert rig.registers() == CLEARED
        assert_erased(rig.events())


SECRETS = {
    CHACHA: [
        (chacha_context(bytes(32), bytes(16)), bytes(128)),
        (chacha_context(b"\xff" * 32, b"\xff" * 16), b"\xff" * 128),
        (Job(CHACHA).context, Job(CHACHA).data),
    ],
    POLY1: [
        (poly_context(0, 0), bytes(32)),
        (poly_context(CLAMP, 2**131 - 1), b"\xff" * 32),
        (poly_context(1, P - 2**129), bytes(32)),  # the sum is p
        (Job(POLY1).context, Job(POLY1).data),
    ],
}


@pytest.mark.parametrize("function", SECRETS)
@pytest.mark.parametrize("neighbours", ["", "above=5003 below=3001"])
def test_the_bus_and_the_registers_are_alike_whatever_the_secrets(function, neighbours):
    """The processor reads all five, again and again, while the board works."""
    seen = []
    for context, data in SECRETS[function]:
        with Probed(*neighbours.split()) as rig:
            rig.start(function, context, data)
            reads = []
            while not reads or not reads[-1][0] & READY:
                reads.append([rig.read_now(register) for register in REGISTERS])
            events = rig.events()
            seen.append((reads, events["pins"], events["ready"][0][0], rig.usage))
    assert len(seen[0][0]) > 3
    assert all(other == seen[0] for other in seen)


@pytest.mark.parametrize("function", SECRETS)
def test_only_results_reach_the_data_lines(function):
    job = Job(function)
    with Probed() as rig:
        job.start(rig)
        rig.wait(250_000)
        driven = [word for _, word in rig.events()["data"] if word]
        assert job.found(rig) == job.after
        results = rig.core.read(DATA, 64) if function == CHACHA else rig.core.read(CONTEXT + 16, 9)
    assert driven == [word for word in results if word]
