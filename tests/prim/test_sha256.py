"""SHA-256, HMAC, HKDF and PBKDF2 through their driver, against their standards and OpenSSL."""

import hashlib
import hmac
import itertools
import struct

import pytest

from chacha11.sim.machine import BUILDS
from support import oracles, vectors
from support.records import check, word
from support.sealing import noise, output

HASH, MAC, DERIVE, STRETCH, MPINT = range(5)
DONE, FAILED = word(0), word(1)
MILLION = "FIPS 180-2 B.3"


def record(function, n, a=b"", b=b"", c=b""):
    return struct.pack("<5H", function, n, len(a), len(b), len(c)) + a + b + c


def published(vector):
    return record(HASH, vector.number("repeats"), vector["message"]), DONE + vector["digest"]


def hashed(*pieces, repeats=1):
    return record(HASH, repeats, *pieces), DONE + hashlib.sha256(
        b"".join(pieces) * repeats
    ).digest()


def openssl_hkdf(secret, salt, info, size):
    command = ["kdf", "-binary", "-keylen", str(size), "-kdfopt", "digest:SHA256"]
    for name, value in {"key": secret, "salt": salt, "info": info}.items():
        command += ["-kdfopt", f"hex{name}:{value.hex()}"]
    return oracles.openssl(*command, "HKDF")


def test_sha256_vectors(machine):
    cases = {v.source: published(v) for v in vectors.load("sha256") if v.source != MILLION}
    check(machine, "t-sha256", cases)


def test_sha256_of_a_million_bytes(machine):
    check(machine, "t-sha256", {MILLION: published(vectors.find("sha256", MILLION))}, timeout=600)


def test_sha256_of_every_short_length(machine):
    cases = {size: hashed(noise(size)) for size in range(131)}
    cases |= {f"all {byte}": hashed(bytes([byte]) * 128) for byte in (0, 255)}
    check(machine, "t-sha256", cases)


def test_sha256_in_pieces(machine):
    cases = {
        (first, second): hashed(noise(first), noise(second, 1), noise(9))
        for first in (0, 1, 55, 63, 64, 65)
        for second in (0, 1, 63, 64, 129)
    }
    cases["a count of more than one word"] = hashed(noise(1001), repeats=66)
    check(machine, "t-sha256", cases)


def with_mpint(before, number, after):
    """RFC 4251, section 5."""
    size = number.bit_length() // 8 + 1 if number else 0
    digest = hashlib.sha256(before + size.to_bytes(4) + number.to_bytes(size) + after).digest()
    return record(MPINT, 0, before, number.to_bytes(32), after), DONE + digest


def test_an_mpint_of_each_length_at_each_place(machine):
    """Each length ends at each place in a block; every build does a third of them."""
    turn, cases = BUILDS.index(machine.build), {}
    for size, place in list(itertools.product(range(34), range(64)))[turn::3]:
        bits = max(0, min(256, 8 * size - 1 - place % 8 if size < 33 else 256))
        number = int.from_bytes(noise(32, place)) >> 256 - bits | 1 << bits >> 1
        cases[size, place] = with_mpint(noise(place), number, noise((0, 33, 64, 65)[size % 4], 1))
    for after in range(66):
        cases[after] = with_mpint(b"", 1 << 255 - after * 3, noise(after))
    cases["a count that carries"] = with_mpint(noise(8190 - 32), 2**256 - 1, b"")
    check(machine, "t-sha256", cases)


def test_hmac_vectors(machine):
    published = vectors.load("hmac")
    records = b"".join(record(MAC, 0, v["key"], v["message"]) for v in published)
    answers = struct.iter_unpack("34s", output(machine.run(["t-sha256"], records)))
    for vector, (answer,) in zip(published, answers, strict=True):
        assert answer.startswith(DONE + vector["tag"]), vector.source


def test_hmac_with_keys_around_a_block(machine):
    cases = {}
    for size in (0, 1, 32, 63, 64, 65, 128, 200):
        key, text = noise(size), noise(size + 23)
        tag = hmac.digest(key, text, "sha256")
        cases[size] = record(MAC, 0, key, text[:7], text[7:]), DONE + tag
    check(machine, "t-sha256", cases)


def test_hkdf_vectors(machine):
    cases = {
        v.source: (
            record(DERIVE, len(v["output"]), v["secret"], v["salt"], v["info"]),
            DONE + v["output"],
        )
        for v in vectors.load("hkdf")
    }
    check(machine, "t-sha256", cases)


def test_hkdf_lengths_and_their_limit(machine):
    inputs = noise(33), noise(65), noise(21)
    longest = openssl_hkdf(*inputs, 8160)
    cases = {
        size: (record(DERIVE, size, *inputs), DONE + longest[:size] if size <= 8160 else FAILED)
        for size in (0, 1, 31, 32, 33, 64, 65, 8160, 8161, 65535)
    }
    check(machine, "t-sha256", cases)


def stretched(password, salt, count, key):
    """A case for each block of the key."""
    return {
        (len(password), len(salt), count, number): (
            record(STRETCH, 0, password, salt + number.to_bytes(4), struct.pack("<I", count)),
            DONE + key[at : at + 32],
        )
        for number, at in enumerate(range(0, len(key), 32), 1)
    }


def published_key(name):
    v = vectors.find("pbkdf2", f'RFC 7914 11, "{name}"')
    return stretched(v["password"], v["salt"], v.number("iterations"), v["output"])


def test_pbkdf2_vector(machine):
    check(machine, "t-sha256", published_key("passwd"))


@pytest.mark.slow
def test_pbkdf2_vector_of_80000_iterations(machine):
    check(machine, "t-sha256", published_key("Password"), timeout=1200)


def test_pbkdf2_with_passwords_and_salts_around_a_block(machine):
    cases = {}
    for sizes in (0, 0, 1), (1, 51, 2), (63, 52, 3), (64, 60, 4), (65, 16, 300), (250, 130, 5):
        password, salt, count = noise(sizes[0]), noise(sizes[1], 1), sizes[2]
        key = hashlib.pbkdf2_hmac("sha256", password, salt, count, 64)
        cases |= stretched(password, salt, count, key)
    check(machine, "t-sha256", cases)
