"""The Verilog of the new instructions, against RFC 8439 and plain arithmetic."""

import itertools
import random
import struct

import pytest

from chacha11.hardware import isa
from support import oracles, vectors

pytestmark = pytest.mark.requires("iverilog")

XR16, XR12, XR8, XR7, ADDL = range(0o107000, 0o107050, 0o10)
PLACES = {XR16: 16, XR12: 12, XR8: 8, XR7: 7}
QRC0 = 0o107070
QUARTERS = oracles.COLUMNS + oracles.DIAGONALS  # in the order of the opcodes
EDGES = [0, 1, 0x7FFF, 0x8000, 0xFFFF, 0x10000, 0x7FFFFFFF, 0x80000000, 0xFFFF0000, 0xFFFFFFFF]
STATE = 0o1002


class Core:
    """Memory that ends somewhere, and notes where it is written."""

    def __init__(self):
        self.fill(0o2000)

    def fill(self, size):
        self.bytes = bytearray(random.Random(size).randbytes(size))
        self.written = []

    def read(self, address, count):
        found = self.bytes[address : address + 2 * count]
        return list(struct.unpack(f"<{len(found) // 2}H", found))

    def write(self, address, words):
        struct.pack_into(f"<{len(words)}H", self.bytes, address, *words)
        self.written += range(address, address + 2 * len(words), 2)


@pytest.fixture(scope="module")
def both():
    core = Core()
    with isa.Extension(core) as extension:
        yield core, extension


@pytest.fixture
def core(both):
    both[0].fill(0o2000)
    return both[0]


@pytest.fixture
def unit(both, core):
    return both[1]


def rotated(word, places):
    return (word << places | word >> 32 - places) % 2**32


def arithmetic(opcode, source, destination):
    if opcode == ADDL:
        return (source + destination) % 2**32
    return rotated(source ^ destination, PLACES[opcode])


def on_pairs(unit, opcode, source, destination):
    """With the source in r0:r1 and the destination in r2:r3."""
    halves = [*divmod(source, 2**16), *divmod(destination, 2**16)]
    after = unit.execute(opcode | 2, [*halves, 0, 0, 0])
    return after[2] << 16 | after[3]


def on_state(unit, core, quarter, state, register=0, address=STATE):
    struct.pack_into("<16I", core.bytes, address, *state)
    registers = [address if each == register else 1 for each in range(7)]
    assert unit.execute(QRC0 | quarter << 6 | register, registers) == registers
    return list(struct.unpack_from("<16I", core.bytes, address))


def quarter_round(state, *indices):
    oracles.quarter_round(state := list(state), *indices)
    return state


def cost(unit, word, registers):
    before = unit.usage
    unit.execute(word, registers)
    after = unit.usage
    return after.bus_cycles - before.bus_cycles, round(after.microseconds - before.microseconds, 6)


@pytest.mark.parametrize("vector", vectors.load("quarter-round"), ids=str)
def test_pairs_make_the_rfcs_quarter_round(unit, vector):
    state = vector.words("before")
    a, b, c, d = vector.numbers("indices")
    for x, y, z, opcode in (a, b, d, XR16), (c, d, b, XR12), (a, b, d, XR8), (c, d, b, XR7):
        state[x] = on_pairs(unit, ADDL, state[y], state[x])
        state[z] = on_pairs(unit, opcode, state[x], state[z])
    assert state == vector.words("after")


@pytest.mark.parametrize("quarter", range(8))
def test_each_quarter_round_is_the_rfcs(unit, core, quarter):
    vector = vectors.find("quarter-round", "RFC 8439 2.1.1")

    def spread(name):
        words = dict(zip(QUARTERS[quarter], vector.words(name), strict=True))
        return [words.get(index, index) for index in range(16)]

    assert on_state(unit, core, quarter, spread("before")) == spread("after")


def test_a_quarter_round_on_the_rfcs_state(unit, core):
    vector = vectors.find("quarter-round", "RFC 8439 2.2.1")
    quarter = QUARTERS.index(tuple(vector.numbers("indices")))
    assert on_state(unit, core, quarter, vector.words("before")) == vector.words("after")


