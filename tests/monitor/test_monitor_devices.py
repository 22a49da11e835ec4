"""The console, the paper tape and the disk, working and failing."""

import base64

from chacha11.media.pack import BLOCK, BOOT_BLOCKS
from chacha11.systems.pack import dialogue
from support import packrig
from support.checkout import eventually
from support.packrig import CREAT, DISK, WRONLY, Answers, Script
from support.sealing import noise

XON, XOFF = b"\x11", b"\x13"
EIGHT_BITS = ["set tti 8b", "set tto 8b"]

boot = packrig.boot


def spinner(*steps):
    """A script that says "go" and then computes for ever."""
    script = Script()
    for step in (*steps, ("write", 2, b"go!", 3), ("spin",)):
        script(*step)
    return script


def start(rig, line):
    rig.console.send(line + "\r")
    rig.console.expect(b"go!")


def test_erase_kill_and_end_of_file(boot):
    rig = boot(commands=EIGHT_BITS)
    assert rig.type("echo ab\x7fc\r") == "echo ab\b \bc\nac\n"
    rig.type("rm x\x15\x7f\bcat > f\r\nab\bc\r\n\r\nlost\x15x\ny\x04z\0\r\x04")
    rig.type(b"cat > g\x8d" + bytes([ord("p") | 0x80]) + b"\x84\x84" + b"\r")
    assert rig.files() == {"f": b"ac\n\nx\nyz\n", "g": b"p"}


def test_a_line_can_be_read_in_pieces(boot):
    script = Script()
    pieces = [script.buffer(2) for _ in range(5)]
    script("open", "/dev/tty", 0)
    reads = [script("read", 3, piece, 2) for piece in pieces]
    rig = boot({"script": script})
    rig.type("t-calls < script > out\rax\x7fbc\rde\x04\x04f\x7fghleft\r")
    answers = Answers(rig.files()["out"])
    got = [answers[piece][: answers[read]] for piece, read in zip(pieces, reads, strict=True)]
    assert got == [b"ab", b"c\n", b"de", b"", b"gh"]
    assert rig.ok("status") == "0\n"


def test_a_line_can_be_killed_any_number_of_times(boot):
    rig = boot()
    for _ in range(6):
        rig.console.send("x" * 250 + "\x15y\x7f")
        rig.console.expect(b"y\b \b")
    assert rig.ok("echo whole") == "whole\n"


def test_1024_characters_can_wait(boot):
    text = (b"x" * 63 + b"\r") * 15 + b"y" * 55 + b"\r\x04"
    rig = boot()
    waiting = b"cat >f\r" + text
    assert len(waiting) == 1024
    rig.type(XOFF + waiting + XON)
    assert rig.files()["f"] == text[:-1].replace(b"\r", b"\n")


def test_a_paste_arrives_whole(boot):
    text = base64.encodebytes(noise(4000)) + b"long" * 300 + b"\n"
    rig = boot()
    rig.console.send("cat > f\r")
    for at in range(0, len(text), 2000):  # no more at once than a pty holds
        rig.console.send(text[at : at + 2000])
        rig.console.expect(text[at : at + 2000].split()[-1])
    rig.type("\x04")
    assert rig.files() == {"f": text}


def test_commands_can_be_typed_ahead(boot):
    rig = boot({"big": noise(400_000)})
    rig.console.send("cat big > copy\rcmp big copy\rcat > f\rtext\r\x04echo done\r")
    rig.console.expect(b"\ndone")
    assert rig.files() == {"big": noise(400_000), "copy": noise(400_000), "f": b"text\n"}


def test_a_busy_machine_asks_the_terminal_to_pause(boot):
    rig = boot({"script": spinner()}, commands=EIGHT_BITS)
    start(rig, "t-calls < script")
    rig.console.send("x" * 600)
    rig.console.expect(XOFF)
    rig.console.send("\x03")
    rig.console.expect(XON)
    assert "x" not in rig.type("echo\r")


def test_the_terminal_can_ask_for_a_pause(boot):
    rig = boot()
    rig.console.send(XOFF + b"echo x > f\r")
    eventually(lambda: not rig.console.has_keys())
    rig.simh("step 2000000")  # far more than the command takes
    assert rig.files() == {}
    rig.type(XON)
    assert rig.files() == {"f": b"x\n"}


def test_an_overflow_is_reported_and_no_damaged_line_is_run(boot):
    rig = boot({"f": b""})
    rig.console.send(XOFF + b"\r" + b"#" * 201 + b"\r" + b"#\r" * 409 + b"rm ffffffff\r" + XON)
    rig.console.expect(b"[input lost]")
    assert "I/O error" in rig.until_prompt()
    assert rig.files() == {"f": b""}


