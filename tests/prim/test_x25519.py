"""X25519 through its driver, against RFC 7748 and libsodium."""

import pytest
from nacl import bindings as sodium
from nacl.exceptions import CryptoError

from support import vectors
from support.records import check, word
from support.sealing import noise

P = 2**255 - 19
DONE, FAILED = word(0), word(1)
LONG = "RFC 7748 5.2, 1,000 iterations"

# The points of order 2, 4 and 8 on the curve or its twist, and their other spellings.
LOW_ORDER = [
    0,
    1,
    P - 1,
    325606250916557431795983626356110631294008115727848805560023387167927233504,
    39382357235489614581723060781553021112529911719440698176882885853963445705823,
    P,
    P + 1,
    2**255 + 1,
]


def published(vector):
    record = word(vector.number("iterations")) + vector["scalar"] + vector["point"]
    return record, DONE + vector["result"]


def as_libsodium(scalar, point):
    try:
        answer = DONE + sodium.crypto_scalarmult(scalar, point)
    except CryptoError:
        answer = FAILED + bytes(32)
    return word(1) + scalar + point, answer


def test_published_vectors(machine):
    cases = {v.source: published(v) for v in vectors.load("x25519") if v.source != LONG}
    check(machine, "t-x25519", cases)


@pytest.mark.slow
def test_a_thousand_iterations(machine):
    check(machine, "t-x25519", {LONG: published(vectors.find("x25519", LONG))}, timeout=3600)


def test_the_base_point_has_its_own_entry(machine):
    scalars = {"zeros": bytes(32), "ones": b"\xff" * 32, "random": noise(32)}
    cases = {
        name: (word(0) + scalar + bytes(32), DONE + sodium.crypto_scalarmult_base(scalar))
        for name, scalar in scalars.items()
    }
    check(machine, "t-x25519", cases)


@pytest.mark.parametrize("count", [6, pytest.param(200, marks=pytest.mark.slow)])
def test_public_keys(machine, count):
    scalars = [noise(32, f"s{i}") for i in range(count)]
    cases = {
        i: (word(0) + scalar + bytes(32), DONE + sodium.crypto_scalarmult_base(scalar))
        for i, scalar in enumerate(scalars)
    }
    check(machine, "t-x25519", cases, timeout=600)


def test_non_canonical_points(machine):
    points = {"p + 9": P + 9, "2^255 + 9": 2**255 + 9, "all ones": 2**256 - 1}
    cases = {name: as_libsodium(noise(32), u.to_bytes(32, "little")) for name, u in points.items()}
    assert all(answer.startswith(DONE) for _, answer in cases.values())
    check(machine, "t-x25519", cases)


def test_low_order_points_fail(machine):
    cases = {hex(u): as_libsodium(noise(32, u), u.to_bytes(32, "little")) for u in LOW_ORDER}
    assert all(answer.startswith(FAILED) for _, answer in cases.values())
    check(machine, "t-x25519", cases)


@pytest.mark.parametrize("count", [2, pytest.param(100, marks=pytest.mark.slow)])
def test_random_points(machine, count):
    cases = {i: as_libsodium(noise(32, f"k{i}"), noise(32, f"u{i}")) for i in range(count)}
    check(machine, "t-x25519", cases, timeout=600)
