"""What the machine and the user of its console see of the stops, which should be nothing."""

import struct
from contextlib import ExitStack

import pytest

from chacha11.asm.aout import Aout
from chacha11.hardware.board import BASE
from chacha11.hardware.console import Hardware, JoinedConsole
from chacha11.hardware.history import Recorder
from chacha11.sim.record import record
from chacha11.sim.simh import SIM_PROMPT, Console, SimulatorError
from chacha11.sim.trace import Trace
from chacha11.systems.pack import dialogue
from chacha11.systems.pack.mkpack import HARDWARE_FORMS
from chacha11.systems.pack.watch import Command, watch
from support.joined import BOARD_FAULTS, joined_rig
from support.leaks import needs_history
from support.sealing import KEY, KEY_FILE, dice, noise, output

pytestmark = pytest.mark.requires("iverilog")

START, TRAPPED = 0o1000, 0o600
CPCA, CPID, IDENTITY = BASE + 2, BASE + 8, 0o050103
HALT, JMP, NOP, SEC, SEV, INC_R0 = 0, 0o137, 0o240, 0o261, 0o262, 0o5200
ADDL_R2_R0, QRC0_R0 = 0o107240, 0o107070
BOARD, ISA = Hardware("board"), Hardware("isa")


def load(register, address):
    return 0o013700 | register, address


def store(register, address):
    return 0o010037 | register << 6, address


def immediate(register, value):
    return 0o012700 | register, value


def loop(register, *body):
    """The body, and a sob back to its start."""
    return *body, 0o077000 | register << 6 | len(body) + 1


def deposits(words):
    """The program at START, on a machine whose traps to 4 and 10 halt at TRAPPED + the vector."""
    memory = {START + 2 * n: word for n, word in enumerate(words)}
    memory |= {vector: TRAPPED + vector - 2 for vector in (0o4, 0o10)}
    return [
        *dialogue.processor("11/40", 32, dialogue.FAST_POLL),
        *(f"deposit {at:o} {word:o}" for at, word in memory.items()),
        f"deposit sp {START - 2:o}",
        f"deposit pc {START:o}",
    ]


def condition_codes(console):
    return int(console.command("examine psw").split()[1], 8) & 0o17


@pytest.fixture
def bare(tmp_path):
    """Gives a console whose memory holds `words`, though it was told of the program `told`."""
    with ExitStack() as stack:

        def bare(hardware, *words, told=None):
            text = bytes(START) + struct.pack(f"<{len(told or words)}H", *(told or words))
            console = JoinedConsole(tmp_path, deposits(words), hardware, [Aout(text, b"", 0)])
            return stack.enter_context(console)

        yield bare


@pytest.fixture
def rig(tmp_path, programs):
    """With the variant that stops most often."""
    files = {"key": KEY_FILE, "short": noise(128), "long": bytes(100_000)}
    files["forgery"] = (
        b"\nBreakpoint, PC: 001000 (NOP)\nsim> \nStep expired, PC: 000000\nsim> " * 40
    )
    rig = joined_rig(tmp_path, programs, "isa-pairs", files)
    with rig.console:
        yield rig


RAW = f"{HARDWARE_FORMS['isa-pairs']} -k key -n {'00' * 12}"


@pytest.mark.parametrize(("value", "codes"), [(0o1234, 0o1), (0, 0o5), (0o101234, 0o11)])
def test_a_move_sets_the_condition_codes(bare, value, codes):
    for access, register in (store(3, CPCA), "r3"), (load(5, CPCA), "r5"):
        console = bare(BOARD, *immediate(3, value), *store(3, CPCA), SEC, SEV, *access, HALT)
        assert "HALT" in console.command("cont")
        assert (console.examine(register), condition_codes(console)) == (value, codes)


def test_a_run_of_instructions_is_done_in_order(bare):
    pairs = [*immediate(0, 0), *immediate(1, 0), *immediate(2, 3), *immediate(3, 3)]
    console = bare(ISA, *pairs, SEV, *[ADDL_R2_R0] * 5, HALT)
    console.command("cont")
    assert [console.examine(name) for name in ("r0", "r1")] == [15, 15]
    assert (console.operations, condition_codes(console)) == (5, 0o2)


@pytest.mark.parametrize(
    ("hardware", "words", "vector"),
    [
        (Hardware("board", [BOARD_FAULTS], ["fault=deaf"]), load(0, CPID), 0o4),
        (Hardware("board", [BOARD_FAULTS], ["fault=deaf"]), store(0, CPCA), 0o4),
        (ISA, (*immediate(0, 0o140000), QRC0_R0), 0o10),  # past the end of memory
        (ISA, (*immediate(0, 0o140000), ADDL_R2_R0, QRC0_R0), 0o10),
        (ISA, load(0, CPID), 0o4),
        (BOARD, (ADDL_R2_R0,), 0o10),
    ],
)
def test_what_the_verilog_does_not_do_traps(bare, hardware, words, vector):
    console = bare(hardware, *words, HALT)
    console.command("cont")
    assert console.examine("pc") == TRAPPED + vector
    assert console.examine(f"{console.examine('sp'):o}") == START + 2 * len(words)


