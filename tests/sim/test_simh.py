"""The simulator's console, and 2.11BSD at it."""

import random
import subprocess
import sys
from pathlib import Path

import pytest

from chacha11.host.paths import TREE
from chacha11.media.archive import Member
from chacha11.sim.simh import (
    SIM_PROMPT,
    Console,
    SimulatorError,
    examined,
    find_simulator,
    install_line,
)
from chacha11.systems.bsd211.dialogue import CommandError
from support.checkout import alive, eventually, state

LOOP = "deposit 1000 777"


def test_a_missing_simulator_names_the_install_line(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    for named in "", "/no/such/pdp11":
        monkeypatch.setenv("SIMH", named)
        with pytest.raises(SimulatorError, match=f"{named}.*{install_line()}"):
            find_simulator()


def test_another_simulator_can_be_named(monkeypatch, tmp_path):
    other = tmp_path / "my pdp11"
    other.write_text(f'#!/bin/sh\necho mine >started\nexec "{find_simulator()}"\n')
    other.chmod(0o755)
    monkeypatch.setenv("SIMH", str(other))
    with Console(tmp_path):
        assert (tmp_path / "started").exists()


def test_a_time_out_shows_the_last_lines_and_ends_the_simulator(tmp_path):
    with (
        pytest.raises(SimulatorError, match=r"(?s)never.*within 0.1 s.*000777"),
        Console(tmp_path, [LOOP, "examine 1000"]) as console,
    ):
        console.start("go 1000")
        console.expect(b"never", timeout=0.1)
    assert not alive(console.child.pid)


def test_a_machine_that_halts_as_it_is_interrupted_leaves_the_simulator_alive(tmp_path):
    halt_at_a_key = [0o105737, 0o177560, 0o100375, 0]
    program = [f"deposit {0o1000 + 2 * n:o} {word:o}" for n, word in enumerate(halt_at_a_key)]
    with Console(tmp_path, program) as console:
        console.start("go 1000")
        is_running = console.is_running

        def stale_answer():
            answer = is_running()
            console.send("\n")
            eventually(lambda: not is_running() or state(console.child.pid) == "T")  # or held
            return answer

        console.is_running = stale_answer
        console.interrupt()
        console.expect(SIM_PROMPT)
        assert console.examine("1000") == halt_at_a_key[0]


@pytest.mark.parametrize("keys", [b"\x04", b"deposit 1002 1\r"])
def test_keys_that_are_on_their_way_at_a_stop_are_not_taken_for_commands(tmp_path, keys):
    with Console(tmp_path, [LOOP, "deposit pc 1000"]) as console:
        for _ in range(500):
            console.start()
            console.send(keys)
            console.interrupt()
            console.expect(SIM_PROMPT)
            assert console.command("examine 1002").split() == ["1002:", "000000"]


def test_the_simulator_dies_with_a_killed_parent(tmp_path):
    script = f"""
import signal, sys
from chacha11.sim.simh import Console
signal.signal(signal.SIGHUP, signal.SIG_IGN)
console = Console({str(tmp_path)!r}, [{LOOP!r}])
console.start("go 1000")
print(console.child.pid, flush=True)
sys.stdin.read()
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], cwd=TREE / "scripts", **pipes) as parent:
        pid = int(parent.stdout.readline())
        assert alive(pid)
        parent.kill()
    eventually(lambda: not alive(pid))


@pytest.mark.requires("Linux's /proc")
def test_2_11bsd_opens_no_socket(bsd):
    opened = [str(fd.readlink()) for fd in Path(f"/proc/{bsd.console.child.pid}/fd").iterdir()]
    assert any("scratch.dsk" in name for name in opened)
    assert [name for name in opened if name.startswith("socket:")] == []


@pytest.mark.parametrize("size", [0, 1, 10239, 10240, 100_001])
def test_files_cross_by_tape_unchanged(bsd, size):
    content = random.Random(size).randbytes(size)
    bsd.put([Member("a b/c", content)], "/mnt/crossing")
    assert bsd.get("a b", directory="/mnt/crossing") == {"a b/c": content}


def test_a_script_leaves_its_results(bsd):
    result = bsd.sh("cat - old >new; rm old; echo out; echo err >&2; exit 7", b"1", {"old": b"2"})
    assert (result.status, result.stdout, result.stderr) == (7, b"out\n", "err\n")
    assert result.files == {"new": b"12"}


def test_a_failed_or_hung_command_spoils_nothing(bsd):
    with pytest.raises(CommandError, match="No such file"):
        bsd.shell("cat /absent")
    with pytest.raises(SimulatorError, match="within"):
        bsd.sh("while :; do :; done", timeout=0.3)
    assert bsd.shell("echo well") == "well\n"


def test_a_run_of_words_that_simh_4_has_folded_is_read_in_full():
    shown = "1004:\t000005\r\n1006:\t000400\r\n1010: thru 1014: same as above.\r\n1016:\t000002\r\n"
    assert examined(shown) == b"\5\0" + b"\0\1" * 4 + b"\2\0"
