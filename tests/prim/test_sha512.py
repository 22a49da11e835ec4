"""SHA-512 through its driver, against its standard and hashlib."""

import hashlib

import pytest

from support import sha512, vectors
from support.records import check
from support.sealing import noise

MILLION = "FIPS 180-2 C.3"


def hashed(*pieces, repeats=1):
    whole = b"".join(pieces) * repeats
    return sha512.record(*pieces, repeats=repeats), hashlib.sha512(whole).digest()


def published(vector):
    return sha512.record(vector["message"], repeats=vector.number("repeats")), vector["digest"]


def test_vectors(machine):
    cases = {v.source: published(v) for v in vectors.load("sha512") if v.source != MILLION}
    check(machine, "t-sha512", cases)


@pytest.mark.parametrize("machine", ["pdp20", "pdp40"], indirect=True)
def test_a_million_bytes(machine):
    """The eis build has the same code as the 11/40's."""
    check(machine, "t-sha512", {MILLION: published(vectors.find("sha512", MILLION))}, timeout=600)


def test_every_short_length(machine):
    cases = {size: hashed(noise(size)) for size in range(259)}
    cases |= {f"all {byte}": hashed(bytes([byte]) * 256) for byte in (0, 255)}
    check(machine, "t-sha512", cases)


def test_pieces(machine):
    """One that follows a piece of odd length lies at an odd address."""
    cases = {
        (first, second): hashed(noise(first), noise(second, 1), noise(300, 2))
        for first in (0, 1, 111, 127, 128, 129)
        for second in (0, 1, 127, 128, 257)
    }
    cases["whole blocks at odd addresses"] = hashed(noise(383), repeats=3)
    cases["a count of more than one word"] = hashed(noise(1001), repeats=66)
    check(machine, "t-sha512", cases)


def test_sums_that_carry_through_every_column(machine):
    """These blocks make the schedule add words such as ffff0000ffff and 1."""
    parts = b"\0\0", b"\0\1", b"\x80\0", b"\xff\xfe", b"\xff\xff", b"\xff\xff"
    blocks = (b"".join(parts[byte % 6] for byte in noise(64, salt)) for salt in range(24))
    check(machine, "t-sha512", dict(enumerate(map(hashed, blocks))))


def test_the_count_carries_through_its_words_and_into_the_lengths_upper_half(machine):
    message = noise(300)
    assert sha512.digest(message, 0) == hashlib.sha512(message).digest()
    counts = [2**bits - 128 for bits in (13, 16, 29, 32, 48, 61, 63)] + [2**64 - 512]
    cases = {
        count: (sha512.record(message, count=count), sha512.digest(message, count))
        for count in counts
    }
    check(machine, "t-sha512", cases)
