"""The second serial line, /dev/tty1, and the room that a program must leave for it."""

import struct
from functools import partial

import pytest

from chacha11.sim.secondline import FAST_RATE, WiredConsole
from chacha11.sim.simh import SIM_PROMPT
from chacha11.systems.pack import dialogue, mkpack
from support import packrig
from support.optional import require
from support.packrig import ECHO, RAW, RDONLY, RDWR, TIOCSETP, Dialogue, every_disk, program
from support.sealing import KEY_FILE, SEED, SEED_NAME, armor, noise, seal, unarmor, unseal

ENOENT, ENXIO, ENOTTY, ENOSYS = 2, 6, 25, 78
DTR, RTS, INTERRUPTS = 0o2, 0o4, 0o100
EVERY_BYTE = bytes(range(256))

boot = packrig.boot


@pytest.fixture
def wired(boot):
    require("user namespaces")

    def wired(files=None, **how):
        rig = boot(files, simulator=partial(WiredConsole, rate=FAST_RATE), **how)
        rig.console.line.settimeout(30)
        return rig

    return wired


def receive(rig, count):
    data = b""
    while len(data) < count:
        data += rig.console.line.recv(count - len(data))
    return data


def deliver(rig, data):
    rig.during_pause(rig.console.line.sendall, data, "line_interrupt")


def opening():
    """A script that has the line as descriptor 3, and the console as 4."""
    script = Dialogue()
    script("open", "/dev/tty1", RDWR)
    script("open", "/dev/tty", RDONLY)
    return script


@every_disk
def test_every_byte_crosses_both_ways(wired, medium):
    script = opening()
    script("write", 3, EVERY_BYTE, 256)
    script.pause()
    first, rest = script.read(3, 10), script.read(3, 1000)
    script.say(b"more")
    last = script.read(3, 1000)
    rig = wired({"script": script}, medium=medium)
    rig.begin()
    assert receive(rig, 256) == EVERY_BYTE
    deliver(rig, EVERY_BYTE)
    rig.console.expect(b"more")
    assert rig.console.before.strip() == b""
    rig.console.line.sendall(b"x")
    answers = rig.answers()
    assert (first(answers), rest(answers), last(answers)) == (
        EVERY_BYTE[:10],
        EVERY_BYTE[10:],
        b"x",
    )


@pytest.mark.parametrize("protocol", [False, True])
def test_512_characters_can_wait_and_a_read_fails_where_more_were_lost(wired, protocol):
    """Or it is empty, for a program that will have them sent again."""
    script, data = opening(), noise(600)
    if protocol:
        script.set_modes(3, packrig.RAW, packrig.TIOCSETP)
    script.pause()
    kept, gap = script.read(3, 1000), script.read(3, 1000)
    script.pause()
    later = script.read(3, 1000)
    rig = wired({"script": script})
    rig.begin()
    for part in data, b"later":
        deliver(rig, part)
    answers = rig.answers()
    assert (kept(answers), later(answers)) == (data[:512], b"later")
    assert gap(answers) == (b"" if protocol else None)


def test_so_does_one_where_the_interface_was_overrun(wired):
    script = opening()
    script.pause()
    gap = script.read(3, 1000)
    rig = wired({"script": script})
    rig.begin()
    rig.console.expect(b"go!")
    rig.overrun("line_interrupt", lambda: rig.console.line.sendall(b"x"))
    rig.end_pause()
    assert gap(rig.answers()) is None


def test_it_is_a_terminal_apart_from_the_console(wired):
    script = opening()
    stats = [script.buffer(52) for _ in range(3)]
    script("stat", "/dev/tty1", stats[0])
    script("fstat", 3, stats[1])
    script("fstat", 4, stats[2])
    changes = [script.set_modes(3, RAW), script.set_modes(3, 0, TIOCSETP)]
    line, console, other = script.modes(3), script.modes(4), script("ioctl", 3, 0, 0, bytes(6))
    rig = wired({"script": script})
    rig.begin()
    answers = rig.answers()
    assert [answers[call] for call in (*changes, other)] == [0, 0, -ENOTTY]
    assert (line(answers), console(answers)) == (RAW, ECHO)
    by_name, by_descriptor, the_consoles = (answers[each][:6] for each in stats)
    assert by_name == by_descriptor != the_consoles
    assert struct.unpack("<3H", by_name)[2] >> 12 == 2


def test_the_console_is_edited_while_a_program_that_reads_it_waits_for_the_line(wired):
    script = opening()
    idle = [script.select(3, 0), script.select(4, 0)]
    script.say(b"go!")
    ready = script.select(3)
    text = script.read(4, 100)
    rig = wired({"script": script})
    rig.begin()
    rig.console.expect(b"go!")
    rig.console.send("ab\x7fc\r")
    rig.console.expect(b"ab\b \bc\r\n")
    rig.console.line.sendall(b"x")
    answers = rig.answers()
    assert ([answers[call] for call in (*idle, ready)], text(answers)) == ([0, 0, 1], b"ac\n")


