"""ML-KEM's routines one by one, against kyber-py, on values that no key would bring them."""

import itertools
import random
import struct

import pytest

from support import fips203
from support.calling import OPERANDS, calling
from support.fips203 import CIPHERTEXT, KYBER, PRIVATE, PUBLIC, PUBLIC_AT, Q, packed
from support.sealing import flip, noise

RING = KYBER.R
F, G, H, BYTES = OPERANDS, OPERANDS + 1000, OPERANDS + 2000, OPERANDS + 3001
EXTREMES = [[0] * 256, [Q - 1] * 256, [0, Q - 1] * 128, [Q - 1] * 128 + [0] * 128, [Q // 2] * 256]
POLYNOMIALS = [*EXTREMES, *(random.Random(n).choices(range(Q), k=256) for n in range(3))]


@pytest.fixture(scope="module")
def caller(programs):
    with calling(programs, "t-mlkem") as caller:
        yield caller


def words(numbers):
    return struct.pack("<256H", *numbers)


def every_number(limit):
    """As polynomials."""
    return ([n % limit for n in range(start, start + 256)] for start in range(0, limit, 256))


def gives(caller, expected, name, place, *arguments):
    """And it leaves the next bytes alone."""
    caller.put(place + len(expected), b"end")
    flags = caller.call(name, place, *arguments)[2]
    assert caller.console.memory(place, len(expected) + 3) == expected + b"end"
    return flags


@pytest.mark.parametrize("bits", [1, 4, 10, 12])
def test_every_coefficient_is_compressed_and_encoded(caller, bits):
    for numbers in every_number(Q):
        caller.put(F, words(numbers))
        polynomial = RING(numbers).compress(bits) if bits < 12 else RING(numbers)
        gives(caller, polynomial.encode(bits), "mlkem_encode", BYTES, F, bits)


@pytest.mark.parametrize("bits", [1, 4, 10, 12])
def test_every_number_is_decoded_and_decompressed(caller, bits):
    for numbers in every_number(2**bits):
        caller.put(BYTES, packed(numbers, bits))
        expected = RING(numbers).decompress(bits).coeffs if bits < 12 else (n % Q for n in numbers)
        gives(caller, words(expected), "mlkem_decode", F, BYTES, bits)


def test_the_transform_and_its_inverse(caller):
    for numbers in POLYNOMIALS:
        caller.put(F, words(numbers))
        gives(caller, words(RING(numbers[:]).to_ntt().coeffs), "mlkem_ntt", F)
        caller.put(F, words(numbers))
        gives(caller, words(RING(numbers[:], True).from_ntt().coeffs), "mlkem_inverse_ntt", F)


def test_sums_differences_and_products(caller):
    for pair in itertools.combinations_with_replacement(POLYNOMIALS, 2):
        f, g = (RING(numbers, True) for numbers in pair)
        caller.put(G, words(g.coeffs))
        for name, expected in ("mlkem_add", f + g), ("mlkem_subtract", f - g):
            caller.put(F, words(f.coeffs))
            gives(caller, words(expected.coeffs), name, F, G)
        for place in F, H:
            caller.put(place, words(f.coeffs))
        gives(caller, words((f + f * g).coeffs), "mlkem_multiply", H, F, G)


@pytest.mark.parametrize("draws", range(335, 339))
def test_an_entry_of_the_matrix_that_ends_near_the_end_of_the_third_block(caller, draws):
    seeds = (noise(32, salt) + b"\1\2" for salt in itertools.count())
    seed = next(seed for seed in seeds if fips203.draws(seed) == draws)
    expected = RING.ntt_sample(KYBER._xof(seed[:32], b"\1", b"\2"))
    caller.put(BYTES, seed[:32])
    gives(caller, words(expected.coeffs), "mlkem_sample_matrix", F, BYTES, 0x201)


def test_decryption_of_extremes_which_a_rejection_would_hide(caller):
    secrets = [packed([number] * 768) for number in (1, Q - 1, Q, 4095)]
    for secret, ciphertext in itertools.product(secrets, [b"\xff" * CIPHERTEXT, noise(CIPHERTEXT)]):
        caller.put(F, ciphertext)
        caller.put(BYTES, secret)
        caller.call("mlkem_pke_decrypt", F, BYTES, H)
        assert caller.console.memory(H, 32) == KYBER._k_pke_decrypt(secret, ciphertext)


def test_the_modulus_check_at_every_position(caller):
    caller.put(BYTES, packed([Q - 1] * 768) + b"\xff" * 32)
    for position in range(768):
        place, pair = BYTES + position // 2 * 3, [Q - 1, Q - 1]
        for number in Q, 4095, Q - 1:
            pair[position % 2] = number
            caller.put(place, packed(pair))
            assert caller.carry("mlkem_check_public", BYTES) == (number >= Q), (position, number)


def test_a_refused_key_has_nothing_written_for_it(caller):
    caller.put(BYTES, packed([0] * 767 + [Q]) + bytes(32))
    assert caller.effect("mlkem_encaps", H, F, BYTES, H + 32).registers[2] & 1


def test_the_hash_check_covers_the_public_key_and_its_hash_and_no_more(caller):
    _, private = KYBER.key_derive(noise(64))
    caller.put(BYTES, private)
    hash_at = PUBLIC_AT + PUBLIC
    for at in PUBLIC_AT - 1, PUBLIC_AT, *range(hash_at - 1, hash_at + 33), PRIVATE - 1:
        caller.put(BYTES + at, flip(private[at : at + 1], 0, 1 << at % 8))
        assert caller.carry("mlkem_check_private", BYTES) == (PUBLIC_AT <= at < hash_at + 32), at
        caller.put(BYTES + at, private[at : at + 1])
