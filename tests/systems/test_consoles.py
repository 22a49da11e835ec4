"""The dialogue with a Unix that has other things to do."""

import re
import struct

from chacha11.media.archive import Member
from chacha11.systems.bsd211.dialogue import PROMPT
from chacha11.systems.research import kernel
from support.checkout import eventually
from support.older import left, only

LINE, LINES = b"abcdefghij" * 24, 40
# Each sync gives a disk a long queue, and its interrupts come before the keyboard's.
CHORES = b"cp /unix /tmp/load; cp /unix load", b"ls -l /bin /usr/bin /etc >/tmp/list; sync"
# A shell reads 64 bytes at a time, or a multiple, so emptying its script cuts no line in two.
LOAD = b"".join(line.ljust(63) + b"\n" for line in CHORES) * 1000
TIDY = "rm -f script load /tmp/load /tmp/list"
# An a.out of V6's that never sleeps: mov $1,r0; sys write; 1f; 2; br .; 1: <up>
SPIN = struct.pack("<14H", 0o407, 14, 0, 0, 0, 0, 0, 1, 0o12700, 1, 0o104404, 12, 2, 0o777) + b"up"


def typed_under_load(system, prompt):
    """The lines that dd gives back, while the file `script` runs."""
    lines = []
    with system.running() as console:
        # The load never waits for so quick a disk, and 2.9BSD might leave an equal no turn at all.
        console.send("nice sh script &\r")
        console.expect(re.compile(rb"\d+\r\n" + re.escape(prompt)))
        console.send("dd bs=512\r")
        console.expect(b"\n")
        for _ in range(LINES):
            console.send(LINE + b"\r")
            console.expect(re.compile(rb"\n(.*)\r\n"))
            lines.append(console.match[1])
        console.send("\x04")
        console.expect(prompt)
    system.shell(f"cp /dev/null script; wait; {TIDY}")
    return lines


def test_no_key_is_lost_while_a_disk_is_busy(older):
    lines = typed_under_load(older.mount(older.volume({"script": LOAD})), b"# ")
    older.unmount()
    assert lines == [LINE] * LINES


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

    def busy_a_little_later():
        older.unix.console.command("step 100000")
        return older.edition.busy(older.unix.console, symbols)

    unix = older.mount(older.volume({"spin": SPIN}))
    unix.quietly("chmod 700 spin")
    with unix.running() as console:
        console.send("./spin\r")
        console.expect(b"up")
    assert all(busy_a_little_later() for _ in range(10))
    with unix.running():
        console.send(unix.interrupt)
        console.expect(b"# ")
    older.unmount()
    eventually(lambda: not busy_a_little_later())


def test_a_command_is_heard_to_end_whatever_became_of_its_echo(older):
    unix = older.mount(older.volume())
    unix.quietly("stty -echo")
    assert unix.shell("echo heard") == "heard\n"
    unix.quietly("stty echo")
    older.unmount()


def test_a_broken_echo_does_not_pass_for_a_refusal_to_unmount(older, monkeypatch):
    console = older.mount(older.volume({"file": b"kept"})).console
    send = console.send

    def with_a_stray_space(keys):
        send(keys.replace("\r", " \r") if isinstance(keys, str) else keys)

    monkeypatch.setattr(console, "send", with_a_stray_space)
    assert left(older) == {"file": b"kept"}


def test_a_job_is_over_when_all_of_it_has_ended(older):
    assert older.sh("(sleep 1; echo late >file) &").files == {"file": b"late\n"}
