"""line11's flags, its line and its disks."""

import select
from contextlib import closing

import pytest

from chacha11.sim.secondline import WiredConsole
from chacha11.systems.bsd211 import machine as bsd211
from chacha11.systems.pack import mkpack
from chacha11.systems.research.machine import Sandbox
from support import packrig
from support.hostline import KEY
from support.linepeer import HELLO, frame, size
from support.older import only
from support.sealing import SEED_NAME, noise
from support.stations import EVERYWHERE, SECRETS, UNIXES, On211, OnPack, at

MISTAKES = {
    "": "no key; -k names one; try -h",
    "-k absent": "absent: no such file or directory",
    "-k key -q": "-q: unknown flag; try -h",
    "-k key -p": "no files; try -h",
    "-k key file": "file: only -p and -g take files; try -h",
    "-k key -c ls file": "file: only -p and -g take files; try -h",
    "-k key -p -g file": "-g: cannot be combined with -p",
    "-k key -f -g file": "-f: cannot be combined with -g",
    "-k key -t -x": "-x: cannot be combined with -t",
    "-k key -w 5": "-w: is for a caller: add -t, -p, -g or -c",
    "-k key -g a -w 0": "0: -w takes a number of seconds, from 1 to 59999",
    "-k key -g a -w 65537": "65537: -w takes a number of seconds, from 1 to 59999",
    "-k key -s 9601": "9601: no such speed; try 300, 1200, 2400, 9600 or 19200",
    "-k key -s fast": "fast: no such speed; try 300, 1200, 2400, 9600 or 19200",
    f"-k key -c {'x' * 173}": "a command has at most 172 bytes",
    "-k key -t": "talk needs a line that is not your terminal; name one with -l",
}


@pytest.mark.parametrize("words", MISTAKES, ids=lambda words: words[:24])
def test_a_mistake(machine, words):
    result = machine.run(["line11", *words.split()], files=SECRETS)
    assert (result.status, result.stderr) == (2, f"line11: {MISTAKES[words]}\n")
    assert (result.stdout, result.files) == (b"", SECRETS)


@pytest.mark.every_kernel
@pytest.mark.parametrize("name", ["key", "/dev/null"])
def test_what_is_no_terminal_is_no_line(machine, name):
    result = machine.run(["line11", "-k", "key", "-l", name], files=SECRETS)
    assert (result.status, result.stderr) == (2, f"line11: {name}: not a terminal line\n")
    assert (result.stdout, result.files) == (b"", SECRETS)


@pytest.mark.every_kernel
def test_it_needs_a_seed(machine):
    result = machine.run(["line11", "-k", KEY.hex()])
    assert result.status == 2 and result.stderr.startswith("line11: no seed")


@pytest.mark.every_kernel
@pytest.mark.parametrize("words", ["-f", "-af", "-g file"])
def test_a_line_that_hangs_up_at_once(machine, words):
    result = machine.run(["line11", "-k", "key", *words.split()], files=SECRETS)
    assert result.status == 69
    assert result.stderr.endswith("line11: no answer; the line hung up\n")
    assert result.files[SEED_NAME] != SECRETS[SEED_NAME]


def test_each_call_has_its_own_ephemeral_key(pack_machine):
    def hello(files, key="key"):
        result = pack_machine("11/40", "eis").run(["line11", "-k", key, "-g", "x"], files=files)
        return result.stdout[:43], result.files

    first, stepped = hello(SECRETS)
    others = hello(stepped)[0], hello(SECRETS, KEY[::-1].hex())[0]
    assert first[:1] == b"%" and len({first, *others}) == 3


@at(*EVERYWHERE)
def test_nothing_is_shown_on_the_line_in_clear(station):
    status, message = station.refusal("-c ls")
    assert status == 2 and message.startswith("the output would cross the line in clear")
    status, message = station.refusal(f"-l {station.own_terminal} -t <key")
    assert status == 2 and message.startswith("talk needs a line")


@at("11/40")
def test_a_machine_with_no_second_line(station):
    status, message = station.refusal("-l /dev/tty1")
    assert (status, message) == (3, "/dev/tty1: no such device, or it is not ready")


@at(*UNIXES)
def test_the_terminal_gets_its_modes_back_and_keeps_its_speed(station):
    with station.running("-s 4800; stty") as run:
        run.type(b"quit\r")
    modes = run.shown.partition(b"interrupted")[2]
    assert b"4800" in modes and b"raw" not in modes.replace(b"-raw", b"") and b"-echo " not in modes


