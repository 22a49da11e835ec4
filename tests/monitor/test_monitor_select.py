"""The raw console, select, and the time with and without a line clock."""

import struct

import pytest

from chacha11.sim.simh import SIM_PROMPT
from chacha11.systems.pack import dialogue, mkpack
from support import packrig
from support.packrig import ECHO, RAW, RDONLY, RDWR, TIOCSETN, TIOCSETP, Dialogue, fd_set

EIO, EBADF, EINVAL = 5, 9, 22
XON, XOFF = b"\x11", b"\x13"
EIGHT_BITS = ["set tti 8b", "set tto 8b"]

boot = packrig.boot


def at_the_console():
    """A script that has it as descriptor 3."""
    script = Dialogue()
    script("open", "/dev/tty", RDWR)
    return script


def press(rig, keys, interrupt="kbd_interrupt"):
    return rig.during_pause(rig.console.send, keys, interrupt)


@pytest.fixture
def clockless(boot, programs):
    def clockless(script):
        pack = mkpack.bare(programs, ["1120/t-calls"])
        pack.put("script", bytes(script))
        return boot(image=packrig.without_clock(pack))

    return clockless


@pytest.mark.parametrize("request_", [TIOCSETN, TIOCSETP], ids=["TIOCSETN", "TIOCSETP"])
def test_no_key_means_anything_to_a_raw_console(boot, request_):
    keys = b"a\x03\x13\x11\x04\x15\x7f\b\r\n\0\x83\x13"
    script = at_the_console()
    script.set_modes(3, RAW, request_)
    during = script.modes(3)
    script.say(b"go\n")
    reads = [script.read(3, 1) for _ in keys]
    script.say(b"done\n")
    script.set_modes(3, ECHO, request_)
    after = script.modes(3)
    script.say(b"cooked\n")
    line = script.read(3, 100)
    rig = boot({"script": script}, commands=EIGHT_BITS)
    rig.begin()
    rig.console.expect(b"go\n")
    rig.console.send(keys)
    rig.console.expect(b"cooked\r\n")
    assert rig.console.before == b"done\n"
    rig.console.send("x\x7fy\r")
    answers = rig.answers()
    assert b"".join(read(answers) for read in reads) == keys
    assert (during(answers), after(answers), line(answers)) == (RAW, ECHO, b"y\n")


def test_a_raw_console_fails_a_read_where_it_overflowed_and_recovers(boot):
    script, keys = at_the_console(), bytes(65 + n % 26 for n in range(1100))
    script.set_modes(3, RAW)
    script.pause()
    kept, gap = script.read(3, 2000), script.read(3, 2000)
    script.say(b"more")
    later = script.read(3, 2000)
    rig = boot({"script": script}, commands=EIGHT_BITS)
    rig.begin()
    assert press(rig, keys, "raw_interrupt").strip() == b""
    rig.console.expect(b"more")
    assert rig.console.before.strip() == b"[input lost]"
    rig.console.send("!")
    answers = rig.answers()
    assert (kept(answers), gap(answers), later(answers)) == (keys[:1024], None, b"!")


def test_going_raw_ends_both_pauses_and_keeps_what_was_typed_ahead(boot):
    script = at_the_console()
    script.pause()
    script.set_modes(3, RAW)
    ahead = script.read(3, 1000)
    rig = boot({"script": script}, commands=EIGHT_BITS)
    rig.begin()
    assert XOFF in press(rig, b"x" * 600 + XOFF)
    assert ahead(rig.answers()) == b"x" * 600
    assert XON in rig.console.before


@pytest.mark.parametrize("end", [("exit", 0), ("peek", 1)], ids=["exit", "bus error"])
def test_raw_ends_with_the_program_and_its_input_is_not_run(boot, end):
    script = at_the_console()
    script.set_modes(3, RAW)
    script.pause()
    script(*end)
    rig = boot({"script": script})
    rig.begin()
    press(rig, b"rm script\r", "raw_interrupt")
    rig.console.expect(b"$ ")
    assert rig.type("echo ab\x7fc\r") == "echo ab\b \bc\nac\n"
    assert "script" in rig.files()


def test_a_half_typed_line_lasts_from_select_to_select_and_into_the_read(clockless):
    script = at_the_console()
    waits = [script.select(3, 0)]
    script.pause()
    waits += [script.select(3, 1), script.select(3, 0)]
    script.say(b"|")
    first = script.read(3, 100)
    waits.append(script.select(3))
    second = script.read(3, 1)
    waits.append(script.select(3, 0))
    third = script.read(3, 100)
    waits.append(script.select(3))
    end = script.read(3, 100)
    rig = clockless(script)
    rig.begin()
    press(rig, b"x\x15abc")
    rig.console.expect(b"x\b \babc\r\n|")
    rig.console.send("\x7f\x7fd\r\nq\x7fef\r\x04")
    answers = rig.answers()
    assert [answers[call] for call in waits] == [0, 0, 0, 1, 1, 1]
    assert [read(answers) for read in (first, second, third, end)] == [b"ad\n", b"e", b"f\n", b""]


