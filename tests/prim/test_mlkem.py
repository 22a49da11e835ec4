"""ML-KEM-768 through its driver, against NIST's vectors and kyber-py."""

import itertools

import pytest

from support import fips203, vectors
from support.fips203 import (
    CIPHERTEXT,
    KYBER,
    PUBLIC_AT,
    Q,
    decapsulating,
    encapsulating,
    making,
    packed,
)
from support.records import check, word
from support.sealing import flip, noise

pytestmark = pytest.mark.parametrize("machine", ["bsd", "pdp40eis"], indirect=True)


def exchange(seed, random):
    public, private = KYBER.key_derive(seed)
    _, ciphertext = fips203.encapsulate(public, random)
    return making(seed), encapsulating(public, random), decapsulating(private, ciphertext)


def test_vectors(machine):
    refusals_first = reversed(vectors.load("mlkem"))
    check(machine, "t-mlkem", {v.source: fips203.published(v) for v in refusals_first})


def test_random_cases(machine):
    steps = (step for n in range(8) for step in exchange(noise(64, n), noise(32, n)))
    check(machine, "t-mlkem", dict(enumerate(steps)))


@pytest.mark.slow
def test_many_random_cases(machine):
    for batch in range(10):
        salts = range(100 + 30 * batch, 130 + 30 * batch)
        steps = (step for n in salts for step in exchange(noise(64, n), noise(32, n)))
        check(machine, "t-mlkem", dict(enumerate(steps)))


def test_a_matrix_that_needs_a_fourth_block(machine):
    def is_unlucky(seed):
        rho = KYBER.key_derive(seed)[0][-32:]
        places = itertools.product(range(3), repeat=2)
        return any(fips203.draws(rho + bytes(place)) > 3 * 112 for place in places)

    seed = next(filter(is_unlucky, (noise(64, salt) for salt in itertools.count())))
    check(machine, "t-mlkem", dict(enumerate(exchange(seed, noise(32)))))


def test_a_changed_bit_in_any_part_gives_the_implicit_rejection(machine):
    """These changes are too small to alter the message, so only that part's comparison fails."""
    public, private = KYBER.key_derive(noise(64))
    _, ciphertext = fips203.encapsulate(public, noise(32))
    cases = {}
    for at in 0, 319, 320, 639, 640, 959, 960, 1087:
        changed = flip(ciphertext, at)
        assert KYBER._k_pke_decrypt(private[:PUBLIC_AT], changed) == noise(32)
        cases[at] = word(2) + private + changed, word(0) + fips203.rejection(private, changed)
    check(machine, "t-mlkem", cases)


def test_extreme_operands(machine):
    cases = {}
    for byte, number in (b"\0", 0), (b"\xff", Q - 1):
        public = packed([number] * 768) + byte * 32
        private = fips203.private_key(byte * PUBLIC_AT, public, byte * 32)
        cases[byte, "seed"] = making(byte * 64)
        cases[byte, "public key"] = encapsulating(public, byte * 32)
        for other in b"\0", b"\xff":
            cases[byte, other] = decapsulating(private, other * CIPHERTEXT)
    check(machine, "t-mlkem", cases)
