"""The pack with a board as its user meets it: sound, failing, interrupted, or not there."""

import struct
from contextlib import ExitStack

import pytest

from chacha11.hardware.console import Hardware
from chacha11.line.farend import FarEnd
from chacha11.media.disks import RK05, RL02, RX01
from chacha11.sim.record import memory
from chacha11.sim.simh import SIM_PROMPT, Console
from chacha11.systems.pack import dialogue, mkpack
from chacha11.systems.pack.watch import load
from support import oracles, vectors
from support.agefiles import KEN, age, age_decrypt
from support.joined import BOARD_FAULTS
from support.packrig import Rig
from support.sealing import KEY, KEY_FILE, SEED, SEED_NAME, noise, seal, unseal

pytestmark = pytest.mark.requires("iverilog")

TEXT = noise(300)
NONCE = noise(12)
RAW = f"chacha -k key -n {NONCE.hex()} -c 1"
FILES = {"key": KEY_FILE, SEED_NAME: SEED, "text": TEXT, "sealed": seal(TEXT), "old": b"kept"}
HINT = "; to do without it, name this machine's build, as in 1120/chacha\n"
FIRST_WORK = 7  # the command that follows ERASE and the five trials


@pytest.fixture
def boot(tmp_path, programs):
    """Gives a Rig of the pristine disk, with a board that has this fault, unless `board` is off."""
    with ExitStack() as stack:

        def boot(fault="none", after=0, board=True, medium=RK05, cpu="11/40", files=(), memory=56):
            pack = mkpack.pristine(programs, medium)
            watched = [programs / name for name in pack.files if name.endswith("-board")]
            for name, data in (FILES | dict(files)).items():
                pack.put(name, data, 0o600)
            hardware = Hardware("board", [BOARD_FAULTS], [f"fault={fault}", f"after={after}"])

            def joined(folder, commands, timeout):
                monitor = programs / "1120" / medium.monitor
                return hardware.console(folder, commands, [monitor, *watched])

            simulator = joined if board else Console
            rig = Rig(tmp_path, programs, pack.to_bytes(), cpu, memory, (), medium, simulator)
            stack.enter_context(rig.console)
            return rig

        yield boot


def uses_the_board(rig, line):
    before = rig.console.usage.bus_cycles
    rig.ok(line)
    return rig.console.usage.bus_cycles > before


@pytest.mark.parametrize(
    ("cpu", "memory", "builds"),
    [
        ("11/20", 32, "1120 build"),
        ("11/40", 56, "eis build, or 1140 where faster"),
        ("11/70", 56, "eis build"),
    ],
)
def test_the_pack_notices_the_board_and_uses_it(boot, cpu, memory, builds):
    rig = boot(cpu=cpu, memory=memory)
    assert f"{memory} KB, {builds}; CP11 board.  Type help" in rig.greeting
    assert uses_the_board(rig, "chacha -k key -o new text")
    assert unseal(rig.files()["new"]) == TEXT
    assert not uses_the_board(rig, "sha256sum text")


@pytest.mark.parametrize("how", [{"board": False}, {"fault": "stranger"}], ids=str)
def test_without_the_board_nothing_changes(boot, how):
    rig = boot(**how)
    assert "or 1140 where faster.  Type help" in rig.greeting
    rig.ok("chacha -d -k key -o new sealed")
    assert rig.files()["new"] == TEXT
    assert rig.run("chacha-board -t") == (3, "chacha: the board does not answer" + HINT)


def test_a_floppy_has_no_form_for_the_board(boot):
    assert not uses_the_board(boot(medium=RX01), "chacha -t")


COMPLAINTS = {
    "chacha": "gave a wrong answer",
    "poly": "gave a wrong answer",
    "idle": "gave a wrong answer",
    "nxm": "reports an error",
    "hang": "hangs",
    "deaf": "does not answer",
}


@pytest.mark.parametrize("fault", COMPLAINTS)
def test_a_bad_board_is_refused_before_it_is_given_any_text(boot, fault):
    """The cipher alone would not need Poly1305."""
    rig = boot(fault, after=2)
    assert rig.run(f"{RAW} < text > out") == (3, f"chacha: the board {COMPLAINTS[fault]}{HINT}")
    assert rig.files() == FILES
    rig.ok(f"1140/{RAW} < text > out")
    assert rig.files()["out"] == oracles.sodium_chacha20(KEY, NONCE, TEXT)


@pytest.mark.parametrize("fault", sorted(COMPLAINTS.keys() - {"poly"}))
def test_a_board_that_fails_in_the_work_itself(boot, fault):
    rig = boot(fault, after=FIRST_WORK)
    assert rig.run(f"{RAW} < text > out") == (3, f"chacha: the board {COMPLAINTS[fault]}{HINT}")
    assert rig.files() == FILES


