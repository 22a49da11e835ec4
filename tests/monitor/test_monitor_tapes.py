"""The paper tapes, each in the least memory that it is for."""

import re
import struct
import threading

import pytest

from chacha11.asm.aout import Aout
from chacha11.host import table
from chacha11.sim.simh import SIM_PROMPT, Console
from chacha11.systems.pack import dialogue
from chacha11.systems.pack.mktape import TAPES
from chacha11.systems.pack.tapemachine import TapeMachine
from support import cases, oracles, packrig, vectors
from support.manuals import toggled
from support.packrig import Prompt, every_tape
from support.sealing import (
    FULL,
    KEY,
    SEED,
    SEED_NAME,
    START,
    TEXT,
    armor,
    chacha,
    complains,
    dice,
    flip,
    header_of,
    noise,
    output,
    refuses,
    seal,
    unarmor,
    unseal,
)

load = packrig.load

SMALL, LARGE = TAPES
NONCE = noise(12)
RAW = f"-n {NONCE.hex()} -x"

processors = pytest.mark.parametrize("cpu", ["11/20", "11/40", "11/23"])


@pytest.fixture
def on_tape(programs, tape):
    return TapeMachine("11/20", tape, programs)


@every_tape
@processors
def test_published_vectors(load, tape, cpu):
    rig = load(tape, cpu)
    for v in vectors.load("chacha"):
        text, expected = vectors.stream_texts(v)
        flags = f"-n {v['nonce'].hex()} -c {v.number('counter')} -r {v.number('rounds')}"
        assert rig.through(f"chacha -k {v['key'].hex()} {flags}", text) == expected, v


@every_tape
@processors
def test_a_file_goes_to_libsodium_and_back(load, tape, cpu):
    rig, plain = load(tape, cpu), noise(2 * TEXT + 100)
    rig.key(KEY)
    assert rig.through("chacha -d -k key", seal(plain)) == plain
    assert rig.through("chacha -d -k key", armor(seal(plain))) == plain
    rig.type(b"chacha -s\r" + dice(110) + b"\r\x04")
    first, second = (rig.through(f"chacha {flag} -k key", plain) for flag in ("-1", "-a"))
    assert unseal(first) == unseal(unarmor(second)) == plain
    assert header_of(first) != header_of(unarmor(second))


@every_tape
@pytest.mark.parametrize("size", [0, 1, TEXT - 1, TEXT])
def test_the_ends_of_a_message(on_tape, size):
    assert output(chacha(on_tape, "-d -k key", seal(noise(size)))) == noise(size)
    assert unseal(output(chacha(on_tape, "-k key", noise(size), {SEED_NAME: SEED}))) == noise(size)


@every_tape
def test_armor_as_it_may_arrive(load, tape):
    rig = load(tape)
    rig.key(KEY)
    for name, text in cases.ARMORS.items():
        assert rig.through("chacha -d -k key", text) == cases.PLAIN, name
    for name, (text, complaint) in cases.BAD_ARMORS.items():
        rig.thread(text)
        status, said = rig.run("chacha -d -k key < /dev/ptr")
        hinted = tape is SMALL and re.search("age11|as armor", complaint)
        assert (status, ("not a sealed" if hinted else complaint) in said) == (1, True), name
        assert "machine room" not in said


@every_tape
def test_no_plaintext_is_punched_before_it_is_verified(on_tape):
    plain = noise(TEXT + 50)
    refuses(chacha(on_tape, "-d -k key", flip(seal(plain), START + 9)), 1, "wrong key or damaged")
    result = chacha(on_tape, "-d -k key", flip(seal(plain), START + FULL + 9))
    complains(result, 1, "/dev/ptr: damaged")
    assert result.stdout == plain[:TEXT]