@pytest.mark.parametrize("opcode", [*PLACES, ADDL], ids=isa.name)
def test_pairs_on_edge_and_random_operands(unit, opcode):
    chance = random.Random(opcode)
    drawn = [(chance.getrandbits(32), chance.getrandbits(32)) for _ in range(100)]
    for operands in [*itertools.product(EDGES, repeat=2), *drawn]:
        assert on_pairs(unit, opcode, *operands) == arithmetic(opcode, *operands), operands


@pytest.mark.parametrize("opcode", [*PLACES, ADDL], ids=isa.name)
def test_any_two_pairs_either_way_round_and_nothing_else_changes(unit, core, opcode):
    chance = random.Random(opcode)
    for s, d in itertools.product(range(6), repeat=2):
        before = [chance.getrandbits(16) for _ in range(7)]
        result = arithmetic(opcode, *(before[high] << 16 | before[high ^ 1] for high in (s, d)))
        after = list(before)
        after[d], after[d ^ 1] = divmod(result, 2**16)
        assert unit.execute(opcode | s << 6 | d, before) == after, (s, d)
    assert core.written == []


@pytest.mark.parametrize("quarter", range(8))
def test_a_quarter_round_by_any_register_writes_only_its_four_words(unit, core, quarter):
    chance = random.Random(quarter)
    for register, edgy in itertools.product(range(7), [False, True, True]):
        state = [chance.choice(EDGES) if edgy else chance.getrandbits(32) for _ in range(16)]
        address = chance.randrange(0, len(core.bytes) - 64, 2)
        core.written.clear()
        mixed = on_state(unit, core, quarter, state, register, address)
        assert mixed == quarter_round(state, *QUARTERS[quarter])
        assert core.written == [
            address + 4 * word + half for word in QUARTERS[quarter] for half in (0, 2)
        ]


def test_the_verilog_takes_the_words_that_the_host_calls_instructions_and_no_others(unit):
    near = [word ^ 1 << bit for word in (XR16, ADDL, QRC0) for bit in range(9, 16)]
    words = [*range(0o107000, 0o110000), *near]
    taken = [word for word in words if unit.execute(word, [STATE] * 7)]
    assert taken == list(filter(isa.is_instruction, words))
    assert len(taken) == 5 * 6 * 6 + 8 * 7


@pytest.mark.parametrize(
    ("size", "address"),
    [
        pytest.param(0o2000, STATE + 1, id="odd"),
        pytest.param(0o2000, 0o2000, id="absent"),
        *[pytest.param(STATE + end, STATE, id=f"{end} bytes") for end in (2, 20, 42, 60, 62)],
        pytest.param(0o200000, 0o160000 - 62, id="into the I/O page"),
        pytest.param(0o200000, 0o177776, id="in the I/O page"),
    ],
)
def test_a_bad_address_traps_with_nothing_changed(unit, core, size, address):
    core.fill(size)
    assert unit.execute(QRC0 | 4 << 6, [address] * 7) is None
    assert core.written == []
    state = list(range(16))
    assert on_state(unit, core, 0, state, address=0) == quarter_round(state, *QUARTERS[0])


def test_a_state_may_end_where_memory_does(unit, core):
    state = list(range(16))
    mixed = on_state(unit, core, 4, state, address=len(core.bytes) - 64)
    assert mixed == quarter_round(state, *QUARTERS[4])


def test_every_instruction_has_its_one_time_whatever_the_secrets(unit, core):
    fetch = 0.14 + 0.50 + 0.14 + 0.20 + 0.14
    handover = 3 * 0.14
    pairs = fetch + handover + 4 * 0.14 + 0.30 + 0.14
    word = 0.20 + 0.50 + 0.20
    quarter = fetch + handover + 0.14 + 8 * word + 4 * 0.30 + 8 * word
    chance = random.Random(0)
    for secret in bytes(64), b"\xff" * 64, chance.randbytes(64):
        for each in filter(isa.is_instruction, range(0o107000, 0o110000)):
            core.bytes[STATE : STATE + 64] = secret
            if isa.name(each).startswith("qr"):
                assert cost(unit, each, [STATE] * 7) == (17, round(quarter, 6))
            else:
                assert cost(unit, each, core.read(STATE, 7)) == (1, round(pairs, 6))
