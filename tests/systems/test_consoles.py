"""The dialogue with a Unix that has other things to do."""

import re

import pytest

from chacha11.media.archive import Member
from chacha11.systems.bsd211.dialogue import PROMPT
from chacha11.systems.research import kernel
from support.older import IV, holes, only
from support.sealing import KEY_FILE

LINE, LINES = b"abcdefghij" * 24, 40
# Each sync gives a disk a long queue, and its interrupts come before the keyboard's.
LOAD = b"cp /unix /tmp/load; cp /unix load; ls -l /bin /usr/bin /etc >/tmp/list; sync\n" * 1000
TIDY = "rm -f script load /tmp/load /tmp/list"


def typed_under_load(system, prompt):
    """The lines that dd gives back, while the file `script` runs."""
    lines = []
    with system.running() as console:
        # The load never waits for so quick a disk, and 2.9BSD might leave an equal no turn at all.
        console.send("nice sh script &\r")
        console.expect(re.compile(rb"(\d+)\r\n" + re.escape(prompt)))
        writer = int(console.match[1])
        console.send("dd bs=512\r")
        console.expect(b"\n")
        for _ in range(LINES):
            console.send(LINE + b"\r")
            console.expect(re.compile(rb"\n(.*)\r\n"))
            lines.append(console.match[1])
        console.send("\x04")
        console.expect(prompt)
    system.shell(f"kill {writer}; sleep 1; {TIDY}")
    return lines


@pytest.mark.costly
def test_no_key_is_lost_while_a_disk_is_busy(older):
    lines = typed_under_load(older.mount(older.volume({"script": LOAD})), b"# ")
    older.unmount()
    assert lines == [LINE] * LINES


@pytest.mark.costly
def test_nor_is_one_under_211bsd(bsd):
    bsd.put([Member("script", LOAD)], "/mnt")
    bsd.shell("cd /mnt")
    lines = typed_under_load(bsd, PROMPT)
    bsd.shell("cd /")
    assert lines == [LINE] * LINES


@only("v6")
def test_a_process_that_is_ready_to_run_is_seen(older):
    """Were it not, the launcher would now and then type a line before its prompt."""
    symbols = kernel.addresses(older.sh("cat /unix >../out").stdout)
    unix = older.mount(older.volume({"key": KEY_FILE, "big": holes(15 << 20)}))
    hog = f"chacha -k key -n {IV.hex()} big >/dev/null"
    with unix.running() as console:
        console.send(f"{hog} | {hog}\r")
        console.expect(b"\n")
    console.command("step 2000000")
    for _ in range(10):
        console.command("step 100000")
        assert older.edition.busy(console, symbols)
    with unix.running():
        console.send(unix.interrupt)
        console.expect(b"# ")
    older.unmount()
    assert not older.edition.busy(console, symbols)


def test_a_job_is_over_when_all_of_it_has_ended(older):
    assert older.sh("(sleep 1; echo late >file) &").files == {"file": b"late\n"}
