"""Records for t-mlkem, each with the answer that kyber-py gives."""

import hashlib

from kyber_py.ml_kem import ML_KEM_768 as KYBER

from support.records import word

Q = 3329
PUBLIC_AT, PUBLIC, PRIVATE, CIPHERTEXT = 1152, 1184, 2400, 1088


def packed(numbers, bits=12):
    return sum(n << bits * i for i, n in enumerate(numbers)).to_bytes(
        len(numbers) * bits // 8, "little"
    )


def private_key(secret, public, z):
    return secret + public + hashlib.sha3_256(public).digest() + z


def rejection(private, ciphertext):
    return hashlib.shake_256(private[-32:] + ciphertext).digest(32)


def draws(seed):
    """How many numbers of 12 bits an entry of the matrix takes from SHAKE, whose block has 112."""
    stream = int.from_bytes(hashlib.shake_128(seed).digest(840), "little")
    return [n + 1 for n in range(560) if stream >> 12 * n & 4095 < Q][255]


def encapsulate(public, random):
    """The secret and the ciphertext. ValueError if the key fails its check."""
    return KYBER._encaps_internal(public, random)


def making(seed):
    return word(0) + seed, KYBER.key_derive(seed)[1]


def encapsulating(public, random):
    shared, ciphertext = encapsulate(public, random)
    return word(1) + public + random, word(0) + ciphertext + shared


def decapsulating(private, ciphertext):
    return word(2) + private + ciphertext, word(0) + KYBER.decaps(private, ciphertext)


def published(v):
    """For a record of mlkem.txt. A refusal leaves the driver's last ciphertext, here zeros."""
    random, zeros = b"\x55" * 32, bytes(CIPHERTEXT)
    if "seed" in v:
        return word(0) + v["seed"], v["private"]
    if "random" in v:
        return word(1) + v["public"] + v["random"], word(0) + v["ciphertext"] + v["shared"]
    if "shared" in v:
        return word(2) + v["private"] + v["ciphertext"], word(0) + v["shared"]
    if "private" in v:
        answer = word(not v.number("valid")) + rejection(v["private"], zeros)
        return word(2) + v["private"] + zeros, answer
    if v.number("valid"):
        return encapsulating(v["public"], random)
    return word(1) + v["public"] + random, word(1) + zeros + random
