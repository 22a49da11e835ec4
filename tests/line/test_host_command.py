"""`chacha11 line` as a user runs it: its flags, lines, messages, statuses and terminals."""

import select
import signal
import socket
import sys
import termios
from concurrent.futures import ThreadPoolExecutor

import pytest
import serial
from serial import rfc2217

from chacha11 import line
from chacha11.host.paths import TREE, version
from support import checkout
from support.checkout import eventually
from support.hostline import KEY, OTHER_KEY, TIMEOUT, contents, name, outcome, read_until
from support.linepeer import WRONG_KEY, Peer, size
from support.relay import Relay

CUT_SHORT = 75, "chacha11: the call was cut short\n"
NO_ANSWER = 69, "chacha11: no answer\n"
INTERRUPTED = 3, "chacha11: interrupted\n"
PUT = b"P" + size(2) + b"f"


def is_raw(terminal):
    return not termios.tcgetattr(terminal)[3] & (termios.ICANON | termios.ECHO | termios.ISIG)


def logged_in(rig, *words, cwd, **streams):
    """The command at its user's own terminal: also the far side of that, and a peer there."""
    far, terminal = rig.terminal()
    process = rig.start(*words, cwd=cwd, login=terminal, **streams)
    eventually(lambda: is_raw(terminal))
    return process, far, Peer(far.fileno(), KEY)


def dialling(rig, *words, **streams):
    """A caller on a serial device, and the peer that has answered it."""
    far, device = rig.terminal(raw=True)
    process = rig.start("-l", name(device), *words, cwd=rig.here, **streams)
    return process, Peer(far.fileno(), KEY).answer(), device


def test_mistakes(rig, capfd):
    key = f"-k {KEY.hex()}"
    for words, status, complaint in [
        ("-f", 2, "no key; name one with -k"),
        ("-k", 2, "-k: needs a value"),
        ("-k /none", 2, "/none: no such file or directory"),
        (f"{key} -z", 2, "-z: unknown flag; try -h"),
        (f"{key} -p", 2, "-p: needs a file"),
        (f"{key} file", 2, "files need -p or -g"),
        (f"{key} -p -g file", 2, "-g cannot be combined with -p"),
        (f"{key} -t -f", 2, "-f cannot be combined with -t"),
        (f"{key} -w 5", 2, "-w: only a caller gives up"),
        (f"{key} -t -w 0", 2, "bad time; give it in whole seconds"),
        (f"{key} -s fast", 2, "bad speed; give it in baud"),
        (f"{key} -c {'x' * 173}", 2, "a command has at most 172 bytes"),
        (f"{key} -t", 2, "-t: talk would cross the line in clear; name another line with -l"),
        (f"{key} -l pigeon://", 2, "pigeon://: invalid url, protocol 'pigeon' not known"),
        (f"{key} -l socket://", 2, "socket://: bad URL; one is socket://HOST:PORT"),
        (f"{key} -l rfc2217://:x", 2, "rfc2217://:x: bad URL; one is socket://HOST:PORT"),
        (f"{key} -l /none", 3, "/none: no such file or directory"),
        (f"{key} -l /dev/null", 3, "/dev/null: not a terminal"),
    ]:
        assert line.main(words.split()) == status, words
        assert capfd.readouterr() == ("", f"chacha11: {complaint}\n")


def test_version_and_usage(tmp_path):
    for flag, start in ("-V", f"chacha11 {version()}\n"), ("-h", "usage: chacha11 line -k key"):
        words = sys.executable, "-m", "chacha11.line", flag
        assert checkout.run(words, tmp_path, PYTHONPATH=TREE / "scripts").stdout.startswith(start)


def test_no_other_command_loads_its_libraries(tmp_path):
    script = "import sys, chacha11.cli, chacha11.build.command; print(*sys.modules)"
    done = checkout.run([sys.executable, "-c", script], tmp_path, PYTHONPATH=TREE / "scripts")
    assert {"nacl", "noise", "serial", "cryptography"} & {*done.stdout.split()} == set()
    assert "chacha11.cli" in done.stdout.split()


