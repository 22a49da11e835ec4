"""Reads and writes that move less than was asked: SIMH cuts the count at every call."""

import random

import pytest

from chacha11.sim.simh import SIM_PROMPT
from chacha11.systems.pack import watch
from support.sealing import KEY_FILE, TEXT, armor, noise, output, seal, unarmor, unseal

PLAIN = noise(TEXT + 100)


def run_short(programs, arguments, stdin):
    rng, cut = random.Random(arguments), set()
    program = watch.load(programs, "1120", "chacha")
    calls = {program.address(name) + 4: name for name in ("bsd_read", "bsd_write")}  # the traps
    command = watch.Command(["chacha", *arguments.split()], stdin, {"key": KEY_FILE})
    with watch.started(programs, "1120", command) as job:
        for address in calls:
            job.console.command(f"break {address:o}")
        while True:
            job.console.send("cont\n")
            job.console.expect(SIM_PROMPT)
            if (call := calls.get(job.console.examine("pc"))) is None:
                break
            if (count := job.console.examine("r2")) > 1:
                third_argument = job.console.examine("sp") + 6
                job.console.command(f"deposit {third_argument:o} {rng.randrange(1, count):o}")
                cut.add(call)
        assert cut == set(calls.values())
        return output(watch.finish(job))


@pytest.mark.parametrize(("flags", "undo"), [("", bytes), ("-a", unarmor)], ids=["binary", "armor"])
def test_sealing(programs, flags, undo):
    assert unseal(undo(run_short(programs, f"-k key {flags}", PLAIN))) == PLAIN


@pytest.mark.parametrize("form", [bytes, armor], ids=["binary", "armor"])
def test_opening(programs, form):
    assert run_short(programs, "-d -k key", form(seal(PLAIN))) == PLAIN
