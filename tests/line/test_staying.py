"""An answerer that stays, whether a person starts it or init does."""

import re
import signal
import termios
from contextlib import closing
from pathlib import Path

import pytest

from chacha11.host.paths import TREE
from chacha11.media.archive import Member
from chacha11.sim.secondline import WiredConsole
from chacha11.systems.bsd211.machine import Sandbox
from chacha11.systems.research import machine as research
from support.checkout import eventually
from support.hostline import KEY, OTHER_KEY, contents, name, outcome
from support.linecalls import command, get, put
from support.linepeer import HELLO, REPLY, WELCOME, WRONG_KEY, Peer, frame, size
from support.older import only
from support.sealing import noise
from support.stations import SECRETS, UNIXES, Run, at

NOISE = bytes(range(128)).replace(b"!", b"") + b"\n\x03\x7f\x1c\x04\nlogin: root\n"
NO_TALK = b"Nnobody can talk here"
ONE_LINE = "-a takes one line, by -l or as the last word"
SLOWER = "11/20", "v7", "29bsd"
LEFT = {"first": b"1", "last": b"2"}


def many_calls(peer_with):
    """Calls that end in every way. They leave the files LEFT."""
    welcomes = []

    def call():
        welcomes.append((peer := peer_with(KEY).call()).welcome[:32])
        return peer

    peer = call()
    assert put(peer, b"first", b"1") == b""
    goodbye = peer.send(b"B")
    mark, reply = peer.read_frame()
    peer.write(goodbye)
    assert (mark, peer.noise.decrypt(reply), peer.read_frame()) == (REPLY, b"", (REPLY, reply))
    peer.send(b"P" + size(0) + b"late")
    peer.send(b"E")

    peer.write(NOISE + frame(HELLO, peer.hello))
    welcomes.append(peer.read_body(WELCOME)[:32])

    stranger = peer_with(OTHER_KEY)
    stranger.write(stranger.make_hello())
    assert stranger.read_frame()[0] == WRONG_KEY
    for killed in False, True:
        peer = call()
        assert peer.ask(b"Gabsent")[:1] == b"N"
        assert peer.ask(b"P" + size(9) + b"half") == peer.ask(b"Dx") == b""
        peer.write(peer.seal(b"Dx")[:9] if killed else peer.seal(b"A"))

    peer = call()
    assert (get(peer, b"first"), put(peer, b"last", b"2"), peer.ask(b"B")) == (b"1", b"", b"")
    assert len({*welcomes}) == len(welcomes)


@at("11/70", "211bsd", "v6", *(pytest.param(n, marks=pytest.mark.slow) for n in SLOWER))
def test_line11_serves_call_after_call(station):
    with station.running("-af") as run:
        many_calls(run.peer)
        run.quit()
    assert (run.status, run.files, run.messages) == (3, LEFT, ["interrupted"])


@at("wired")
def test_a_call_leaves_neither_its_keys_nor_its_text_in_memory(station):
    text = noise(300)
    with station.running("-af") as run:
        peer = run.peer().call()
        assert put(peer, b"a private name", text) == b"" and get(peer, b"a private name") == text
        protocol = peer.noise.noise_protocol
        secrets = text, protocol.cipher_state_encrypt.k, protocol.cipher_state_decrypt.k

        def found():
            dump = run.memory()
            return [any(s[at : at + 8] in dump for at in range(len(s) - 7)) for s in secrets]

        assert found() == [True] * 3
        peer.write(peer.send(b"B"))
        assert peer.read_frame() == peer.read_frame()  # so it has done with the first
        assert found() == [False] * 3
        run.type(b"\x03")
    assert run.status == 3


@at(*UNIXES)
def test_abandoned_jobs_use_up_no_descriptors_or_processes(request, station):
    slow = b"Xsleep 9999" if request.node.callspec.id == "v6" else b"Xexec sleep 9999"
    with station.running("-afx -d pub", first="mkdir pub pub/d; echo a >pub/d/a") as run:
        peer = run.peer().call()
        assert peer.ask(b"gd") == b"M"
        for _ in range(20):
            assert peer.ask(b"L")[:1] in (b"D", b"E") and peer.ask(b"ga") == b"F" + size(2)
        assert peer.ask(slow) == peer.ask(slow) == peer.ask(b"B") == b""
        listing = command(peer.call(), b"ps axl")[0]
        run.quit()
    assert b"ps axl" in listing and not re.search(rb"9999| Z |defunct", listing)


def test_the_host_serves_call_after_call_on_a_line_that_is_named_as_by_init(rig):
    """With no descriptors and no environment, in the root."""
    far, device = rig.terminal()
    bare = ["sh", "-c", 'exec env -i PYTHONPATH="$PYTHONPATH" "$@" <&- >&- 2>&-', "sh"]
    words = "-s", "1200", "-afx", "-d", rig.there, name(device).removeprefix("/dev/")
    process = rig.start(*words, cwd="/", before=bare)
    eventually(lambda: termios.tcgetattr(device)[4] == termios.B1200)
    assert Peer(far.fileno(), KEY).insist().ask(b"B") == b""
    descriptors = [*Path(f"/proc/{process.pid}").glob("fd/*")]
    many_calls(lambda key: Peer(far.fileno(), key))
    far.write(b"\nquit\n")
    peer = Peer(far.fileno(), KEY).call()
    assert (peer.ask(b"T"), command(peer, b"/bin/ls")) == (NO_TALK, (b"first\nlast\n", b"", 0))
    assert [*Path(f"/proc/{process.pid}").glob("fd/*")] == descriptors
    assert peer.ask(b"P" + size(9) + b"half") == b""
    process.send_signal(signal.SIGTERM)
    assert (peer.receive(), outcome(process)[0], contents(rig.there)) == (b"A", 3, LEFT)


