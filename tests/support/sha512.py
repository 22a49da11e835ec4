"""Records for t-sha512, and FIPS 180-4 written out for counts too large to give to hashlib."""

import struct

WORD = 2**64 - 1
PRIMES = [p for p in range(2, 410) if all(p % q for q in range(2, p))]


def record(a=b"", b=b"", c=b"", repeats=1, count=0):
    return struct.pack("<4HQ", repeats, len(a), len(b), len(c), count) + a + b + c


def fraction_of_root(prime, degree):
    root = 0
    for bit in reversed(range(68)):
        if (root | 1 << bit) ** degree <= prime << 64 * degree:
            root |= 1 << bit
    return root & WORD


def rotated(x, *places):
    mixed = 0
    for n in places:
        mixed ^= x >> n | x << 64 - n
    return mixed & WORD


def digest(message, count):
    """As if `count` bytes, in whole blocks, had come first and left the hash as it began."""
    padding = b"\x80" + bytes(-(len(message) + 17) % 128)
    padded = message + padding + (8 * (count + len(message))).to_bytes(16)
    state = [fraction_of_root(prime, 2) for prime in PRIMES[:8]]
    constants = [fraction_of_root(prime, 3) for prime in PRIMES]
    for w in map(list, struct.iter_unpack(">16Q", padded)):
        while len(w) < 80:
            sigmas = rotated(w[-15], 1, 8) ^ w[-15] >> 7, rotated(w[-2], 19, 61) ^ w[-2] >> 6
            w.append(sum(sigmas) + w[-7] + w[-16] & WORD)
        a, b, c, d, e, f, g, h = state
        for k, word in zip(constants, w, strict=True):
            t1 = h + rotated(e, 14, 18, 41) + (e & f ^ ~e & g) + k + word
            t2 = rotated(a, 28, 34, 39) + (a & b ^ a & c ^ b & c)
            a, b, c, d, e, f, g, h = t1 + t2 & WORD, a, b, c, d + t1 & WORD, e, f, g
        state = [x + y & WORD for x, y in zip(state, (a, b, c, d, e, f, g, h), strict=True)]
    return struct.pack(">8Q", *state)