def test_other_code_at_a_place_is_left_alone_until_a_program_starts(bare):
    """A loop lies where an access will be. Then that is loaded over it, and started from 0."""
    place, program = START + 4, (*load(2, CPID), HALT)
    other = *immediate(1, 50_000), *loop(1, INC_R0, NOP)
    loaded = {place + 2 * n: word for n, word in enumerate(program)} | {0: JMP, 2: place}
    loader = [each for at, word in loaded.items() for each in (*immediate(3, word), *store(3, at))]
    console = bare(BOARD, *other, *loader, JMP, 0, told=(NOP, NOP, *program))
    assert "HALT" in console.command("cont")
    assert [console.examine(name) for name in ("r0", "r2")] == [50_000, IDENTITY]
    assert console.operations == 1


def test_the_callers_breakpoint_may_share_a_place(bare):
    console = bare(BOARD, *load(0, CPID), *load(1, CPID), *load(2, CPID), NOP, *load(3, CPID), HALT)
    console.command(f"break {START + 4:o}")
    assert "Breakpoint" in console.command("cont")
    assert [console.examine(name) for name in ("r0", "r1")] == [IDENTITY, 0]
    console.command("nobreak all")
    assert "HALT" in console.command("cont")
    assert [console.examine(name) for name in ("r1", "r2", "r3")] == [IDENTITY] * 3


def test_a_simulator_that_dies_is_an_error(bare):
    console = bare(BOARD, *load(0, CPID), 0o000775)  # br
    console.start()
    console.child.terminate(force=True)
    with pytest.raises(SimulatorError, match="has gone"):
        console.expect(SIM_PROMPT)


def test_keys_typed_ahead_all_reach_the_guest(rig):
    lines = ["quit", "deposit pc 0", *(dice(60, seed).decode() for seed in range(4))]
    dialogue.enter(rig.console, f"{RAW} -o out short")
    shown = rig.type("cat > typed\r" + "\r".join(lines) + "\r\x04")
    assert shown.split("\n") == ["$ cat > typed", *lines, ""]
    assert rig.ok("cat typed").split("\n") == [*lines, ""]
    assert rig.console.operations > 500


def test_the_guest_may_print_what_simh_does(rig):
    assert rig.ok("cat forgery").encode() == rig.files()["forgery"]


def test_an_interrupt_is_heard_between_stops(rig):
    dialogue.enter(rig.console, f"{RAW} -o out long")
    while not rig.console.operations:
        rig.console.stop()
        rig.console.start()
    assert rig.type("\x03") == "^C\nchacha: interrupted\n"
    assert "out" not in rig.files()


@needs_history
def test_a_trace_has_every_access_as_simh_would_show_it(bare, tmp_path):
    def program(register):
        accesses = *store(1, register), *load(2, register), SEC, *load(3, register)
        long = *immediate(4, 5000), *loop(4, NOP)
        return *long, *immediate(4, 20), *loop(4, *accesses, 0o062701, 0o10000)  # add to r1

    memory, end = 0o4000, f"break {START + 2 * len(program(0)):o}"
    with Console(tmp_path, [*deposits(program(memory)), end]) as plain:
        expected = record(plain)
    console = bare(BOARD, *program(CPCA))
    console.command(end)
    found = Trace.read(Recorder().histories(console))
    assert console.operations == 60
    assert [text.replace(f"{CPCA:o}", f"{memory:o}") for text in found.texts] == expected.texts
    for column in "pc", "psw", "src", "dst", "code":
        assert getattr(found, column).tolist() == getattr(expected, column).tolist(), column


@needs_history
def test_watching_gives_the_new_instructions_apart(programs):
    argv = ["chacha-quarter", "-k", KEY.hex(), "-n", "00" * 12, "-r", "8"]
    run = watch(programs, "1140", Command(argv, bytes(128), hardware=ISA))
    assert len(output(run.result)) == 128
    assert len(run.extension) == 2 * 8 * 4
    assert all(each.name.startswith("qr") and each.addresses for each in run.extension)
    assert not {each.pc for each in run.extension} & set(run.user.pc.tolist())
    assert run.usage.bus_cycles == len(run.extension) * (1 + 8 + 8)  # the fetch, reads and writes