def test_files_over_pipes_and_one_that_fails_does_not_stop_the_rest(rig):
    (rig.top / "a").write_bytes(data := bytes(range(255, -1, -1)) * 9)
    (rig.here / "link").symlink_to(rig.top / "a")
    (rig.here / "empty").touch()
    (rig.here / "old").write_bytes(b"new")
    (rig.there / "old").write_bytes(b"old")
    (up_out, up_in), (down_out, down_in) = rig.pipe(), rig.pipe()
    answerer = rig.start("-f", cwd=rig.there, stdin=up_out, stdout=down_in)
    names = "../a", "old", "link", "empty"
    caller = rig.start("-p", *names, cwd=rig.here, stdin=down_out, stdout=up_in)
    assert outcome(caller) == (1, "chacha11: old: the far end says: already exists\n")
    assert outcome(answerer) == (0, "")
    assert contents(rig.there) == {"a": data, "link": data, "old": b"old", "empty": b""}


def test_talk_between_two_serial_devices(rig):
    (a, here), (b, there) = rig.terminal(raw=True), rig.terminal(raw=True)
    (keys, typed), (other_keys, other_typed) = rig.pipe(), rig.pipe()
    with Relay(a, b):
        answerer = rig.start("-l", name(there), cwd=rig.there, stdin=other_keys)
        caller = rig.start("-l", name(here), "-t", cwd=rig.here, stdin=keys)
        typed.write(b"hello\a\n")
        assert read_until(answerer.stdout, b"\n") == b"hello?\n"
        other_typed.write(b"yes\x1b\n")
        assert read_until(caller.stdout, b"\n") == b"yes?\n"
        typed.close()
        assert [outcome(caller), outcome(answerer)] == [(0, "")] * 2


def test_a_device_is_set_to_its_speed_with_no_parity_or_flow_control(rig):
    for words, speed in ([], termios.B9600), (["-s", "1200"], termios.B1200):
        _, _, device = dialling(rig, "-t", *words)
        inputs, _, control, _, *speeds, _ = termios.tcgetattr(device)
        assert speeds == [speed] * 2
        assert control & (termios.CSIZE | termios.PARENB | termios.CRTSCTS) == termios.CS8
        assert not inputs & (termios.IXON | termios.IXOFF)


def serve_rfc2217(connection, far):
    """As a terminal server does, until either side closes."""
    manager = rfc2217.PortManager(serial.serial_for_url("loop://"), connection.makefile("wb", 0))
    while ready := select.select([connection, far], [], [], TIMEOUT)[0]:
        if not (data := ready[0].recv(4096)):
            return
        if ready[0] is far:
            connection.sendall(data)
        else:
            far.sendall(b"".join(manager.filter(data)))


@pytest.mark.parametrize("scheme", ["socket", "rfc2217"])
def test_a_url(rig, scheme):
    (rig.there / "f").write_bytes(b"by the network")
    listener = rig.enter_context(socket.create_server(("127.0.0.1", 0)))
    listener.settimeout(TIMEOUT)
    url = f"{scheme}://127.0.0.1:{listener.getsockname()[1]}"
    options = "?timeout=100" if scheme == "rfc2217" else ""
    caller = rig.start("-l", url + options, "-g", "f", cwd=rig.here)
    connection = rig.enter_context(listener.accept()[0])
    if scheme == "rfc2217":
        ours, theirs = rig.cable()
        rig.enter_context(ThreadPoolExecutor(1)).submit(serve_rfc2217, connection, ours)
        connection = theirs
    rig.answer(connection)
    assert outcome(caller) == (0, "")
    assert contents(rig.here) == {"f": b"by the network"}


def test_a_port_that_is_closed(rig, capfd):
    unheard = rig.enter_context(socket.socket())
    unheard.bind(("127.0.0.1", 0))
    url = f"socket://127.0.0.1:{unheard.getsockname()[1]}"
    assert line.main(["-k", KEY.hex(), "-l", url]) == 3
    assert capfd.readouterr().err == f"chacha11: {url}: connection refused\n"