def test_the_host_outlasts_a_screen_that_fails_but_not_its_line(rig):
    (far, device), (unwritable, _) = rig.terminal(), rig.pipe()
    process = rig.start("-a", "-l", name(device), "-s", "300", cwd=rig.there, stdout=unwritable)
    peer = Peer(far.fileno(), KEY)
    eventually(lambda: termios.tcgetattr(device)[4] == termios.B300)
    peer.insist()
    assert (peer.ask(b"T"), peer.ask(b"Dhello")) == (b"", b"Nstandard output: bad file descriptor")
    assert peer.ask(b"B") == b""
    far.close()
    assert outcome(process) == (69, "chacha11: no answer\n")


def test_the_host_refuses_mistakes(rig):
    for words, status, complaint in [
        ("-a -l /dev/null null", 2, ONE_LINE),
        ("-a -g file", 2, "-a cannot be combined with -g"),
        ("-a -d absent", 3, "absent: no such file or directory"),
        ("-a absent", 3, "/dev/absent: no such file or directory"),
    ]:
        process = rig.start(*words.split(), cwd=rig.there)
        assert outcome(process) == (status, f"chacha11: {complaint}\n")


@at("11/40")
def test_so_does_line11(station):
    assert station.refusal("-a tty1 tty2") == (2, ONE_LINE)
    assert station.refusal("-a absent") == (3, "/dev/absent: no such file or directory")
    assert station.refusal("-a -d pub") == (3, "pub: the pack has no directories")


def test_init_starts_it_from_the_guides_line(bsd_disk):
    (entry,) = re.findall(r'(?m)^ttyS1 ".*\n', (TREE / "docs/line.md").read_text())
    ours = entry.replace("ttyS1", "console").replace("9600 -af", "4800 -afx")
    with Sandbox(bsd_disk) as bsd:
        bsd.put([Member(each, data, 0o600) for each, data in SECRETS.items()], "/home")
        bsd.put([Member("ttys", ours.encode()), Member("more", entry.encode())], "/etc")
        bsd.shell("mkdir /home/pub; umount /dev/ra1a")
        with bsd.running() as console, closing(Run(console, b"no end")) as run:
            run.type(b"\x04")
            run.wait_for(b"security level changed")
            assert run.peer().insist().ask(b"B") == b""
            start = len(run.shown)
            many_calls(run.peer)
            run.type(b"\rquit\r")

            peer = run.peer().call()
            assert (peer.ask(b"T"), peer.ask(b"Xsleep 9999")) == (NO_TALK, b"")
            said = command(peer, b"ls; pwd; echo $HOME; umask")
            assert said == (b"first\nlast\n/home/pub\n/home/\n", b"0026\n", 0)
            assert b"4800 baud" in b"".join(command(peer, b"stty -f /dev/console")[:2])
            listing = command(peer, b"ps ax")[0]
            assert not re.search(rb"9999|getty|-sh|defunct", listing)
            assert peer.ask(b"P" + size(9) + b"half") == b""
            (pid,) = re.findall(rb"(?m)^ *(\d+) .*line11", listing)
            assert peer.ask(b"Xsleep 1; kill " + pid) == b""
            assert peer.receive() == b"A"

            peer = run.peer().insist()
            assert command(peer, b"ls -A")[0] == b"first\nlast\n"
            assert not re.search(rb"line11|login|computing", run.shown[start:])
            peer.send(b"Xcat /etc/more >>/etc/ttys; kill -1 1")
            run.wait_for(rb"line11: /dev/ttyS1: the device cannot do that")
            run.wait_for(b"failing, sleeping")


@pytest.mark.slow
@pytest.mark.requires("user namespaces")
@only("29bsd")
def test_rc_starts_it_by_the_manuals_script(older, programs):
    page = (TREE / "src/man/line11.1").read_text().replace("\\-", "-")
    script = re.search(r"(?ms)^HOME=.*?^done\n", page)[0].encode()
    with closing(research.Sandbox(older.edition, programs, "11/34", "1140", WiredConsole)) as box:
        unix = box.mount(box.volume(SECRETS | {"answer": script}))
        unix.shell(f"mkdir /usr/line /usr/line/pub; cp {' '.join(SECRETS)} /usr/line")
        unix.shell("cp answer /etc; chdir /; echo 02tty1 >/etc/ttys")
        unix.shell("echo 'sh /etc/answer &' >/etc/rc")
        unix.console.start()
        unix.console.send("\x04")
        peer = Peer(unix.console.line.fileno(), KEY).insist(every=4)
        assert peer.ask(b"Mnew") == peer.ask(b"B") == b""
        assert (peer.call().ask(b"gnew"), peer.ask(b"T")) == (b"M", NO_TALK)