@pytest.mark.parametrize("fault", ["chacha", "poly"])
@pytest.mark.parametrize("after", range(FIRST_WORK, 29, 5))
def test_whenever_it_fails_the_old_file_stays_or_the_new_one_is_right(boot, fault, after):
    rig = boot(fault, after)
    status, said = rig.run("chacha -d -k key -o old sealed")
    assert rig.files() == FILES | ({} if status else {"old": TEXT})
    assert (status, said) in [(0, ""), (3, f"chacha: the board gave a wrong answer{HINT}")]
    assert status or rig.run("chacha -t")[0] == 3


def test_an_interrupt_stops_the_board_before_memory_is_wiped(boot, programs):
    """^C comes just after GO. A board that went on would leave keystream in the wiped buffer."""
    rig = boot(files={"long": bytes(4096)})
    program, console = load(programs, "1120", "chacha-board"), rig.console
    go = struct.pack("<2H", 0o010337, 0o164400)  # mov r3,*$CPCS
    after_go = program.text.index(go) + len(go)
    console.stop()
    console.command(f"break {program.address('chacha_blocks'):o}")
    console.start()
    dialogue.enter(console, f"{RAW} -o old long")
    console.expect(SIM_PROMPT)
    console.command("nobreak all")
    for _ in range(FIRST_WORK):
        console.command(f"break {after_go:o}")
        console.command("cont")
    console.command("nobreak all")
    assert console.examine("r2") == 4096
    before = console.usage.bus_cycles
    for line in "deposit tti buf 3", "deposit tti done 1", "deposit tti int 1":
        console.command(line)
    console.command(f"break {program.address('sys_exit'):o}")
    assert "interrupted" in console.command("cont")
    console.command("nobreak all")
    assert memory(console, program.address("msg_text") + 4096)[-4096:] == bytes(4096)
    console.start()
    console.expect(dialogue.PROMPT)
    assert rig.files()["old"] == b"kept"
    assert console.usage.bus_cycles - before < 100
    assert uses_the_board(rig, "chacha -t")


def test_age11_with_the_board(boot):
    files = {"identity": KEN.file, "theirs": age("-r", KEN.recipient, stdin=TEXT)}
    rig = boot(medium=RL02, files=files)
    assert uses_the_board(rig, "age11 -d -i identity -o new theirs")
    assert uses_the_board(rig, f"age11 -r {KEN.recipient} -o ours text")
    assert rig.files()["new"] == TEXT
    assert age_decrypt(rig.files()["ours"]) == TEXT


def putting(programs, pieces):
    """A caller's part in putting so many pieces of ten bytes."""
    far = FarEnd(programs, KEY, {"key": KEY_FILE, SEED_NAME: SEED})
    start = b"P" + struct.pack("<I", 10 * pieces) + b"new"
    return far.calling([start, *[b"D" + TEXT[:10]] * pieces, b"E", b"B"])


def test_line11_with_the_board(boot, programs):
    rig = boot(medium=RL02, files={"call": putting(programs, 2)})
    dialogue.skip_jitter(rig.console, rig.address)
    assert uses_the_board(rig, "line11 -k key -f < call > replies")
    assert rig.files()["new"] == 2 * TEXT[:10]


def test_line11_says_once_that_the_board_has_failed_in_a_call(boot, programs):
    rig = boot("chacha", after=130, medium=RL02, files={"call": putting(programs, 12)})
    dialogue.skip_jitter(rig.console, rig.address)
    status, said = rig.run("line11 -k key -f < call > /dev/tty")
    complaints = [line for line in said.splitlines(keepends=True) if line[0] not in "=,"]
    assert (status, complaints) == (3, [f"line11: the board gave a wrong answer{HINT}"])
    assert said.count("\n,") > 1
    assert "new" not in rig.files()


def test_the_known_answers_are_known(programs):
    program = load(programs, "1120", "chacha-board")
    image = program.text + program.data
    at, tried = program.address("board_chacha"), []
    while (trial := struct.unpack_from("<8H", image, at))[0]:
        function, _, first, nines, context, *_, answer = trial
        start, expected = (image[place : place + 18 * nines] for place in (first, answer))
        if function == 3:
            key, row, rounds = struct.unpack_from("<16x32s16sH", image, context)
            tried.append(rounds)
            if rounds == 20:
                assert expected == oracles.openssl_chacha20(key, row, start)
            else:
                source = f"draft-strombergson-chacha-test-vectors-01 TC1, {rounds} rounds"
                assert vectors.find("chacha", source)["keystream"].startswith(expected)
        else:
            tried.append(f"poly {function}")
            last = expected
        at += 16
    assert tried == [20, 12, 8, "poly 7", "poly 5"]
    rfc = vectors.find("poly1305", "RFC 8439 2.5.2")
    h, s, tag = (int.from_bytes(each, "little") for each in (last, rfc["key"][16:], rfc["tag"]))
    assert (h + s) % 2**128 == tag