def test_a_commands_output_is_exact_unless_it_goes_to_a_terminal(rig):
    screen, terminal = rig.terminal(raw=True)
    caller, peer, _ = dialling(rig, "-c", "date", stderr=terminal)
    assert peer.receive() == b"Xdate"
    for reply in b"", b"D\x1b\xff", b"", b"W\x1b\xff\n":
        assert peer.ask(reply) == b""
    assert peer.ask(b"S\x2a") == b"B"
    peer.send(b"")
    assert (caller.communicate(timeout=TIMEOUT)[0], caller.returncode) == (b"\x1b\xff", 42)
    assert read_until(screen, b"\n") == b"??\n"


def test_without_a_line_both_outputs_go_to_standard_error(rig):
    ours, theirs = rig.cable()
    rig.start("-x", cwd=rig.there, line=theirs)
    caller = rig.start("-c", "echo one; echo one >&2; exit 9", cwd=rig.here, line=ours)
    assert outcome(caller) == (9, "one\none\n")


def test_an_answerer_offers_nothing_unasked(rig):
    answerer, peer, _ = rig.facing(cwd=rig.there)
    peer.call()
    assert [peer.ask(request) for request in (b"Gf", b"Xtrue", b"T", b"B")] == [
        b"Nfiles are not served here",
        b"Ncommands are not run here",
        b"Nnobody can talk here",
        b"",
    ]
    assert outcome(answerer) == (0, "")


def test_a_refused_command(rig):
    ours, theirs = rig.cable()
    rig.answer(theirs, commands=False)
    complaint = "chacha11: date: the far end says: commands are not run here\n"
    assert outcome(rig.start("-c", "date", cwd=rig.here, line=ours)) == (1, complaint)


def test_an_output_that_cannot_be_written_ends_the_call(rig):
    unwritable, _ = rig.pipe()
    caller, peer, _ = dialling(rig, "-c", "date", stdout=unwritable)
    assert [peer.receive(), peer.ask(b""), peer.ask(b"Dnow")] == [b"Xdate", b"", b"A"]
    assert outcome(caller) == (3, "chacha11: standard output: bad file descriptor\n")


def test_progress_is_shown_on_a_terminal(rig):
    (rig.here / "report").write_bytes(bytes(500))
    (screen, terminal), (ours, theirs) = rig.terminal(), rig.cable()
    rig.answer(theirs)
    assert outcome(rig.start("-p", "report", cwd=rig.here, line=ours, stderr=terminal))[0] == 0
    assert b"report: 100%" in read_until(screen, b"\n")


def test_wrong_key_and_then_the_right_one(rig):
    (rig.there / "f").write_bytes(b"x")
    ours, theirs = rig.cable()
    answerer = rig.start("-f", cwd=rig.there, line=theirs)
    stranger = rig.start("-k", OTHER_KEY.hex(), "-g", "f", cwd=rig.here, line=ours)
    assert outcome(stranger) == (77, "chacha11: wrong key\n")
    assert outcome(rig.start("-g", "f", cwd=rig.here, line=ours)) == (0, "")
    assert outcome(answerer) == (0, "chacha11: wrong key\n")
    assert contents(rig.here) == {"f": b"x"}


def test_a_dead_line(rig):
    caller, _, _ = rig.facing("-w", "1", "-g", "f", cwd=rig.here)
    assert outcome(caller) == NO_ANSWER


def in_mid_file(rig, role):
    """The command with half a file, its peer, and the peer's end."""
    if role == "caller":
        process, peer, end = rig.facing("-g", "f", cwd=rig.here)
        assert peer.answer().receive() == b"gf"
        assert [peer.ask(b"F" + size(2)), peer.ask(b"Da")] == [b"", b""]
    else:
        process, peer, end = rig.facing("-f", cwd=rig.here)
        assert [peer.call().ask(PUT), peer.ask(b"Da")] == [b"", b""]
    assert [*contents(rig.here).values()] == [b"a"]
    return process, peer, end


@pytest.mark.parametrize("role", ["caller", "answerer"])
def test_a_hang_up_in_mid_call(rig, role):
    process, _, end = in_mid_file(rig, role)
    end.close()
    assert (outcome(process), contents(rig.here)) == (CUT_SHORT, {})


