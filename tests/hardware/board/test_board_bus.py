"""The board among slow, absent and competing devices. The protocol checker watches throughout."""

from itertools import pairwise

import pytest
from boardrig import (
    CHACHA,
    CONTEXT,
    CPBA,
    CPBC,
    CPCS,
    DATA,
    ERROR,
    NXM,
    PAR,
    POLY1,
    READY,
    STATUS,
    Job,
    Probed,
    Rig,
)

pytestmark = pytest.mark.requires("iverilog")

DATI, DATIP, DATO = range(3)
BOARD, PROCESSOR = 1, 8  # in probe.v's masters
RK05 = 11_100  # nanoseconds a word


@pytest.mark.parametrize(
    "settings",
    [
        "cycle=1200 access=500",
        "cycle=4000 access=2513 accept=1777",
        "cycle=1 access=1 accept=1 linger=1 delay=1 grant=75",
        "linger=1333",
        "delay=7 skew=75",
        "delay=83 skew=-75",
        "delay=49 skew=75 access=402",  # SSYN comes just before a clock, and the data after it
        "delay=333",
        "grant=4321",
        "dawdle=5017",
    ],
)
def test_any_lawful_timing_will_do(settings):
    with Rig(*settings.split()) as rig:
        assert rig.works()


@pytest.mark.parametrize(("access", "status"), [(10_000, READY), (14_000, ERROR | NXM | READY)])
def test_how_long_memory_may_take(access, status):
    with Rig(f"access={access}") as rig:
        Job(POLY1, blocks=1).start(rig)
        assert rig.read(CPCS) & STATUS == status


def test_the_cycles_of_each_function():
    def words(at, count, *kinds):
        return [[at + 2 * n, kind] for n in range(count) for kind in kinds]

    expected = {
        CHACHA: words(CONTEXT, 33, DATI) + words(DATA, 64, DATIP, DATO),
        POLY1: words(CONTEXT, 17, DATI) + words(DATA, 16, DATI) + words(CONTEXT + 16, 9, DATO),
    }
    with Probed() as rig:
        for function, cycles in expected.items():
            assert Job(function).is_done_by(rig)
            assert [cycle[1:] for cycle in rig.events()["cycle"]] == cycles


@pytest.mark.parametrize("function", [CHACHA, POLY1])
@pytest.mark.parametrize("there", [0, 2, 16, 32])
def test_a_context_that_is_not_all_there(function, there):
    job = Job(function)
    with Rig() as rig:
        rig.core.end = DATA + there
        job.start(rig, DATA, CONTEXT)
        assert rig.read(CPCS) & STATUS == ERROR | NXM | READY
        assert rig.usage.bus_cycles == there // 2 + 1
        assert job.found(rig, DATA, CONTEXT) == (job.context, job.data)


@pytest.mark.parametrize(
    ("function", "there"), [(CHACHA, 0), (CHACHA, 64), (CHACHA, 126), (POLY1, 0), (POLY1, 30)]
)
def test_data_that_is_not_all_there(function, there):
    job = Job(function)
    with Rig() as rig:
        rig.core.end = DATA + there
        job.start(rig)
        assert rig.read(CPCS) & STATUS == ERROR | NXM | READY
        assert (rig.read(CPBA), rig.read(CPBC)) == (DATA + there, len(job.data) - there)
        assert job.found(rig) == (job.context, job.after[1][:there] + job.data[there:])
        rig.core.end = 2 * DATA
        assert rig.works()


@pytest.mark.parametrize("function", [CHACHA, POLY1])
def test_memory_that_reads_but_will_not_be_written(function):
    with Rig("accept=14000") as rig:
        Job(function).start(rig)
        assert rig.read(CPCS) & STATUS == ERROR | NXM | READY


def test_a_stuck_ssyn_times_out_and_frees_the_bus():
    with Probed("linger=60000") as rig:
        Job(CHACHA).start(rig)
        rig.wait(30_000)
        events = rig.events()
        assert len(events["cycle"]) == len(events["ready"]) == 1
        assert events["masters"][-1][1] == 0
        assert rig.read(CPCS) & STATUS == ERROR | NXM | READY


def test_it_does_not_answer_itself():
    with Rig() as rig:
        assert rig.run(CHACHA, Job(CHACHA).context, b"", CONTEXT, 0o764400, 64) & NXM
        assert rig.read(CPBC) == 64


@pytest.mark.parametrize(
    ("function", "address", "done"),
    [(CHACHA, CONTEXT + 20, 0), (CHACHA, DATA + 70, 70), (POLY1, DATA + 30, 0)],
)
def test_a_parity_error_ends_the_operation(function, address, done):
    job = Job(function)
    with Rig(f"parity={address:o}") as rig:
        job.start(rig)
        assert rig.read(CPCS) & STATUS == ERROR | PAR | READY
        assert job.found(rig) == (job.context, job.after[1][:done] + job.data[done:])
        assert job.is_done_by(rig, 0o20000, 0o30000)


def test_it_keeps_the_bus_for_16_words_and_then_lets_the_processor_in():
    with Probed() as rig:
        assert Job(CHACHA).is_done_by(rig)
        events = rig.events()
    spells = [(a, b) for (a, who), (b, _) in pairwise(events["masters"]) if who == BOARD]
    words = [sum(a < t < b and c != DATO for t, _, c in events["cycle"]) for a, b in spells]
    assert words == [16, 16, 1] + [16] * 4
    assert max(b - a for a, b in spells) < 30_000
    turns = [who for _, who in events["masters"] if who]
    assert (BOARD, BOARD) not in pairwise(turns)
    assert PROCESSOR in turns


@pytest.mark.parametrize("disk", ["above", "below"])
def test_an_rk05_is_never_kept_waiting(disk):
    with Probed(f"{disk}={RK05 - 2_000}") as rig:
        assert Job(CHACHA, blocks=6).is_done_by(rig)
        assert Job(POLY1, blocks=12).is_done_by(rig)
        waits = [wait for _, wait in rig.events()[disk]]
    assert len(waits) > 50
    assert max(waits) < 4_000


@pytest.mark.parametrize(
    "settings",
    [
        "above=701",
        "below=701",
        "above=2903 below=3301",
        "above=4099 below=1511 delay=3 grant=75",
        "above=5003 below=4001 delay=121 skew=-75",
    ],
)
def test_busy_neighbours_on_the_grant_chain(settings):
    with Probed(*settings.split()) as rig:
        assert rig.works()
        events = rig.events()
    assert all(who.bit_count() <= 1 for _, who in events["masters"])
    for disk in "above", "below":
        if disk in settings:
            assert len(events[disk]) > 40
            assert max(wait for _, wait in events[disk]) < RK05


def test_grants_pass_while_it_is_idle():
    with Probed("below=1000") as rig:
        rig.wait(50_000)
        events = rig.events()
    assert len(events["below"]) > 15
    assert not events["pins"]