@every_tape
def test_a_console_is_enough(load, tape):
    """Armor is pasted with no flow control, at three times the released SIMH file's pace."""
    commands = ["set ptr disabled", "set ptp disabled"]
    rig = load(tape, commands=commands, poll=dialogue.PASTE_POLL // 3)
    rig.key(KEY)
    plain = b"".join(b"line %d of the letter\n" % n for n in range(200))
    assert len(plain) > TEXT
    typist = threading.Thread(
        target=rig.console.send, args=[b"chacha -d -k key\n" + armor(seal(plain))]
    )
    typist.start()
    shown = rig.until_prompt()
    typist.join()
    assert plain[:TEXT].decode() in shown and shown.endswith(plain[TEXT:].decode())
    rig.type(b"chacha -s\r" + dice(110) + b"\r\x04")
    shown = rig.type("chacha -k key\rattack at dawn\r\x04")
    assert unseal(unarmor(shown[shown.index("-----") :].encode())) == b"attack at dawn\n"
    for line, name in ("chacha -k key </dev/ptr", "/dev/ptr"), ("status>/dev/ptp", "/dev/ptp"):
        assert rig.run(line) == (3, f"chacha: {name}: not there, or not ready\n")


@every_tape
def test_a_paste_that_fails_is_not_run(load, tape):
    rig = load(tape)
    rig.key(KEY)
    text = armor(seal(noise(100))).replace(b"\n", b"\n*\nrm key\n", 1)
    assert "bad armor" in rig.type(b"chacha -d -k key\n" + text)
    assert rig.through("chacha -d -k key", seal(b"kept")) == b"kept"


@every_tape
def test_the_key_is_typed_unseen_and_one_command_erases_it(load, tape):
    rig, digits = load(tape), KEY.hex()
    assert rig.run("chacha -d -k key")[0] == 2
    typed = f"key\r{KEY.hex(' ', 4).upper()}x\x7f\r{digits}\r"
    assert rig.type(typed) == "key\n64 hex digits: \nagain: \n"
    assert rig.through(f"chacha -k key -n {NONCE.hex()}", bytes(64)) == oracles.chacha(
        KEY, NONCE, 0, bytes(64)
    )
    assert rig.run("key") == (2, "chacha: key: already exists\n")
    assert digits.encode() in rig.memory().lower()
    rig.ok("rm key")
    memory = rig.memory()
    assert not any(digits[at : at + 6].encode() in memory.lower() for at in range(59))
    assert rig.run("chacha -d -k key")[0] == 2
    rig.thread(bytes(50) + digits.encode() + b"\r\n" + bytes(50))
    rig.ok("key < /dev/ptr")
    assert rig.through("chacha -d -k key", seal(b"text")) == b"text"


@every_tape
def test_a_mistyped_key_is_not_kept(load, tape):
    rig, digits = load(tape), KEY.hex()
    for typed in (
        "\r",
        "\x04",
        f"{digits[1:]}\r",
        f"{digits}0\r",
        f"g{digits[1:]}\r",
        "1" * 250 + "\r",
    ):
        assert rig.type(f"key\r{typed}").endswith("\nchacha: that is not a key\n")
        assert rig.run("chacha -d -k key")[0] == 2
    rig.console.send(f"key\r{digits[:20]}")
    rig.console.expect(b"digits: ")
    assert rig.type("\x03") == "^C\n"
    assert rig.type("status\r") == "status\n130\n"  # and the echo is back
    status, said = rig.run(f"chacha -d -k {digits[1:]}")
    assert (status, digits[5:15] in said) == (2, False)


@every_tape
def test_sealing_needs_dice_and_every_use_steps_the_seed(load, tape):
    rig = load(tape)
    rig.key(KEY)
    assert "no seed" in rig.run("chacha -k key")[1]
    refusal = rig.type(b"chacha -s\r" + dice(50) + b"\r\x04")
    assert "at least 100 bytes" in refusal and ("about 50 more" in refusal) == (tape == LARGE)
    assert "no seed" in rig.run("chacha -k key")[1]
    assert dice(110)[:8].decode() not in rig.type(b"chacha -s\r" + dice(110) + b"\r\x04")
    assert len({header_of(rig.through("chacha -k key", b"the same")) for _ in range(4)}) == 4
    rig.ok("rm seed")
    assert "no seed" in rig.run("chacha -k key")[1]


@pytest.mark.parametrize("flags", ["-t", "-g key", "-v -k key", "-d -k key -v"])
def test_the_small_tape_refuses_by_name_what_it_lacks(load, flags):
    name = re.search("-[tgv]", flags)[0]
    refusal = f"chacha: {name}: only the 32 KB tape has that\n"
    assert load(SMALL).run(f"chacha {flags}") == (2, refusal)


def test_the_large_tape_has_the_rest(load):
    rig = load(LARGE)
    assert rig.ok("chacha -t").count(" ok\n") == 6
    assert "-1 seals" in rig.ok("chacha -h")
    assert "no seed" in rig.run("chacha -g key")[1]
    assert rig.run("cat key")[0] == 3
    rig.thread(dice(110))
    assert "reading: 1 KB" in rig.ok("chacha -s -v < /dev/ptr")
    assert rig.run("chacha -g other") == (2, "chacha: other: here a key can only be called key\n")
    key = bytes.fromhex((made := rig.ok("chacha -g key", "cat key"))[:64])
    assert made[64:] == "\n# sealing key\n"
    assert "a sealing key" in rig.run(f"chacha -k key -n {16 * '0'} /dev/null")[1]
    assert rig.run("chacha -g key")[0] == 2
    for line in "cat > key", "chacha -k key -o key":
        assert rig.run(line) == (3, "chacha: key: no such input or output\n")
    assert unseal(rig.through("chacha -k key -o /dev/ptp /dev/ptr", b"text"), key) == b"text"
    assert unseal(rig.through("chacha -k key key", b""), key) == made.encode()
    rig.thread(seal(noise(9000), key))
    assert "opening: 9 KB" in rig.ok("chacha -v -d -k key /dev/ptr > /dev/null")
    assert rig.through("cat", noise(1000)) == noise(1000)


def test_the_large_tape_reads_a_key_file_from_the_reader(load):
    rig = load(LARGE)
    expected = oracles.chacha(KEY, NONCE, 0, b"x").hex()
    for name, content in (cases.KEY_FILES | {"raw": KEY}).items():
        rig.thread(content)
        assert expected in rig.type(f"chacha -k /dev/ptr {RAW}\rx\x04\x04"), name
    for name, (content, complaint) in cases.BAD_KEY_FILES.items():
        rig.thread(content)
        status, said = rig.run(f"chacha -k /dev/ptr {RAW}")
        assert (status, complaint in said) == (2, True), name


@every_tape
def test_mistakes(load, tape):
    rig = load(tape)
    rig.key(KEY)
    for line, status, message in [
        ("ls", 3, "ls: no such command"),
        ("chachacha", 3, "no such command"),
        ("chacha -k key file", 3, "file: no such input"),
        ("chacha -k key > file", 3, "file: no such input or output"),
        ("chacha -k key < /dev/ptp", 3, "/dev/ptp: no such input"),
        ("chacha -k key > /dev/ptr", 3, "/dev/ptr: no such input or output"),
        ("chacha -k key | cat", 2, "too many files"),
        ("chacha -k key <", 2, "use < file"),
        ("chacha -k key >> /dev/tty", 2, "use < file"),
        ("chacha -k keys", 2, "key"),
        ("chacha -k seed", 2, "chacha: "),
        ("chacha -q", 2, "-q: unknown flag"),
        ("chacha -d -k key -x", 2, "-x: cannot be combined with -d"),
        ("chacha" + " x" * 120, 2, "too many files"),
        ("x" * 240, 3, "no such command"),
        ("rm", 2, "key or seed"),
        ("rm keys", 2, "key or seed"),
    ]:
        result = rig.run(line)
        assert (line, result[0], message in result[1]) == (line, status, True), result
    assert "line too long" in rig.type("rm key " + "x" * 300 + "\r")
    assert "rm key" in rig.ok("help")
    assert rig.through("chacha -d -k key", seal(b"kept")) == b"kept"


@every_tape
def test_interrupts_and_failing_devices(load, tape):
    rig = load(tape)
    rig.key(KEY)
    rig.thread(bytes(1_000_000))
    rig.simh("attach ptp out")
    dialogue.enter(rig.console, f"chacha -k key {RAW} < /dev/ptr > /dev/ptp")
    assert rig.type("\x03") == "^C\n"
    assert rig.ok("status") == "130\n"
    dialogue.enter(rig.console, f"chacha -k key {RAW} > /dev/ptp")
    rig.console.send("a")
    rig.console.expect(b"a")
    rig.simh("detach ptp")
    assert rig.type("\r\x04") == "\nchacha: /dev/ptp: i/o error\n"
    assert rig.through("chacha -d -k key", seal(b"kept")) == b"kept"


@every_tape
def test_starting_again_keeps_the_key_and_loading_again_does_not(load, tape):
    rig = load(tape)
    rig.key(KEY)
    for start in "cont", "go 0":
        rig.console.send("exit\r")
        rig.console.expect(SIM_PROMPT)
        rig.console.start(start)
        rig.console.expect(b"$ ")
        assert rig.through("chacha -d -k key", seal(b"kept")) == b"kept"
    rig.console.stop()
    rig.console.command(f"load {tape.file}")
    rig.console.start("run")  # "go" would leave the processor waiting for a key
    rig.until_prompt()
    assert KEY.hex().encode()[:8] not in rig.memory()


@every_tape
def test_the_stack_has_the_room_that_the_build_leaves_it(load, programs, tape):
    """The deepest that it goes is in the cipher, or for a complaint about a paste."""
    rig, linked = load(tape), tape.linked(programs)
    top = linked.address("TOP")
    room = top - table.programs()[tape.program].memory
    rig.key(KEY)
    rig.type(b"chacha -s\r" + dice(110) + b"\r\x04")
    rig.thread(noise(TEXT))
    rig.simh("attach ptp out", f"break {linked.address('sys_exit'):o}")
    overflow = b"\x13chacha -d -k key\r" + armor(seal(noise(600))) + b"\x11"
    depths = []
    for typed in b"chacha -a -k key </dev/ptr >/dev/ptp\r", overflow:
        rig.console.send(typed)
        if typed is overflow:
            rig.console.expect(b"skipping to the END line or ^D")
            rig.console.send("\x04")
        rig.console.expect(SIM_PROMPT)
        depths.append(len(rig.console.memory(top - room - 2, room + 2).lstrip(b"\0")))
        rig.console.start()
        rig.console.expect(b"$ ")
    assert room // 2 < max(depths) <= room - 24  # and an interrupt


def test_too_little_memory_is_said(tmp_path, programs):
    """SIMH has no size between 16 and 32 KB, so the tape is told that it wants more than 32."""
    linked = LARGE.linked(programs)
    probe = struct.pack("<2H", 0o5737, linked.address("TOP"))
    (tmp_path / "t").write_bytes(LARGE.punched(programs))
    commands = ["set cpu 32k", "load t", f"deposit {linked.text.index(probe) + 2:o} 100000"]
    with Console(tmp_path, commands) as console:
        assert re.search("needs 32 KB.*HALT", console.command("go"), re.S)


@every_tape
def test_a_cache_is_turned_off(load, tape):
    assert int(load(tape, "11/70").simh("examine 17777746").split()[-1], 8) & 0o14 == 0o14


def for_the_bootstrap(loader, bootstrap):
    """A tape that DEC's bootstrap puts just below itself, and runs.

    The bootstrap stores each frame at the place that one of its own words has, and then steps
    that word. So the frames run on over its first words, and then turn it aside to its last branch.
    """
    first = min(bootstrap) - len(loader)
    unchanged = struct.pack("<3H", *list(bootstrap.values())[:3])
    branch = (first - (min(bootstrap) + 0o32)) // 2
    steering = bytes([0o373, branch & 0o377])
    return b"\351" * 50 + bytes([first - 1 & 0o377]) + loader + unchanged + steering


@every_tape
def test_decs_bootstrap_and_a_loader_bring_it_in_and_are_left_intact(tmp_path, programs, tape):
    words = toggled("Paper tape", f"{tape.kilobytes * 2 - 1:03o}")
    loader = Aout.from_bytes((programs / "1120/t-loader").read_bytes()).text
    (tmp_path / "both").write_bytes(for_the_bootstrap(loader, words) + tape.punched(programs))
    commands = dialogue.processor("11/20", tape.kilobytes, dialogue.FAST_POLL)
    commands += [f"deposit {at:o} {word:o}" for at, word in words.items()]
    commands += ["deposit 0-17776 177777", "attach ptr both"]
    rig = Prompt(tmp_path, tape.kilobytes, commands, f"go {min(words):o}")
    with rig.console:
        loaders = rig.memory()[-256:]
        assert loader[:-4] in loaders
        rig.key(KEY)
        assert rig.through("chacha -d -k key", armor(seal(noise(5000)))) == noise(5000)
        assert rig.memory()[-256:] == loaders


@every_tape
def test_a_key_with_a_slip_in_it_is_not_kept(load, tape):
    rig = load(tape)
    shown = rig.type(f"key\r{KEY.hex()}\r{KEY.hex()[:-1]}b\r")
    assert "again: " in shown and "the keys differ" in shown
    assert rig.run("chacha -d -k key")[0] == 2
    rig.type(f"key\r{KEY.hex()}\r{KEY.hex(' ').upper()}\r")
    assert rig.through("chacha -d -k key", seal(b"dawn")) == b"dawn"
