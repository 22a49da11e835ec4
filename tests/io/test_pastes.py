"""What is pasted at a terminal is data and never reaches the shell; and dice never show."""

import os
import pty
import shlex
import termios
import threading
import time

import pytest

from chacha11.host.files import write_all
from chacha11.media.archive import Member
from chacha11.media.pack import BLOCK
from chacha11.sim.simh import find_simulator
from chacha11.sim.terminal import Terminal
from chacha11.systems.bsd211.dialogue import PROMPT, TAPE
from chacha11.systems.pack import mkpack
from support import agefiles, packrig
from support.agefiles import DMR, KEN
from support.hostmachine import finish, start
from support.launching import User
from support.sealing import (
    KEY,
    KEY_FILE,
    OTHER_KEY_FILE,
    SEED_NAME,
    armor,
    complains,
    dice,
    noise,
    seal,
)

boot = packrig.boot

ARMOR = armor(seal(noise(6000))).decode()
AGE_ARMOR = agefiles.armor(
    agefiles.header(agefiles.x25519(KEN)) + agefiles.NONCE + agefiles.chunk(noise(3000))
).decode()
FILES = {"right": KEY_FILE, "wrong": OTHER_KEY_FILE, "ken": KEN.file, "dmr": DMR.file}

# A command, what is pasted into it, and its complaint.
PASTES = [
    ("chacha -d -k wrong", ARMOR, "wrong key"),
    ("chacha -d -k right", ARMOR[:200] + "*" + ARMOR[200:900] + ARMOR[-200:], "bad armor"),
    ("chacha -d -k wrong", armor(seal(b"short")).decode(), "wrong key"),
    ("age11 -d -i dmr", AGE_ARMOR, "wrong identity"),
    ("age11 -d -i dmr", "Dear Ken,\necho ran\n" + AGE_ARMOR, "wrong identity"),
    ("age11 -y", "no key\n" + "echo ran\n" * 40 + "\x04", "not an identity"),
    ("age11 -d -i ken", ARMOR[:500] + "\necho ran\n\x04", "for chacha -d"),
    (
        f"chacha -k right -n {'00' * 12} -c 0xffffffff -o out",
        "echo ran\n" * 480 + "\x04",
        "ran out",
    ),
]


@pytest.mark.parametrize("cpu", ["11/40", "11/73"])
def test_a_refused_paste_gives_one_error(request, programs, tmp_path, cpu):
    if cpu == "11/73":
        request.getfixturevalue("bsd_disk")
    user = User(tmp_path, cpu)
    for name, content in FILES.items():
        (tmp_path / name).write_bytes(content)
    user.do("put", *FILES)
    shown = user.script("".join(f"{line}\n{paste}echo next\n" for line, paste, _ in PASTES))
    prompt = "$ " if user.on_pack else "# "
    for (line, _, cause), part in zip(PASTES, shown.split("echo next\nnext\n")[:-1], strict=True):
        assert part.count(prompt) == 2, part
        assert part.count(f"{line.split()[0]}: ") == part.count(cause) == 1, part


def test_a_machine_that_awaits_its_disk_is_not_typed_at(bsd_disk, tmp_path):
    (tmp_path / "slow.ini").write_text("deposit rq xtime 20000\n")
    slow = tmp_path / "slow"
    slow.write_text(f"#!/bin/sh\nexec {shlex.join([str(find_simulator()), f'{slow}.ini'])}\n")
    slow.chmod(0o755)
    line = "cp /bin/sh copy; rm copy; echo done\n"
    shown = User(tmp_path, "11/73").do("run", stdin=line.encode() * 8, SIMH=str(slow)).decode()
    assert f"# {line}done\n" * 8 in shown


@pytest.mark.parametrize("device", ["ts", "tto"])
def test_a_machine_that_awaits_its_tape_or_printer_is_busy(bsd, monkeypatch, device):
    monkeypatch.setattr("chacha11.sim.terminal.interactive", lambda: False)
    console, terminal = bsd.console, Terminal(bsd.console)
    usual = console.command(f"examine {device} time").split()[-1]
    console.command("attach ts0 slow.tap")
    with bsd.running():
        console.send(f"tar cf {TAPE} /bin/sh; echo done")
        console.expect(b"done")
    console.command(f"deposit {device} time 200000")
    console.start()
    console.send("\r")
    deadline = time.monotonic() + 300
    while not terminal.is_waiting():  # more often than `eventually` asks, or the transfer is missed
        assert time.monotonic() < deadline
        terminal.listen(0.002)
    console.stop()
    console.command(f"deposit {device} time {usual}")
    console.command("detach ts0")
    assert terminal.shown.endswith(b"\ndone\r\n" + PROMPT)


def test_cat_on_a_full_pack_skips_the_rest(boot, programs):
    pack = mkpack.bare(programs)
    pack.put("full", bytes(pack.room() - 2 * BLOCK))
    rig = boot(image=pack.to_bytes())
    shown = rig.type("cat > f\r" + "rm full\r" * 100 + "\x04")
    assert shown.endswith("f: no space left on the pack; skipping to ^D\n")
    assert rig.type("ls full\r").endswith(" full\n")


@pytest.mark.parametrize("cpu", ["", "--cpu 11/40"], ids=["host", "guest"])
def test_the_host_skips_the_rest_too(programs, cpu):
    keyboard, line = pty.openpty()
    modes = termios.tcgetattr(line)
    modes[3] &= ~termios.ECHO
    termios.tcsetattr(line, termios.TCSANOW, modes)
    text = armor(seal(noise(100_000))) + b"next\n"
    typist = threading.Thread(target=write_all, args=(keyboard, [text]))
    process = start(f"{cpu} -d -k {KEY[::-1].hex()}", stdin=line)
    typist.start()
    complains(finish(process), 1, "wrong key", "skipping to the END line")
    typist.join()
    assert os.read(line, 100) == b"next\n"
    os.close(keyboard)
    os.close(line)


@pytest.mark.parametrize("ending", ["\r\x04", "\x03"], ids=["done", "interrupted"])
def test_rolls_do_not_show_on_the_pack(boot, programs, ending):
    rig = boot(image=mkpack.pristine(programs).to_bytes())
    rig.console.send("chacha -s\r")
    rig.console.expect(b"do not show\r")
    shown = rig.type(f"{dice(100).decode()}9\x7f{ending}")
    assert shown.strip() in ("", "^C\nchacha: interrupted")
    assert (SEED_NAME in rig.files()) == ("\x04" in ending)
    assert rig.type("echo back\r") == "echo back\nback\n"


@pytest.mark.parametrize("ending", ["\r\x04", "\x03"], ids=["done", "interrupted"])
def test_rolls_do_not_show_under_2_11bsd(bsd, ending):
    bsd.put([Member("seed", b"")], "/mnt/dice")
    with bsd.running() as console:
        console.send("CHACHA_SEED=/mnt/dice/seed chacha -s\r")
        console.expect(b"do not show")
        console.send(dice(100) + ending.encode())
        console.expect(PROMPT)
        assert dice(100)[:4] not in console.before
    assert len(bsd.get("seed", directory="/mnt/dice")["seed"]) == 32 * ("\x04" in ending)
    assert bsd.shell("echo echoed") == "echoed\n"  # which waits for its own echo
