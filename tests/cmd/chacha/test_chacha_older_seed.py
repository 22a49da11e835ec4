"""The seed and its lock, under systems that have no flock."""

import re

import pytest

from chacha11.systems.research.edition import HOME
from support.older import FILES, GUEST, PLAIN, SEEDED, left
from support.sealing import SEED, SEED_NAME, header_of, noise, output, refuses, unseal
from support.waiting import await_idle, hurried

LOCK = ".chachalock"


def together(older, *lines):
    """Each reports to a file of its own: two writes at once to a shared one can leave a hole."""
    reports = [f"../report{number}" for number in range(len(lines))]
    errors = " 2>&1" * older.edition.bourne_shell
    jobs = (f"sh -c '{line}' >{to}{errors} &" for line, to in zip(lines, reports, strict=True))
    return "\n".join([*jobs, "wait", f"cat {' '.join(reports)}"])


def test_several_processes_on_one_seed(older):
    keys, pipes = [f"k{n}" for n in range(3)], [f"s{n}" for n in range(2)]
    lines = [f"t-status chacha -g {name}" for name in keys]
    lines += [f"cat plain | t-status chacha -k key >{name}" for name in pipes]
    result = older.sh(together(older, *lines), files=SEEDED)
    assert result.statuses == [0] * 5
    assert len({result.files[name] for name in keys}) == 3
    assert len({header_of(result.files[name]) for name in pipes}) == 2
    assert {unseal(result.files[name]) for name in pipes} == {PLAIN}
    assert result.files.keys() == {*SEEDED, *keys, *pipes}
    assert len(result.files[SEED_NAME]) == len(SEED) and result.files[SEED_NAME] != SEED


def test_of_several_that_make_one_key_one_succeeds(older):
    result = older.sh(together(older, *["t-status chacha -g new"] * 4), files=SEEDED)
    assert sorted(result.statuses) == [0, 2, 2, 2]
    assert len(result.files["new"]) == 79 and result.files.keys() == {*SEEDED, "new"}


def test_several_that_make_the_seed(older):
    result = older.sh(together(older, *["t-status chacha -s <plain"] * 3), files=FILES)
    assert result.statuses == [0] * 3
    assert len(result.files.pop(SEED_NAME)) == len(SEED) and result.files == FILES


def test_the_lock_is_waited_for(older):
    unix = older.mount(older.volume(SEEDED | {"later": noise(32)}))
    unix.quietly(f"ln {SEED_NAME} {LOCK}")
    unix.shell("t-status chacha -g new & echo started")
    with unix.running() as console:
        await_idle(console)
    shown = unix.shell(f"cp {SEED_NAME} meanwhile; cp later {SEED_NAME}; rm {LOCK}; wait")
    files = left(older)
    assert re.search(r"ended 0+\s", shown) and files["meanwhile"] == SEED
    assert files[SEED_NAME] not in (SEED, noise(32)) and LOCK not in files


@pytest.mark.parametrize("age", [60, -20_000])
def test_a_stale_lock_shuts_nobody_out(older, age):
    """Its date is past, or to come."""
    disk = older.volume(SEEDED | {LOCK: SEED})
    disk.find(f"{HOME}/job/{LOCK}").mtime -= age
    result = older.sh("t-status chacha -g new", files=disk)
    assert output(result) == b"" and result.files.keys() == {*SEEDED, "new"}
    assert result.files[SEED_NAME] != SEED


def test_nor_does_one_that_must_first_grow_old(older):
    """It is a link to the seed, as a kill leaves it. Under 2.9BSD a failed link dates it anew."""
    result = hurried(older, f"ln {SEED_NAME} {LOCK}; t-status chacha -g new", SEEDED)
    assert output(result) == b"" and result.files.keys() == {*SEEDED, "new"}
    assert result.files[SEED_NAME] != SEED


def test_another_users_seed_is_refused(older):
    """Whoever can write in the directory could have put it there."""
    disk = older.volume(SEEDED)
    disk.find(f"{HOME}/job/{SEED_NAME}").uid = GUEST
    result = older.sh("t-status chacha -g new", files=disk)
    refuses(result, 3, f"{SEED_NAME}: permission denied")
    assert result.files == SEEDED
