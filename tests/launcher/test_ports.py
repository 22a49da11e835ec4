"""run --line and run --console: the host's end of a line to a working copy."""

import os
import select
import signal
import stat
import subprocess
from contextlib import contextmanager

import pytest

from chacha11.systems.known import BY_FLAG
from support.checkout import eventually
from support.launching import COMMAND, User
from support.sealing import noise

CARGO = noise(700)


@pytest.fixture
def user(request, tmp_path, needs):
    name = getattr(request, "param", "11/20")
    needs(BY_FLAG.get(name, BY_FLAG["pack"]))
    return User(tmp_path, name)


def on(*names):
    return pytest.mark.parametrize("user", names, indirect=True)


@contextmanager
def running(user, script, *flags):
    """`run`, with a port named "port", which is gone afterwards."""
    (user.folder / "script").write_text(script)
    with (
        (user.folder / "script").open() as keys,
        (user.folder / "transcript").open("w") as transcript,
        subprocess.Popen(
            [*COMMAND, "run", *user.choice, *flags],
            stdin=keys,
            stdout=transcript,
            cwd=user.folder,
            env=user.environment,
        ) as run,
    ):
        try:
            eventually((user.folder / "port").exists)
            yield run
        finally:
            run.terminate()
    assert not os.path.lexists(user.folder / "port")


def shown(user, text):
    eventually(lambda: text in (user.folder / "transcript").read_text())


def put_by_line(user, key):
    (user.folder / "key").write_bytes(key)
    (user.folder / "cargo").write_bytes(CARGO)
    done = user.shell("chacha11 line -k key -l port -p cargo")
    assert done.returncode == 0, done.stderr


@pytest.mark.requires("user namespaces")
@on("11/40", "2.9bsd")
def test_a_file_is_put_through_the_second_line(user):
    key = user.get("key")
    script = "line11 -k key -l /dev/tty1 -f\necho 'the call is' over\n"
    with running(user, script, "--line", "port", "--baud", "19200") as run:
        put_by_line(user, key)
        assert run.wait(120) == 0
    shown(user, "the call is over")
    assert user.get("cargo") == CARGO


@on("11/20", "v6", "2.11bsd")
def test_a_file_is_put_through_the_console(user):
    key = user.get("key")
    with running(user, "line11 -k key -f\n", "--console", "port") as run:
        shown(user, "line11 -k key -f\n")
        put_by_line(user, key)
        assert run.poll() is None
    assert run.returncode == -signal.SIGTERM
    assert user.get("cargo") == CARGO


def test_the_console_s_port_is_private_and_cannot_stop_the_simulator(user):
    with running(user, "", "--console", "port") as run:
        assert stat.S_IMODE((user.folder / "port").stat().st_mode) == 0o600
        port, heard = os.open(user.folder / "port", os.O_RDWR | os.O_NOCTTY), b""
        os.write(port, b"echo one\x05\x85 'way'\r")
        while b"\r\none way\r\n$ " not in heard:
            assert select.select([port], [], [], 60)[0]
            heard += os.read(port, 1000)
        os.write(port, b"exit\r")
        assert run.wait(60) == 0
        os.close(port)
    shown(user, "\none way\n")


@pytest.mark.requires("user namespaces")
def test_a_port_that_nobody_reads_holds_nothing_up(user):
    script = "cat 1120/age11 1140/age11 eis/age11 > /dev/tty1\nstatus\n"
    assert "$ status\n0\n" in user.script(script, "--line", "port")