@pytest.mark.parametrize(
    ("modes", "keys", "shown"),
    [
        (ECHO, b"ox\x7fn", b"ox\b \bn\r\nthree\r\non\r\nfour\r\non"),
        (ECHO, b"x\x15", b"x\b \bthree\r\nfour\r\n"),
        (ECHO, b"on\r", b"on\r\nthree\r\nfour\r\n"),
        (0, b"on", b"three\r\nfour\r\n"),
    ],
    ids=["half a line", "an erased line", "a whole line", "no echo"],
)
def test_output_never_runs_into_what_is_being_typed(boot, modes, keys, shown):
    script = at_the_console()
    script.set_modes(3, modes)
    script.pause()
    script.select(3, 0)
    writes = [script("write", 2, text, len(text)) for text in (b"thr", b"ee\n", b"four\n")]
    line = script.read(3, 100)
    rig = boot({"script": script})
    rig.begin()
    before = press(rig, keys)
    rig.console.expect(b"four\r\n")
    before += rig.console.before + b"four\r\n"
    whole = keys.endswith(b"\r")
    rig.console.send(b"" if whole else b"e\r")
    answers = rig.answers()
    rest = b"e\r\n" if modes and not whole else b""
    assert (before + rig.console.before).lstrip() == shown + rest
    assert [answers[call] for call in writes] == [3, 3, 5]
    assert line(answers) == (b"on\n" if whole else b"one\n" if b"n" in keys else b"e\n")


def test_lost_input_makes_the_console_ready_and_the_read_fail(boot):
    script = at_the_console()
    script.pause()
    for _ in range(4):
        script.read(3, 256)
    ready, read = script.select(3), script("read", 3, bytes(256), 256)
    rig = boot({"script": script})
    rig.begin()
    press(rig, (b"x" * 249 + b"\r") * 5)
    answers = rig.answers()
    assert (answers[ready], answers[read]) == (1, -EIO)


def test_interrupt_ends_a_select(boot):
    script = at_the_console()
    script.say(b"go!")
    script.select(3)
    rig = boot({"script": script})
    rig.begin()
    rig.console.expect(b"go!")
    rig.console.send("half")
    rig.console.expect(b"half")
    rig.console.send("\x03")
    assert dialogue.wait(rig.console) == (130, "^C\n")


def test_what_select_takes(boot):
    script, second = at_the_console(), struct.pack("<4H", 0, 1, 0, 0)
    script("open", "/dev/null", RDONLY)
    idle, file = script.buffer(fd_set(3)), script.buffer(fd_set(0))
    calls = [
        (0, script("select", 4, idle, 0, bytes(8))),
        (1, script("select", 1, file, 0, second)),
        (1, script.select(4, 1)),
        (-EBADF, script.select(5, 1)),
        (-EINVAL, script("select", 4, fd_set(0, 3), 0, second)),
        (-EINVAL, script("select", 4, fd_set(), 0, second)),
        (-EINVAL, script("select", 4, 0, 0, second)),
        (-EINVAL, script("select", 4, fd_set(0), fd_set(1), second)),
    ]
    rig = boot({"script": script})
    rig.begin()
    answers = rig.answers()
    assert [(answers[call], call) for _, call in calls] == calls
    assert (answers[idle], answers[file]) == (fd_set(), fd_set(0))


@pytest.mark.parametrize("cpu", ["11/20", "11/03", "11/23", "11/70"])
def test_a_second_is_60_ticks_of_a_clock_and_is_spent_in_wait(boot, cpu):
    script = at_the_console()
    script.say(b"go!")
    script.select(3)
    script.read(3, 1)
    before, waited, after = script.time(), script.select(3, 1), script.time()
    rig = boot({"script": script}, cpu=cpu)
    rig.begin()
    rig.console.expect(b"go!")
    rig.console.stop()
    assert rig.until("clock_interrupt")
    rig.console.command(f"break {rig.address('await_within'):o}")
    rig.console.start()
    rig.console.send("\r")
    rig.console.expect(SIM_PROMPT)
    assert rig.until("clock_wait")
    assert rig.until("clock_interrupt")
    assert rig.until("clock_wait")
    assert "WAIT" in rig.console.command(f"examine -m {rig.console.examine('pc'):o}")
    assert rig.until("clock_interrupt", 57, unless="call_gettimeofday")
    assert not rig.until("clock_interrupt", 3, unless="call_gettimeofday")
    rig.console.start()
    answers = rig.answers()
    assert answers[waited] == 0
    assert after(answers) - before(answers) in (1, 2)  # a tick may fall outside the select


def test_with_no_clock_a_second_is_no_shorter_on_the_fastest_machine(clockless):
    """An 11/70 takes 0.9 µs for a dec and a branch."""
    script = at_the_console()
    times = [script.time()]
    for seconds in 1, 2:
        script.select(3, seconds)
        times.append(script.time())
    rig = clockless(script)
    rig.simh(f"break {rig.address('await_within'):o}")
    rig.begin()
    rig.console.expect(SIM_PROMPT)
    rig.console.command("nobreak all")
    rig.console.command(f"break {rig.address('call_gettimeofday'):o}")
    assert "Step expired" in rig.console.command(f"step {int(2 / 0.9e-6)}")
    assert "Breakpoint" in rig.console.command(f"step {int(0.2 / 0.9e-6)}")
    rig.console.command("nobreak all")
    rig.console.start()
    answers = rig.answers()
    assert [time(answers) for time in times] == [0, 1, 3]


@pytest.mark.parametrize("selects", [True, False])
def test_with_no_clock_steady_noise_keeps_the_time_of_a_program_that_selects(clockless, selects):
    """Nothing is waited for once the noise has begun: 2,000 characters take 1 s at 19,200 baud."""
    script = at_the_console()
    script.set_modes(3, RAW)
    for _ in range(2):
        script.pause()
        if selects:
            script.select(3, 1)
        script.read(3, 1000)
    time = script.time()
    rig = clockless(script)
    rig.begin()
    for _ in range(2):
        press(rig, b"~" * 1000, "raw_interrupt")
    assert time(rig.answers()) == selects
