"""Signals and terminals under V6, V7 and 2.9BSD, where core files cannot be turned off."""

import re

import pytest

from chacha11.sim.record import memory
from chacha11.systems.research.dialogue import PROMPT
from support.checkout import eventually
from support.older import FILES, IV, holes, left
from support.sealing import KEY, SEED_NAME, armor, dice, seal, unarmor, unseal

QUIT = b"\x1c"
BUSY = f"chacha -v -k key -n {IV.hex()} -o old big"
BIG = FILES | {"big": holes(8_000_000)}
NAMES = {*BIG}


@pytest.fixture
def unix(older):
    """With the files mounted. Call `left` at the end."""
    return older.mount(older.volume(BIG))


def start(unix, line, sign):
    with unix.running() as console:
        console.send(line + "\r")
        console.expect(sign)


def press(unix, key):
    with unix.running() as console:
        console.send(key)
        console.expect(b"\n" + PROMPT)
        return console.before.decode()


def has_key(unix):
    found = memory(unix.console, 248 * 1024)
    return any(KEY[at : at + 8] in found for at in range(0, len(KEY), 8))


def test_the_interrupt_key_keeps_the_old_file_and_wipes_memory(older):
    older.close()  # other tests have left the key in its buffers
    unix = older.mount(older.volume(BIG))
    start(unix, BUSY, b" KB")
    assert has_key(unix)
    assert "chacha: interrupted" in press(unix, unix.interrupt)
    assert not has_key(unix)
    files = left(older)
    assert files.keys() == NAMES and files["old"] == FILES["old"]


def test_the_quit_key_leaves_no_core(older, unix):
    start(unix, BUSY, b" KB")
    assert "chacha: interrupted" in press(unix, QUIT)
    assert "core" not in unix.shell("ls")
    start(unix, "dd bs=80\rping", re.compile(rb"ping\s+ping\s"))
    press(unix, QUIT)
    assert left(older).keys() == NAMES | {"core"}


def test_every_signal_that_can_be_sent_leaves_no_core_and_no_draft(older, unix):
    for number in 1, 4, 5, 6, 7, 8, 10, 11, 12:
        pid = re.search(r"\d+", unix.shell(f"{BUSY.replace('-v ', '')} & echo"))[0]
        eventually(lambda: ".chacha." in unix.shell("ls -a"))
        assert "chacha: " in unix.shell(f"kill -{number} {pid}; wait"), number
    files = left(older)
    assert files.keys() == NAMES and files["old"] == FILES["old"]


def test_a_terminal_gets_armor_and_gives_it(older, unix):
    assert unseal(unarmor(unix.shell("chacha -k key old").encode())) == FILES["old"]
    start(unix, "chacha -d -k key -o new", b"new\r\n")
    press(unix, armor(seal(b"hello\n")).replace(b"\n", b"\r"))
    assert left(older)["new"] == b"hello\n"


@pytest.mark.parametrize("ending", ["end of file", "interrupt"])
def test_dice_are_not_echoed_and_the_echo_comes_back(older, unix, ending):
    start(unix, "chacha -s", b"do not show\r\n")
    rolls = dice(110)
    with unix.running() as console:
        console.send(rolls + b"\r" + (b"\x04" if ending == "end of file" else unix.interrupt))
        console.expect(PROMPT)
        assert rolls[:8] not in console.before
        console.send("echo b'ack'\r")
        console.expect(b"back\r\n" + PROMPT)
        assert b"echo b'ack'" in console.before
    assert (SEED_NAME in left(older)) == (ending == "end of file")