def test_otherwise_what_is_typed_ahead_is_left_for_the_shell(wired):
    script = opening()
    script.pause()
    script.select(3, 0)
    rig = wired({"script": script})
    rig.begin()
    rig.during_pause(rig.console.send, b"echo x\r", "kbd_interrupt")
    rig.console.expect(b"$ echo x\r\nx\r\n")


def test_the_shell_dials_and_listens_and_leaves_nothing_behind(wired):
    rig, secret = wired(commands=["set dlo0 dataset"]), noise(20).hex().encode()
    rig.ok("echo ATDT123 > /dev/tty1")
    assert receive(rig, 8) == b"ATDT123\n"
    status = int(rig.simh("examine dli csr[0]").split()[-1], 8)
    assert status & (DTR | RTS | INTERRUPTS) == DTR | RTS
    dialogue.enter(rig.console, "cat < /dev/tty1")
    rig.console.stop()
    assert rig.until("clock_wait")
    rig.console.start()
    rig.console.line.sendall(secret)
    rig.console.expect(secret)
    assert secret in rig.memory()
    assert rig.type("\x03") == "^C\n"
    assert secret[-8:] not in rig.memory()


def test_what_one_command_left_unread_is_not_the_next_ones(wired):
    script = opening()
    left = script.select(3, 0)
    script.pause()
    rig = wired({"script": script})
    for _ in range(2):
        rig.begin()
        deliver(rig, b"unread")
        assert rig.answers()[left] == 0


def test_chacha_takes_its_compact_form_to_leave_room_for_the_line(wired, programs):
    pack, plain = mkpack.pristine(programs), noise(100)
    for name, data in {"key": KEY_FILE, SEED_NAME: SEED, "f": plain}.items():
        pack.put(name, data)
    rig = wired(image=pack.to_bytes(), kilobytes=48)
    rig.ok("chacha -k key f > /dev/tty1")
    assert unseal(unarmor(receive(rig, len(armor(seal(plain)))))) == plain


def test_chacha_opens_what_comes_down_the_line(wired, programs):
    pack, plain = mkpack.pristine(programs), noise(100)
    pack.put("key", KEY_FILE)
    rig = wired(image=pack.to_bytes(), kilobytes=56)
    dialogue.enter(rig.console, "chacha -d -k key < /dev/tty1 > f")
    rig.console.stop()
    assert rig.until("clock_wait")
    rig.console.start()
    rig.console.line.sendall(armor(seal(plain)))
    assert dialogue.wait(rig.console) == (0, "")
    assert rig.files()["f"] == plain


def test_no_interrupt_leads_to_the_annex_while_the_shell_is_read_over_it(wired):
    script = opening()
    script.set_modes(4, RAW)
    script.select(3, 1)
    script("exit", 0)
    rig = wired({"script": script})
    rig.simh(f"break {rig.address('await_within'):o}")
    rig.begin()
    rig.console.expect(SIM_PROMPT)
    assert rig.until("shell_reload", unless="shell_prompt")
    assert rig.until("drive_read")
    assert min(map(rig.console.examine, ("60", "100"))) >= rig.address("mon_resident")
    assert not rig.console.examine("dli csr[0]") & INTERRUPTS
    assert rig.until("clock_tick")
    assert not rig.console.examine("clk ie")


def test_a_missing_line(boot):
    script = Dialogue()
    opened = script("open", "/dev/tty1", RDWR)
    rig = boot({"script": script}, commands=["set dli disabled"])
    assert rig.run("echo > /dev/tty1") == (3, "/dev/tty1: no such device, or no tape in it\n")
    rig.begin()
    assert rig.answers()[opened] == -ENXIO


def prober(size, *call):
    """A program of this size, which makes a call and exits with its r0."""
    pushes = [word for argument in reversed(call[1:]) for word in (0o12746, argument)]
    code = [*pushes, 0o5046, 0o104400 + call[0], 0o10046, 0o5046, 0o104401]
    words = [0o405, *struct.unpack("<5H", b"/dev/tty1\0"), *code]  # br past the name, at 402
    return program(*words, bss=size - 0o400 - 2 * len(words))


@every_disk
def test_a_program_has_the_annex_only_if_it_leaves_room(wired, medium):
    large, opens, selects = 49_000, (5, 0o402, RDWR), (93, 0, 0, 0, 0, 0)
    files = {"a": prober(46_000, *opens), "b": prober(large, *opens), "c": prober(large, *selects)}
    rig = wired(files, medium=medium, kilobytes=56)
    assert [rig.run(name)[0] for name in "abca"] == [3, ENOENT, ENOSYS, 3]
    status, message = rig.run("b > /dev/tty1")
    assert (status, "not enough memory" in message) == (3, True)
