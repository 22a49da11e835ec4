"""Poly1305, HChaCha and the AEAD through their drivers, a batch of records to a run."""

import itertools
import random

import pytest

from support import oracles, vectors
from support.records import check, word
from support.sealing import flip, noise

SEAL, OPEN = 0, 1
ACCEPTED, REJECTED = b"\0", b"\1"
P = 2**130 - 5


@pytest.fixture(params=["t-poly1305", "t-polysmall", "t-polyshort", "t-polytiny"])
def driver(request):
    """Poly1305 over the build's usual multiplier, and over its smaller ones."""
    return request.param


def counted(data):
    return word(len(data)) + data


def check_poly1305(machine, driver, pairs):
    cases = {
        f"key {key.hex()}, message {message.hex()}": (
            key + counted(message),
            oracles.poly1305(key, message),
        )
        for key, message in pairs
    }
    check(machine, driver, cases)


def aead(op, key, nonce, aad, data, tag=b""):
    return word(op) + word(len(nonce)) + key + nonce + counted(aad) + counted(data) + tag


def both_ways(name, key, nonce, aad, plain, sealed):
    return {
        f"seal {name}": (aead(SEAL, key, nonce, aad, plain), sealed),
        f"open {name}": (aead(OPEN, key, nonce, aad, sealed[:-16], sealed[-16:]), ACCEPTED + plain),
    }


def test_poly1305_vectors(machine, driver):
    cases = {
        v.source: (v["key"] + counted(v["message"]), v["tag"]) for v in vectors.load("poly1305")
    }
    check(machine, driver, cases)


def test_poly1305_random(machine, driver):
    sizes = [*range(66), 255, 256, 257, 4095, 4096, 4097, 8192]
    check_poly1305(machine, driver, [(noise(32, size), noise(size)) for size in sizes])


def test_poly1305_extreme_limbs(machine, driver):
    """Long runs of zeros and ones make carries that random bytes almost never do."""
    rng = random.Random(1305)

    def extreme(size):
        runs = (bytes([rng.choice(b"\0\1\x7f\x80\xfe\xff\xff\xff")]) for _ in range(size))
        return b"".join(byte * rng.choice([1, 2, 4, 16]) for byte in runs)[:size]

    pairs = [(extreme(32), extreme(rng.choice([15, 16, 32, 48, 81]))) for _ in range(400)]
    check_poly1305(machine, driver, [*pairs, (b"\xff" * 32, b"\xff" * 4096)])


def test_poly1305_sums_around_the_prime(machine, driver):
    """With r = 1 the sum is that of the blocks, so it can be put anywhere."""
    pairs = []
    for offset, s in itertools.product(range(-6, 12), [bytes(16), b"\xff" * 16]):
        spare = P + offset - 3 * 2**128
        blocks = [spare // 2, spare - spare // 2, 0]
        message = b"".join(block.to_bytes(16, "little") for block in blocks)
        pairs.append(((1).to_bytes(16, "little") + s, message))
    check_poly1305(machine, driver, pairs)


def test_hchacha(machine):
    cases = {
        v.source: (word(v.number("rounds")) + v["key"] + v["input"], v["output"])
        for v in vectors.load("hchacha")
    }
    for rounds, seed in itertools.product([8, 12, 20], range(8)):
        key, row = noise(32, seed), noise(16, seed)
        cases[rounds, seed] = word(rounds) + key + row, oracles.hchacha(key, row, rounds)
    check(machine, "t-hchacha", cases)


def test_aead_vectors(machine):
    cases = {}
    for v in vectors.load("aead"):
        sealed = v["ciphertext"] + v["tag"]
        cases |= both_ways(v.source, v["key"], v["nonce"], v["aad"], v["plaintext"], sealed)
    check(machine, "t-aead", cases)


def test_aead_against_libsodium(machine):
    shapes = [*itertools.product([0, 1, 15, 16, 17], [0, 1, 15, 16, 17, 63, 64, 65]), (300, 8192)]
    cases = {}
    for nonce_size, (aad_size, size) in itertools.product([12, 24], shapes):
        name = f"{nonce_size} {aad_size} {size}"
        given = noise(32, name), noise(nonce_size, name), noise(aad_size, "aad"), noise(size, name)
        cases |= both_ways(name, *given, oracles.sodium_aead(*given))
    check(machine, "t-aead", cases)


def test_aead_rejects_a_change_to_any_field(machine):
    cases = {}
    for v in vectors.load("aead"):
        good = {name: v[name] for name in ("key", "nonce", "aad", "ciphertext", "tag")}
        for name, value in good.items():
            for at in range(16) if name == "tag" else (0, -1):
                changed = good | {name: flip(value, at)}
                cases[v.source, name, at] = aead(OPEN, *changed.values()), REJECTED
    check(machine, "t-aead", cases)
