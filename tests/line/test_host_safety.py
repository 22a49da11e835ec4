"""What `chacha11 line` keeps from the line, and from a port's other users."""

import fcntl
import os
import shlex
import shutil
import signal
import subprocess
import sys
import termios

import pytest

from chacha11 import line
from chacha11.host import keys
from chacha11.line import holders, login
from chacha11.line.moving import Mover
from support import linefiles
from support.checkout import eventually
from support.hostline import KEY, TIMEOUT, call, contents, name, outcome, read_until
from support.linepeer import Peer, size

NO_INPUT = 2, "chacha11: -c carries no input; put a file with -p, or add </dev/null\n"


def test_the_key_files_are_key_files():
    assert len({keys.parse(content) for content in linefiles.KEY_FILES.values()}) == 1


def test_no_secret_is_served(rig):
    peer = rig.answered()
    for each, content in (linefiles.NOT_SERVED | linefiles.SERVED).items():
        (rig.there / each).write_bytes(content)
        served = b"F" + size(len(content))
        expected = served if each in linefiles.SERVED else f"N{linefiles.SECRET}".encode()
        assert peer.ask(b"G" + each.encode()) == expected, each


def test_the_user_may_put_any_secret_but_the_calls_own(rig):
    ours, theirs = rig.cable()
    rig.answer(theirs)
    for each, content in linefiles.NOT_SERVED.items():
        (rig.here / each).write_bytes(content)
    with call(ours) as made:
        Mover(made, rig.callers_folder(), print).put(contents(rig.here))
    assert contents(rig.here).keys() - contents(rig.there).keys() == linefiles.OURS.keys()


def test_a_file_that_cannot_fit_is_refused_at_its_start(rig, monkeypatch):
    nearly_full = shutil.disk_usage(rig.there)._replace(free=1000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: nearly_full)
    peer = rig.answered()
    assert peer.ask(b"P" + size(1001) + b"f") == b"Nno space left on device"
    assert contents(rig.there) == {}
    assert peer.ask(b"P" + size(1000) + b"f") == b""


def test_and_one_that_is_over_the_users_limit(rig):
    _, peer, _ = rig.facing("-f", cwd=rig.there, before=["sh", "-c", 'ulimit -f 8; "$@"', "sh"])
    assert peer.call().ask(b"P" + size(8193) + b"f") == b"Nfile too large"
    assert peer.ask(b"B") == b""


@pytest.mark.parametrize("written", [b"data\n", b""], ids=["data", "none yet"])
def test_a_command_is_not_run_without_its_input(rig, written):
    (source, sink), (_, device) = rig.pipe(), rig.terminal(raw=True)
    sink.write(written)
    words = "-l", name(device), "-w", "1", "-c", "cat >f"
    assert outcome(rig.start(*words, cwd=rig.here, stdin=source)) == NO_INPUT


@pytest.mark.parametrize("words", ["-f", "-l /dev/tty -g f"])
def test_a_key_that_was_typed_on_the_line(rig, words):
    far, terminal = rig.terminal()
    usual = termios.tcgetattr(terminal)
    process = rig.start("-k", KEY.hex(), *words.split(), cwd=rig.here, login=terminal)
    assert b": that key has crossed the line; put a new" in read_until(far, b"\n")
    assert (outcome(process)[0], termios.tcgetattr(terminal)) == (2, usual)


def under_a_shell(rig, script, *words):
    """An answerer that a login shell's script starts as "$@": the shell, and the far side."""
    far, terminal = rig.terminal()
    shell = rig.start(*words, cwd=rig.there, login=terminal, before=["sh", "-c", script, "sh"])
    eventually(lambda: not termios.tcgetattr(terminal)[3])
    return shell, far


@pytest.mark.parametrize("ending", ["quit", "B", "SIGTERM"])
def test_an_answerer_ends_its_login(rig, ending):
    nested = shlex.join(["sh", "-c", 'echo $$ >pid; exec "$@" 2>log', "sh"])
    shell, far = under_a_shell(rig, f'{nested} "$@"; touch shell')
    if ending == "quit":
        far.write(b"quit\r")
    elif ending == "B":
        assert Peer(far.fileno(), KEY).call().ask(b"B") == b""
    else:
        os.kill(int((rig.there / "pid").read_text()), signal.SIGTERM)
    assert shell.wait(TIMEOUT) == -signal.SIGHUP
    assert contents(rig.there).keys() == {"pid", "log"}
    assert contents(rig.there)["log"] == b"chacha11: interrupted\n" * (ending != "B")


