"""sshd11 on a terminal line, which holds 255 characters and has no flow control."""

import hashlib
import re

import pytest

from support.checkout import eventually
from support.optional import require
from support.sealing import noise
from support.serialline import Caller, line_to
from support.sshrig import SSHD

MODES = "stty everything 2>&1"


def called(rig, server, call, baud=9600, clutter=b""):
    """Start the server at the console, and return the output of a client, which must succeed."""
    with line_to(rig, baud) as line, Caller(rig, line) as caller:
        line.send(f"{server}; echo status $?\r".encode())
        line.idle(3)
        assert line.send(clutter) + line.idle() == b""
        done = caller.during(lambda: call(caller))
        ended = line.to_prompt()
    assert done.returncode == 0, done.stderr
    assert ended.endswith(b"status 0\r\n")
    return done.stdout


def test_the_line_overruns_a_program_that_is_slow_to_read(rig):
    def counted(size):
        with line_to(rig, 9600) as line:
            line.send(b"stty raw -echo; sleep 4; dd bs=1k count=1 | wc -c; stty -raw echo\r")
            line.idle(2)
            line.send(b"x" * size)
            return int(re.search(rb"\n +(\d+)", line.to_prompt())[1])

    assert counted(250) == 250
    assert counted(400) < 200


def test_nothing_is_lost_while_it_computes_and_the_modes_are_put_back(rig):
    """It asks for new keys in mid-stream, and computes while the client's offer comes."""
    with rig.stopped() as bsd:
        before = bsd.shell(MODES)
    data = noise(9_000)
    assert called(rig, f"{SSHD} -k 16", lambda caller: caller.ssh("cat", stdin=data)) == data
    with rig.stopped() as bsd:
        assert bsd.shell(MODES) == before
        eventually(lambda: "sshd11" not in bsd.shell("ps axc"))


def test_a_post_quantum_share_comes_right_behind_an_offer(rig):
    """That is 1,200 bytes more, at the login and again when the server asks for new keys."""
    require("ssh-10")
    data = noise(3_000)

    def call(caller):
        done = caller.ssh("cat", "-v", program="ssh-10", stdin=data)
        assert done.stderr.count(b"kex: algorithm: mlkem768x25519-sha256") >= 2
        return done

    assert called(rig, f"{SSHD} -k 8", call) == data


def test_it_opens_the_line_that_it_is_given_and_waits_out_noise(rig):
    rig.log()
    with rig.stopped() as bsd:
        before = bsd.shell(MODES)
    server = f"{SSHD} -b 4800 console </dev/null >/dev/null"
    clutter = b"\r\3\4\5\x13RING\r\nSS\xff"
    data = bytes(range(256))
    assert called(rig, server, lambda caller: caller.ssh("cat", stdin=data), 4800, clutter) == data
    assert "accepted root from console" in rig.log()
    with rig.stopped() as bsd:
        assert bsd.shell(MODES) == before


def test_dropbear_offers_at_once_and_leaves_without_a_word(rig):
    """A line has no end of file, so only the next caller's first bytes end the server."""
    with line_to(rig, 9600) as line, Caller(rig, line) as caller:
        line.send(f"{SSHD}\r".encode())
        line.idle(3)
        done = caller.during(lambda: caller.dbclient("echo dropbear"))
        assert (done.returncode, done.stdout) == (0, b"dropbear\n")
        line.send(b"SSH-2.0-next\r\n")
        line.to_prompt()


@pytest.mark.slow
@pytest.mark.parametrize("baud", [1200, 4800, 9600])
def test_a_busy_command_and_a_client_that_asks_for_keys(rig, baud):
    data = noise(30_000)
    command = "/usr/local/sha256sum; : " + "x" * 3000

    def call(caller):
        return caller.ssh(command, "-o", "RekeyLimit=16K", stdin=data)

    assert called(rig, SSHD, call, baud).split()[0].decode() == hashlib.sha256(data).hexdigest()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("nonesuch", "sshd11: /dev/nonesuch: No such file or directory"),
        ("/dev/null", "sshd11: /dev/null: it is not a terminal"),
        ("x" * 41, "the name is too long"),
        ("-b 9601 console", "usage: "),
    ],
)
def test_a_bad_line_or_speed_is_refused(rig, words, cause):
    done = rig.sh(f"{SSHD} {words}")
    assert done.status == 2 and cause in done.stderr
