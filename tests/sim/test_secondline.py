"""The second DL11, and the network that keeps its port private."""

import os
import random
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from chacha11.host.paths import TREE
from chacha11.sim.secondline import FAST_RATE, TRUE_RATE, WiredConsole
from chacha11.sim.simh import SimulatorError
from chacha11.systems.research.machine import Sandbox
from support.older import only

pytestmark = pytest.mark.requires("user namespaces")

# tstb @#rcsr; bpl .-4; tstb @#xcsr; bpl .-4; movb @#rbuf,@#xbuf; br back
ECHO = [0o105737, 0o176500, 0o100375, 0o105737, 0o176504, 0o100375]
ECHO += [0o113737, 0o176502, 0o176506, 0o766]
# mov $1f,@#300; mov $1000,sp; mov $100,@#rcsr; spl 0; wait; br .-2; 1: movb @#rbuf,@#xbuf; rti
BY_INTERRUPT = [0o12737, 0o1026, 0o300, 0o12706, 0o1000, 0o12737, 0o100, 0o176500, 0o230, 1, 0o776]
BY_INTERRUPT += [0o113737, 0o176502, 0o176506, 2]
GREET = [0o112737, ord("!"), 0o176506, 0o777]


def running(folder, program, cpu="11/20", rate=FAST_RATE):
    words = [f"deposit {0o1000 + 2 * n:o} {word:o}" for n, word in enumerate(program)]
    console = WiredConsole(folder, [f"set cpu {cpu}", *words], rate=rate)
    console.line.settimeout(60)
    console.start("run 1000")
    return console


def echoed(console, data):
    console.line.sendall(data)
    with console.line.makefile("rb") as line:
        return line.read(len(data))


@pytest.mark.parametrize(("program", "cpu"), [(ECHO, "11/20"), (BY_INTERRUPT, "11/73")])
def test_every_byte_crosses_as_it_is(tmp_path, program, cpu):
    data = bytes(range(256)) + b"\r\n\r\0\xff\xff\xff\xf3\xff\xfb" + random.Random(1).randbytes(999)
    with running(tmp_path, program, cpu) as console:
        assert echoed(console, data) == data
    assert not list(tmp_path.iterdir())


def test_the_first_character_is_the_machine_s_own(tmp_path):
    with running(tmp_path, GREET) as console:
        assert console.line.recv(100) == b"!"


@pytest.mark.parametrize("rate", [TRUE_RATE, FAST_RATE])
def test_the_rate_is_the_clock_s_and_outlasts_a_reset(tmp_path, rate):
    with running(tmp_path, ECHO, rate=rate) as console:
        assert echoed(console, b"abc") == b"abc"
        console.stop()
        assert f"{rate}Hz" in console.command("show clk")


def test_the_line_ends_with_the_simulator(tmp_path):
    with running(tmp_path, ECHO) as console:
        console.stop()
        console.send("quit\n")
        while console.line.recv(100):
            pass
        assert console.child.wait() == 0


@only("29bsd")
def test_2_9bsd_finds_the_line(older, programs):
    with closing(Sandbox(older.edition, programs, "11/34", "1140", WiredConsole)) as sandbox:
        line = sandbox.unix.console.line
        line.settimeout(60)
        with sandbox.unix.running() as console, line.makefile("rb") as lines:
            console.send("(echo 3; head -1 >/dev/console) </dev/tty1 >/dev/tty1\r")
            assert lines.readline() == b"3\x8d\n"  # with even parity
            line.sendall(b"from afar\r")
            console.expect(b"from afar\r\n")


def listeners(pid):
    """The sockets, by inode, that listen in the network of a process."""
    rows = [row.split() for row in Path(f"/proc/{pid}/net/tcp").read_text().splitlines()[1:]]
    return {f"socket:[{row[9]}]" for row in rows if row[3] == "0A"}


def test_no_port_is_open_outside(tmp_path):
    with running(tmp_path, ECHO) as one, running(tmp_path, ECHO) as other:
        for console in one, other:
            pid = console.child.pid
            opened = {str(fd.readlink()) for fd in Path(f"/proc/{pid}/fd").iterdir()}
            assert len(opened & listeners(pid)) == 1
            assert not opened & listeners(os.getpid())
        assert (echoed(one, b"1"), echoed(other, b"2")) == (b"1", b"2")


def without_privilege(folder, limit):
    """Try a line with no capabilities, where so many more network namespaces may be made."""
    script = f"""
from pathlib import Path
from chacha11.sim.secondline import WiredConsole
with WiredConsole(Path({str(folder)!r})) as console:
    print(console.command("show dli"))
"""
    first = f"echo {limit} >/proc/sys/user/max_net_namespaces"
    drop = "setpriv --bounding-set=-all --inh-caps=-all"
    shell = ["sh", "-c", f'{first} && exec {drop} "$@"', "sh", sys.executable, "-c", script]
    command = ["unshare", "--map-root-user", *shell]
    return subprocess.run(command, cwd=TREE / "scripts", capture_output=True, text=True)


def test_anyone_may_have_a_line(tmp_path):
    result = without_privilege(tmp_path, 1)
    assert "1 connection" in result.stdout, result.stderr


def test_no_simulator_starts_where_there_are_no_namespaces(tmp_path, monkeypatch):
    simulator = tmp_path / "pdp11"
    simulator.write_text("#!/bin/sh\n: >started\n")
    simulator.chmod(0o755)
    monkeypatch.setenv("SIMH", str(simulator))
    assert "namespace for SIMH's port, and this host" in without_privilege(tmp_path, 0).stderr
    monkeypatch.setattr(sys, "platform", "darwin")
    with pytest.raises(SimulatorError, match="only Linux"):
        WiredConsole(tmp_path)
    assert not (tmp_path / "started").exists()
