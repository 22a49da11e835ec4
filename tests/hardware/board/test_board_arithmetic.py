"""The board's two functions, against published vectors, OpenSSL and plain integers."""

import random

import pytest
from boardrig import CHACHA, CLAMP, CONTEXT, DATA, POLY1, Job, P, Rig, horner

from support import oracles, vectors

pytestmark = pytest.mark.requires("iverilog")


@pytest.fixture(scope="module")
def rig():
    with Rig() as board:
        yield board


def number(data):
    return int.from_bytes(data, "little")


@pytest.mark.parametrize(
    "vector", [vector for vector in vectors.load("chacha") if len(vector["nonce"]) < 24], ids=str
)
def test_chacha_vector(rig, vector):
    before, after = vectors.stream_texts(vector)
    row = oracles.last_row(vector["nonce"], vector.number("counter"))
    padded = before + bytes(-len(before) % 64)
    assert rig.chacha(vector["key"], row, padded, vector.number("rounds"))[: len(after)] == after


@pytest.mark.parametrize("vector", vectors.load("poly1305"), ids=str)
def test_poly1305_vector(rig, vector):
    """The board multiplies first, so a block of zeros at the end makes the last product."""
    r, s = number(vector["key"][:16]) & CLAMP, number(vector["key"][16:])
    whole = len(message := vector["message"]) // 16 * 16
    rest = (message[whole:] + b"\1").ljust(16, b"\0") if message[whole:] else b""
    h = rig.poly(r, 0, message[:whole]) if whole else 0
    h = rig.poly(r, h, rest + bytes(16), pad=0)
    assert (h + s) % 2**128 == number(vector["tag"])


@pytest.mark.parametrize("seed", range(4))
def test_chacha20_agrees_with_openssl(rig, seed):
    draw = random.Random(seed).randbytes
    key, row, data = draw(32), draw(16), draw(64 * (1 + 3 * seed))
    assert rig.chacha(key, row, data) == oracles.openssl_chacha20(key, row, data)


@pytest.mark.parametrize("seed", range(4))
def test_poly1305_agrees_with_openssl(rig, seed):
    draw = random.Random(seed).randbytes
    r, data = draw(16), draw(16 * (1 + 9 * seed))
    h = rig.poly(number(r) & CLAMP, rig.poly(number(r) & CLAMP, 0, data), bytes(16), pad=0)
    assert h % 2**128 == number(oracles.openssl_poly1305(r + bytes(16), data))


@pytest.mark.parametrize("counter", [0xFFFF, 0x7FFFFFFF, 0xFFFEFFFF, 0xFFFFFFFE])
def test_the_counter_steps_as_32_bits_and_only_within_the_board(rig, counter):
    key, nonce = bytes(range(32)), b"\xff" * 12
    rows = [oracles.last_row(nonce, (counter + n) % 2**32) for n in range(3)]
    stream = b"".join(oracles.openssl_chacha20(key, row, bytes(64)) for row in rows)
    assert rig.chacha(key, rows[0], bytes(192)) == stream
    assert rig.core.get(CONTEXT + 48, 16) == rows[0]


def test_a_state_of_ones_carries_everywhere(rig):
    key, row = b"\xff" * 32, b"\xff" * 16
    assert rig.chacha(key, row, b"\xff" * 64) == oracles.openssl_chacha20(key, row, b"\xff" * 64)


EDGES = [0, 1, 4, 5, P - 1, P, P + 1, 2**130 - 1, 2**130, 2 * P - 1, 2 * P, 2**131 - 1, 2**129]


@pytest.mark.parametrize("r", [0, 1, 2, 0x0FFFFFFF, 2**123, CLAMP], ids=hex)
def test_poly1305_at_the_edges(rig, r):
    for h in EDGES:
        for block, pad in (bytes(16), 0), (b"\xff" * 16, 1):
            assert rig.poly(r, h, block, pad) == horner(r, h, block, pad), hex(h)


@pytest.mark.parametrize("seed", range(3))
def test_poly1305_sums_near_p_are_fully_reduced(rig, seed):
    """With r = 1 the sum before its reduction is h + block; with another r only the result is."""
    chance = random.Random(seed)
    r = chance.getrandbits(128) & CLAMP if seed else 1
    for target in [*range(P - 2, P + 8), *(P + 2 ** (16 * n) - 1 for n in range(1, 8))]:
        block = chance.getrandbits(128)
        h = (target - block) * pow(r, -1, P) % P
        assert rig.poly(r, h, block.to_bytes(16, "little"), pad=0) == target % P


def test_a_sum_that_is_one_bit_short_of_p_is_left_alone(rig):
    for h in (P - 2**bit for bit in range(3, 130)):
        assert rig.poly(1, h, bytes(16), pad=0) == h


def test_r_is_clamped_if_it_was_not(rig):
    data = bytes(range(32))
    assert rig.poly(2**128 - 1, P - 1, data) == horner(CLAMP, P - 1, data)


@pytest.mark.parametrize("function", [CHACHA, POLY1])
@pytest.mark.parametrize(
    "places",
    [(0o177760, 0o377770), (0o577776, 0o177776), (0o757600, 0o577760), (0o400000, 0)],
    ids=lambda places: "{:o}-{:o}".format(*places),
)
def test_addresses_have_18_bits_and_nothing_else_is_written(rig, function, places):
    job = Job(function)
    rig.core.put(0, expected := bytearray(random.Random(1).randbytes(rig.core.end)))
    for at, after in zip(places, job.after, strict=True):
        expected[at : at + len(after)] = after
    assert job.is_done_by(rig, *places)
    assert rig.core.bytes == expected


@pytest.mark.parametrize(
    ("function", "block", "cycles", "most"),
    [(CHACHA, 64, 33 + 4096, 1.25), (POLY1, 16, 17 + 2048 + 9, 1.2)],
)
def test_simulated_microseconds_a_byte(function, block, cycles, most):
    with Rig() as rig:
        assert Job(function, blocks=4096 // block).is_done_by(rig, CONTEXT, DATA)
        assert rig.usage.bus_cycles == cycles
        assert 0.45 < rig.usage.microseconds / 4096 <= most  # core alone takes 0.45