def test_even_one_that_ignores_a_hang_up(rig):
    shell, far = under_a_shell(rig, 'trap "" HUP; "$@"; touch shell')
    far.write(b"quit\r")
    assert (shell.wait(TIMEOUT), contents(rig.there)) == (-signal.SIGKILL, {})


def test_a_caller_leaves_its_login_alone(rig):
    shell, far = under_a_shell(rig, '"$@"; exit 42', "-g", "f")
    far.write(b"quit\r")
    assert shell.wait(TIMEOUT) == 42


def test_and_so_does_an_answerer_on_another_terminal(rig):
    far, other = rig.terminal()
    script = f'"$@" <{name(other)} >{name(other)} 2>&1; exit 42'
    before = ["sh", "-c", script, "sh"]
    shell = rig.start(cwd=rig.there, login=rig.terminal()[1], before=before)
    eventually(lambda: not termios.tcgetattr(other)[3])
    far.write(b"quit\r")
    assert shell.wait(TIMEOUT) == 42


def test_the_console_is_not_exposed(rig, monkeypatch):
    _, terminal = rig.terminal()
    monkeypatch.setattr(os, "tcgetpgrp", lambda _: 1)
    for device in "console", "tty1", "ttyv0", "ttyS0", "ttys001", "pts/1":
        monkeypatch.setattr(os, "ttyname", lambda _, device=device: f"/dev/{device}")
        assert login.is_exposed(terminal.fileno()) == (device in ("ttyS0", "ttys001", "pts/1"))


@pytest.mark.parametrize("how", ["open", "flock", "lock file"])
def test_a_port_that_another_program_has(rig, capfd, monkeypatch, how):
    _, device = rig.terminal()
    monkeypatch.setattr(holders, "LOCK_FOLDERS", [rig.top])
    other = subprocess.Popen(["sleep", "999"], stdin=device if how == "open" else subprocess.PIPE)
    rig.enter_context(other)
    rig.callback(other.kill)
    if how == "flock":
        fcntl.flock(device, fcntl.LOCK_EX)
    if how == "lock file":
        (rig.top / f"LCK..{os.path.basename(name(device))}").write_text(f"{other.pid:10}\n")
    words = ["-k", KEY.hex(), "-l", name(device), "-w", "1", "-g", "f"]
    assert line.main(words) == 3
    holder = "another program" if how == "flock" else f"sleep (process {other.pid})"
    message = f"chacha11: {name(device)}: in use by {holder}; close that first\n"
    assert capfd.readouterr().err == message
    other.kill()
    other.wait()
    fcntl.flock(device, fcntl.LOCK_UN)
    assert line.main(words) == 69


def test_the_maker_of_a_pseudo_terminal_is_not_its_user(rig):
    far, device = rig.terminal()
    idle = [sys.executable, "-c", "input()"]
    kept = far.fileno(), device.fileno()
    rig.callback(rig.enter_context(subprocess.Popen(idle, stdin=-1, pass_fds=kept)).kill)
    assert line.main(["-k", KEY.hex(), "-l", name(device), "-w", "1", "-g", "f"]) == 69


@pytest.mark.parametrize("interrupted", [False, True])
def test_a_port_gets_its_modes_back(rig, interrupted):
    far, device = rig.terminal()
    usual = termios.tcgetattr(device)
    caller = rig.start("-l", name(device), "-s", "300", "-g", "f", cwd=rig.here)
    peer = Peer(far.fileno(), KEY).answer()
    assert peer.receive() == b"gf"
    assert termios.tcgetattr(device) != usual
    if interrupted:
        caller.terminate()
    else:
        peer.ask(b"Nno")
        peer.send(b"")
    assert (outcome(caller)[0], termios.tcgetattr(device)) == (3 if interrupted else 1, usual)
