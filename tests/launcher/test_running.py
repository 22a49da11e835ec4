"""put, get, ls and rm while `run` is open."""

import os
import re
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import pexpect
import pytest

from chacha11.systems.known import BY_FLAG
from chacha11.systems.live import wire
from support.checkout import eventually
from support.launching import OLDER, Caller, kill, plant, survey
from support.sealing import noise

UNIXES = (*OLDER, "2.11bsd")


def on(*flags):
    return pytest.mark.parametrize("user", flags, indirect=True)


@pytest.fixture
def user(request, needs, tmp_path, monkeypatch, capfdbinary):
    needs(BY_FLAG[request.param])
    return Caller(tmp_path / ("a long name " * 12), request.param, monkeypatch, capfdbinary)


def fails_soon(user, monkeypatch, *args, until):
    """The complaint, without the long wait. Any other is given time to pass."""
    with monkeypatch.context() as patch:
        patch.setattr("chacha11.systems.workingcopy.retried", lambda attempt: attempt())
        return eventually(lambda: until in (ending := user.fails(*args))[1] and ending)


def leave(user, child):
    child.send(user.way_out)
    child.expect(pexpect.EOF)
    assert child.wait() == 0


def network_sockets(pid):
    """Those that a process or its children have open."""
    pids = [pid, *Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]
    links = [os.readlink(fd) for each in pids for fd in Path(f"/proc/{each}/fd").iterdir()]
    local = Path("/proc/net/unix").read_text().split()
    return set(re.findall(r"socket:\[(\d+)\]", " ".join(links))) - set(local)


@on("pack", *UNIXES)
def test_get_has_what_was_just_written_and_the_console_shows_nothing(user, monkeypatch):
    user.do("put", "-", "-o", "part", stdin=(part := noise(9000)))
    with user.at_terminal() as child:
        for count in 3, 2:
            user.enter(child, f"cat{' part' * count} >whole")
            assert user.get("whole") == part * count
        child.send("echo half of a ")
        assert user.ls()["whole"] == 2 * len(part)
        assert user.get("doc/help" if user.on_pack else "/etc/passwd")
        assert user.enter(child, "line").split() == ["echo", *2 * ["half", "of", "a", "line"]]
        with suppress(FileNotFoundError):  # only Linux has /proc
            assert network_sockets(child.pid) == set()

        child.send("cat file - >growing\r" if not user.on_pack else "cat >growing\r")
        child.send("begun\r")
        child.expect_exact("begun\r\n")
        cause = "no such file" if user.on_pack else "growing: is still being written"
        assert fails_soon(user, monkeypatch, "get", "growing", until=cause)[0] == 3
        assert not (user.folder / "growing").exists() and user.get("part") == part
        if user.cpu in OLDER:
            assert "is running; leave it" in user.fails("rm", "part")[1]
        user.enter(child, "\x04")
        assert user.get("growing").endswith(b"begun\n")
        leave(user, child)


@on("pack", "2.11bsd")
def test_put_and_rm(user):
    files = {name: noise(size) for size, name in enumerate(["a b", "`rm key`", "it's", "*"])}
    plant(user.folder / "d", files | {"large": noise(300_001), "note": b"first\n"})
    with user.at_terminal() as child:
        child.send("cat no")
        user.do("put", "d/.")
        assert user.enter(child, "te").split() == ["cat", "note", "first"]
        assert user.fails("put", "d/note")[0] == 2
        user.enter(child, "cat large large >twice")
        user.do("put", "-f", "-", "-o", "note", stdin=b"second\n")
        user.do("rm", "large", "file")
        most = BY_FLAG[user.cpu].working_copy.rules.capacity
        assert "room for" in user.fails("put", "-", "-o", "x", stdin=bytes(most))[1]
        assert user.enter(child, "cat note").split() == ["cat", "note", "second"]
        assert "no such file" in user.enter(child, "cat large").lower()
        user.enter(child, "cat note >after")
        leave(user, child)
    user.do("rm", "key", ".chachaseed")
    user.do("get", ".", "-o", "back")
    made = {"twice": noise(300_001) * 2, "note": b"second\n", "after": b"second\n"}
    assert survey(user.folder / "back") == files | made


