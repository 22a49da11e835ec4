"""The registers, as a program sees them."""

import pytest
from boardrig import (
    CHACHA,
    CLEARED,
    CONTEXT,
    CPBA,
    CPBC,
    CPCA,
    CPCS,
    CPID,
    DATA,
    ERASE,
    ERROR,
    ILL,
    POLY0,
    POLY1,
    READY,
    STATUS,
    Job,
    Rig,
    chacha_context,
)

from chacha11.hardware.board import BASE, SIZE
from chacha11.hardware.device import Usage

pytestmark = pytest.mark.requires("iverilog")


@pytest.fixture
def rig():
    with Rig() as board:
        yield board


def test_a_new_board_is_ready_and_has_done_nothing(rig):
    assert rig.registers() == CLEARED
    assert rig.usage == Usage(0, 0)


def test_which_bits_can_be_written(rig):
    writable = {CPCS: 0o1466, CPCA: 0o177776, CPBA: 0o177776, CPBC: 0o177777, CPID: 0}
    for place, (register, bits) in enumerate(writable.items()):
        for bit in range(register == CPCS, 16):  # but not GO
            assert rig.write(register, 1 << bit)
            expected = [*CLEARED]
            expected[place] |= 1 << bit & bits
            assert rig.registers() == expected
        rig.write(register, 0)


@pytest.mark.parametrize("register", [CPCA, CPBA, CPBC])
def test_a_byte_leaves_the_other_alone(rig, register):
    rig.write(register, 0x1234)
    assert rig.write_byte(register + 1, 0xAB)
    assert rig.read(register) == 0xAB34
    assert rig.write_byte(register, 0xCE)
    assert rig.read(register) == rig.read(register + 1) == 0xABCE


def test_only_the_low_byte_of_cpcs_has_go(rig):
    job = Job(CHACHA)
    rig.start(0, job.context, job.data, at=0o600000)
    rig.write_byte(CPCS + 1, 3)
    assert (rig.read(CPCS), rig.usage.bus_cycles) == (0o1400 | READY, 0)
    rig.write_byte(CPCS, CHACHA)
    assert rig.read(CPCS) & STATUS == READY
    assert job.found(rig, at=0o600000) == job.after


def test_no_other_address_is_answered(rig):
    neighbours = [BASE - 2, *range(BASE + SIZE, BASE + 0o22, 2)]
    for address in neighbours + [BASE ^ 1 << bit for bit in range(4, 13)]:
        assert rig.read(address) is None
        assert not rig.write(address, 0o177777)
    for bit in range(13, 16):  # these are memory's
        rig.write(CPBC ^ 1 << bit, 0o177777)
    assert rig.registers() == CLEARED


@pytest.mark.parametrize("function", [CHACHA, POLY0, POLY1])
def test_the_registers_after_an_operation(rig, function):
    job = Job(function)
    assert job.is_done_by(rig, 0o402000, 0o377760)
    end = 0o377760 + len(job.data)
    assert rig.registers()[:4] == [0o1040 | READY | function - 1, 0o2000, end & 0xFFFF, 0]


@pytest.mark.parametrize("function", [ERASE, CHACHA, POLY1])
def test_the_first_read_after_go_is_not_ready(rig, function):
    rig.start(function, b"", b"")  # the shortest there is
    assert not rig.read_now(CPCS) & READY


def test_the_count_and_the_address_move_together(rig):
    Job(CHACHA, blocks=3).start(rig)
    counts = []
    while not rig.read_now(CPCS) & READY:
        counts.append(rig.read_now(CPBC))
        assert 0 <= rig.read_now(CPBA) - (DATA + 192 - counts[-1]) <= 32  # a burst may intervene
    assert counts == sorted(counts, reverse=True)
    assert {count // 64 for count in counts} == {0, 1, 2, 3}


def test_writes_are_answered_and_ignored_while_it_works(rig):
    (job := Job(CHACHA)).start(rig)
    for register, value in (CPCS, 0o1460 | POLY1), (CPCA, 0), (CPBA, 0), (CPBC, 2), (CPCS, 0):
        assert rig.write(register, value)
    assert not rig.read_now(CPCS) & READY
    assert rig.registers()[:4] == [READY | CHACHA - 1, CONTEXT, DATA + 128, 0]
    assert job.found(rig) == job.after


@pytest.mark.parametrize(
    ("function", "counts"),
    [(CHACHA, [0, 1, 2, 16, 32, 63, 65, 0o177760]), (POLY0, [0, 1, 8, 17]), (POLY1, [0, 4, 30])],
)
def test_a_count_that_is_not_whole_blocks_is_illegal(rig, function, counts):
    job = Job(function)
    for count in counts:
        assert rig.run(function, job.context, job.data, count=count) == ERROR | ILL | READY
        assert (rig.read(CPBC), rig.usage.bus_cycles) == (count, 0)
    assert rig.works()


def test_other_rounds_are_illegal(rig):
    for rounds in 0, 2, 4, 9, 10, 16, 21, 24, 28, 8 + 32, 12 + 256, 20 + 0x8000:
        context = chacha_context(bytes(32), bytes(16), rounds)
        assert rig.run(CHACHA, context, bytes(64)) == ERROR | ILL | READY
        assert (rig.read(CPBC), rig.core.get(DATA, 64)) == (64, bytes(64))
    assert rig.works()


def test_an_error_stays_until_go(rig):
    rig.write(CPCS, CHACHA)
    assert rig.read(CPCS) & ILL
    rig.write(CPCS, 0)
    assert rig.read(CPCS) == ERROR | ILL | READY
    Job(POLY1).start(rig)
    assert rig.read_now(CPCS) & STATUS == 0