def test_interrupt_at_the_prompt_and_in_a_command(boot):
    rig = boot({"f": b"old", "script": spinner(("open", "g", WRONLY | CREAT, 0o600))})
    assert rig.type("rm f\x03").endswith("^C\n")
    rig.console.send("cat > f\rnew\r")
    rig.console.expect(b"new\r\n")
    assert rig.type("\x03") == "^C\nf: not replaced\n"
    start(rig, "t-calls < script")
    assert rig.type("\x03") == "^C\n"
    assert rig.ok("status") == "130\n"
    assert (rig.files().keys(), rig.files()["f"]) == ({"f", "script"}, b"old")


def test_interrupt_reaches_the_handler(boot):
    made = [("catch", "tmp"), ("open", "tmp", WRONLY | CREAT, 0o600), ("close", 3)]
    reading = [*made, ("open", "/dev/tty", 0), ("write", 2, b"go!", 3), ("read", 3, b"x", 1)]
    rig = boot({"computing": spinner(*made), "reading": spinner(*reading)})
    for script in ("computing", "reading"):
        start(rig, f"t-calls < {script}")
        assert "tmp" in rig.files()
        rig.console.send("\x03")
        assert dialogue.wait(rig.console) == (9, "^C\n2")
        assert "tmp" not in rig.files()


def test_an_ignored_interrupt(boot):
    script = Script()
    script("sigaction", 0, 2, b"\1\0" + bytes(6), 0)
    script("open", "/dev/tty", 0)
    script("write", 2, b"go!", 3)
    script("read", 3, b"x", 1)
    script("exit", 5)
    rig = boot({"script": script})
    start(rig, "t-calls < script")
    rig.console.send("\x03\r")
    assert dialogue.wait(rig.console) == (5, "\n")


def test_paper_tape_is_eight_bit_clean(boot, tmp_path):
    data = bytes(range(256)) + noise(5000) + bytes(3)
    (tmp_path / "in").write_bytes(data)
    rig = boot(commands=["attach ptr in", "attach ptp out"])
    rig.ok("cat < /dev/ptr > f", "cat f > /dev/ptp")
    assert rig.run("cat /dev/ptr") == (3, "/dev/ptr: no such device, or no tape in it\n")
    rig.simh("detach ptp", "attach ptr in")
    rig.ok("cmp /dev/ptr f")
    assert rig.files()["f"] == (tmp_path / "out").read_bytes() == data


def test_missing_paper_tape(boot):
    for commands in ([], ["set ptr disabled", "set ptp disabled"]):
        rig = boot(commands=commands)
        for line, name in (("cat < /dev/ptr", "/dev/ptr"), ("echo > /dev/ptp", "/dev/ptp")):
            assert rig.run(line) == (3, f"{name}: no such device, or no tape in it\n")


def test_the_punch_runs_out_of_tape(boot):
    rig = boot(commands=["attach ptp out"])
    rig.console.send("cat > /dev/ptp\r")
    rig.console.expect(b"\n")
    rig.console.send("a")
    rig.console.expect(b"a")
    rig.simh("detach ptp")
    assert rig.type("\r\x04") == "\n/dev/ptp: I/O error; skipping to ^D\n"


def test_a_locked_or_missing_disk(boot):
    rig = boot({"f": b"text\n"}, commands=["set rk0 locked"])
    for line in ("echo > f", "rm f", "> f"):
        assert rig.run(line) == (3, "f: the pack is write-locked\n")
    assert rig.ok("cat f") == "text\n"
    rig.simh("set rk0 writeenabled", "detach rk0")
    assert rig.run("cat f") == (3, "f: I/O error\n")
    rig.simh(f"attach rk0 {DISK}")
    assert rig.ok("cat f > g", "cat g") == "text\n"


def test_a_damaged_header_stops_all_writing(boot):
    image = bytearray(boot({"key": b"first\n", "second": b"x"}).image())
    image[image.index(b"second\0", BOOT_BLOCKS * BLOCK) + 130] ^= 1
    rig = boot(image=bytes(image))
    assert rig.ok("cat key") == "first\n"
    assert rig.run("echo > new") == (3, "new: I/O error\n")
    assert rig.image() == image


def test_a_paste_that_overran_the_console_is_not_kept(boot):
    rig = boot({"file": b"old"})
    rig.console.send("cat >file\rfirst\rsec")
    rig.console.expect(b"sec")
    rig.overrun("kbd_interrupt", lambda: rig.console.send("n"))
    rig.console.expect(b"[input lost]")
    rig.type("d\r\x04")
    assert rig.ok("status") == "3\n" and rig.files()["file"] == b"old"