@on("pack")
def test_a_pack_is_changed_only_at_its_prompt(user, monkeypatch):
    with user.at_terminal() as child:
        for command in "cat >kept", "chacha -k key -o sealed":
            child.send(f"{command}\r$ \r$ ")
            child.expect_exact("$ \r\n$ ")
            ending = fails_soon(user, monkeypatch, "rm", "file", until="busy with a command")
            assert ending[0] == 3 and "file" in user.ls()
            with ThreadPoolExecutor() as pool:  # one that waits gets its turn
                waiting = pool.submit(user.apart.do, "put", "-f", "-", "-o", "late")
                user.enter(child, "\r\x04")
                waiting.result()
        assert user.get("kept") == b"$ \n$ \n" and {"sealed", "late"} < set(user.ls())


@on("2.11bsd")
def test_2_11bsd_at_work(user):
    plant(user.folder, {"d": (tree := {"e": {"f": noise(5000)}, "empty": {}}), "a": b"a"})
    with user.at_terminal() as child:
        child.send("echo 'beg''un'; while :; do :; done\r")
        child.expect_exact("begun")
        with ThreadPoolExecutor() as pool:
            list(pool.map(lambda name: user.apart.do("put", name), "da"))
        user.do("get", "d", "-o", "back")
        assert survey(user.folder / "back") == tree
        child.send("\x03")
        child.expect_exact("# ")

        # A visitor that hangs up half way leaves nothing, and the machine goes on.
        with closing(wire.Wire(wire.opened(user.data / "211bsd", socket.socket.connect))) as line:
            line.receive()
            job = b"touch /home/unwanted\n"
            line.send(wire.DATA, len(job).to_bytes(4) + job)
        user.do("rm", "-r", "d")
        assert user.enter(child, "echo *").split()[2:] == ["a", "file", "key", "lost+found"]

        # What put has finished outlasts a kill.
        user.do("put", "-", "-o", "last", stdin=noise(30_000))
        kill(child)
    assert user.apart.get("last") == noise(30_000)


@on("2.11bsd")
def test_a_change_that_is_not_taken_is_withdrawn(user):
    with user.at_terminal() as child:
        shown = user.enter(child, "ps ax")
        loop = re.findall(r"(?m)^ *(\d+) .* sh /etc/chacha11", shown)[1]
        user.enter(child, f"kill -STOP {loop}; sleep 1; >a; sync")
        status, line = user.fails("rm", "file")
        assert status == 3 and "too busy to take the change; nothing was done" in line
        user.enter(child, f"kill -CONT {loop}")
        user.do("rm", "key")
        assert set(user.ls()) == {".chachaseed", "a", "file"}


@pytest.mark.slow
@on("pack")
def test_a_visitor_that_stalls_does_not_stop_the_machine_for_good(user):
    with (
        user.at_terminal() as child,
        closing(wire.Wire(wire.opened(user.data / "pack", socket.socket.connect))) as line,
    ):
        line.receive()
        assert "alive" in user.enter(child, "echo al''ive").split()
        with pytest.raises(wire.HungUpError):
            line.receive()


@pytest.mark.slow
@on(*UNIXES)
def test_a_file_that_keeps_changing_is_whole_or_refused(user, monkeypatch):
    versions = {name: noise(40_000, name) for name in "ab"}
    churn = b"cp a x; cp a y; sleep 3; cp b x; rm y; sleep 2\n" * 99
    plant(user.folder, versions | {"churn": churn})
    user.do("put", "a", "b", "churn")
    monkeypatch.setattr("chacha11.systems.workingcopy.retried", lambda attempt: attempt())
    with user.at_terminal() as child:
        user.enter(child, "cp a x; sh churn &")
        seen = [user.attempt("get", "x", "-o", "-") for _ in range(150)]
    assert {done.stdout for done in seen if not done.returncode} == set(versions.values())
    assert all(re.search(b"too busy|still being", done.stderr) for done in seen if done.returncode)