@packrig.every_disk
def test_every_disk_takes_a_file(tmp_path, programs, medium):
    data = noise(2100)
    with OnPack(tmp_path, programs, "11/20", jitter=True, medium=medium).running("-f") as run:
        peer = run.peer().call()
        assert peer.ask(b"P" + size(len(data)) + b"file") == b""
        assert all(peer.ask(b"D" + data[at : at + 150]) == b"" for at in range(0, len(data), 150))
        assert peer.ask(b"E") == peer.ask(b"B") == b""
    assert run.files == {"file": data}


def test_a_full_disk_refuses_a_file_and_takes_a_smaller(tmp_path, programs):
    room = mkpack.bare(programs, ["1140/line11"], packrig.RX01).room()
    filler = {"filler": bytes(room - 14 * 512)}
    with OnPack(tmp_path, programs, "11/40", medium=packrig.RX01).running("-f", filler) as run:
        peer = run.peer().call()
        assert peer.ask(b"P" + size(20 * 512) + b"large") == b"Nno space left on device"
        assert peer.ask(b"P" + size(1) + b"small") == peer.ask(b"Dx") == peer.ask(b"E") == b""
        peer.ask(b"B")
    assert run.files == filler | {"small": b"x"}


def refuses_a_file_and_takes_a_smaller(station):
    with station.running("-f") as run:
        peer = run.peer().call()
        assert peer.ask(b"P" + size(2**32 - 1) + b"large")[:1] == b"N"
        assert peer.ask(b"P" + size(1) + b"small") == peer.ask(b"Dx") == peer.ask(b"E") == b""
        peer.ask(b"B")
    assert run.files == {"small": b"x"}


@at("v6", "v7", "29bsd")
def test_so_does_an_older_unix(station):
    refuses_a_file_and_takes_a_smaller(station)


def test_so_does_2_11bsd(bsd_disk, monkeypatch):
    """The volume that the tests share would take a minute to fill."""
    monkeypatch.setattr(bsd211, "SCRATCH_BLOCKS", 3000)
    with bsd211.Sandbox(bsd_disk) as small:
        refuses_a_file_and_takes_a_smaller(On211(small))


@at(*EVERYWHERE)
def test_a_key_that_was_typed_on_the_line(station):
    status, message = station.refusal(f"-k {KEY.hex()} -f")
    assert (status, message) == (2, "that key has crossed the line; put a new one in a file")


@at(*EVERYWHERE)
def test_a_command_is_not_run_without_its_input(station):
    status, message = station.refusal(f"-l {station.own_terminal} -c cat <key >out")
    assert status == 2 and message.startswith("-c carries no input")


def test_nor_from_a_pipe(bsd):
    result = bsd.sh("echo data | line11 -k key -l /dev/console -c cat", files=SECRETS)
    assert result.status == 2 and "-c carries no input" in result.stderr


def test_a_recorded_call_does_nothing_to_a_restored_answerer(tmp_path, programs):
    station = OnPack(tmp_path, programs, "11/40", jitter=True)
    with station.running("-f") as run:
        peer = run.peer().call()
        record = [frame(HELLO, peer.hello)]
        for message in b"P" + size(1) + b"file", b"Dx", b"E", b"B":
            record.append(peer.send(message))
            assert peer.receive() == b""
    assert run.files == {"file": b"x"}
    with station.running("-f") as run:
        player, marks = run.peer(), b""
        for each in record:
            player.write(each)
            marks += player.read_frame()[0]
        run.quit()
    assert (marks, run.files) == (b"=????", {})


@pytest.mark.requires("user namespaces")
@only("29bsd")
@pytest.mark.parametrize("shell", ["sh", "csh"])
def test_quit_at_a_login_terminal_ends_the_login(older, programs, shell):
    with closing(Sandbox(older.edition, programs, "11/34", "1140", WiredConsole)) as sandbox:
        unix = sandbox.mount(sandbox.volume(SECRETS))
        unix.shell(f"cp key {SEED_NAME} /; chdir /; echo 12tty1 >/etc/ttys; cp /dev/null /etc/rc")
        unix.console.line.settimeout(60)

        def until(keys, *words):
            unix.console.line.sendall(keys)
            heard = b""
            while not any(word in heard for word in words):
                heard += bytes(code & 127 for code in unix.console.line.recv(100))
            return heard

        unix.console.start()
        unix.console.send("\x04")
        until(b"", b"login: ")
        while not select.select([unix.console.line], [], [], 0.2)[0]:
            unix.console.line.sendall(b"@")  # getty drops what comes first; this kills a line
        until(b"root\r", b"# ")
        until(f"exec {shell}\r".encode(), b"# ")
        until(f"cd /; cp {SEED_NAME} $HOME; line11 -k key\r".encode(), b"type quit")
        assert b"# " not in until(b"quit\r", b"login: ", b"# ")