def test_a_hang_up_before_a_call_is_live(rig):
    answerer, peer, end = rig.facing(cwd=rig.there)
    peer.call()
    caller, _, other_end = rig.facing("-g", "f", cwd=rig.here)
    end.close()
    other_end.close()
    assert [outcome(answerer), outcome(caller)] == [NO_ANSWER] * 2


@pytest.mark.parametrize("role", ["caller", "answerer"])
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP], ids=str)
def test_an_interrupt_tells_the_far_end_and_leaves_no_draft(rig, role, number):
    process, peer, _ = in_mid_file(rig, role)
    process.send_signal(number)
    assert peer.receive() == b"A"
    assert (outcome(process), contents(rig.here)) == (INTERRUPTED, {})


@pytest.mark.parametrize("named", [False, True], ids=["unnamed", "as /dev/tty"])
def test_an_answerer_at_its_own_terminal(rig, named):
    answerer, far, peer = logged_in(rig, "-f", *["-l", "/dev/tty"] * named, cwd=rig.there)
    stranger = Peer(far.fileno(), OTHER_KEY)
    far.write(b"\3\4\x13\x1a\x1c\x7fquite\r quit\r" + stranger.make_hello())
    assert read_until(far, b"\n")[:-5] == WRONG_KEY  # with no echo, and no report
    assert peer.call().ask(b"T") == b"Nnobody can talk here"
    assert peer.ask(PUT) == b""
    for key in b"quit\r":
        far.write(bytes([key | 128]))
    assert (outcome(answerer)[0], contents(rig.there)) == (75, {})
    abort, message = read_until(far, b"short\r\n").split(b"\n", 1)
    assert (len(abort), message) == (24, b"chacha11: the call was cut short\r\n")


def test_quit_with_no_call_restores_the_terminal(rig):
    far, terminal = rig.terminal()
    usual = termios.tcgetattr(terminal)
    process = rig.start("-s", "300", "-g", "f", cwd=rig.here, login=terminal)
    eventually(lambda: is_raw(terminal))
    assert termios.tcgetattr(terminal)[4] == termios.B300
    far.write(b"quit\r")
    assert (outcome(process)[0], termios.tcgetattr(terminal)) == (3, usual)


def test_an_answerer_keeps_the_speed_and_then_hangs_up(rig):
    far, terminal = rig.terminal()
    usual = termios.tcgetattr(terminal)
    process = rig.start(cwd=rig.here, login=terminal)
    eventually(lambda: is_raw(terminal))
    assert termios.tcgetattr(terminal)[4] == usual[4]
    far.write(b"quit\r")
    assert outcome(process)[0] == 3
    assert termios.tcgetattr(terminal)[3:6] == [usual[3], termios.B0, termios.B0]


def test_an_own_terminal_that_hangs_up(rig):
    answerer, far, peer = logged_in(rig, "-f", cwd=rig.there)
    assert peer.call().ask(PUT) == b""
    far.close()
    assert (outcome(answerer)[0], contents(rig.there)) == (75, {})


def test_a_caller_at_its_own_terminal_speaks_only_afterwards(rig):
    (rig.here / "f").write_bytes(b"ab")
    far, terminal = rig.terminal()
    ours, theirs = rig.cable()
    rig.answer(theirs)
    with Relay(far, ours) as relay:
        assert outcome(rig.start("-p", "x", "f", cwd=rig.here, login=terminal))[0] == 1
        eventually(lambda: relay.forward.sent.endswith(b"\r\n"))
    *frames, message = relay.forward.sent.splitlines()
    assert message == b"chacha11: x: no such file or directory"
    assert ({frame[0] for frame in frames}, contents(rig.there)) == ({*b"%:"}, {"f": b"ab"})


@pytest.mark.parametrize("words", ["-c date", "-l /dev/tty -c date", "-l {} -t"])
def test_nothing_is_shown_on_the_line_in_clear(rig, words):
    far, terminal = rig.terminal()
    process = rig.start(*words.format(name(terminal)).split(), cwd=rig.here, login=terminal)
    assert outcome(process)[0] == 2
    assert b"would cross the line in clear" in read_until(far, b"\n")
