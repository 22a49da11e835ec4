"""The vector files hold no slip of transcription, and the Python oracle agrees with them."""

import hashlib

import pytest

from support import fips202, fips203, oracles, vectors


def each(name):
    return pytest.mark.parametrize("v", vectors.load(name), ids=str)


@each("quarter-round")
def test_quarter_round(v):
    state = v.words("before")
    oracles.quarter_round(state, *v.numbers("indices"))
    assert state == v.words("after")


@each("chacha-state")
def test_states(v):
    state = oracles.set_up(v["key"], oracles.last_row(v["nonce"], v.number("counter")))
    mixed = oracles.permute(state, 20)
    assert state == v.words("setup")
    assert mixed == v.words("mixed")
    assert [(x + y) % 2**32 for x, y in zip(state, mixed, strict=True)] == v.words("final")


@each("chacha")
def test_stream(v):
    key, nonce, counter, rounds = v["key"], v["nonce"], v.number("counter"), v.number("rounds")
    text, expected = vectors.stream_texts(v)
    assert oracles.chacha(key, nonce, counter, text, rounds) == expected
    if rounds == 20 and len(nonce) < 24:
        assert oracles.openssl_chacha20(key, oracles.last_row(nonce, counter), text) == expected
    if counter == 1:
        assert oracles.sodium_chacha20(key, nonce, text) == expected


@each("hchacha")
def test_hchacha(v):
    assert oracles.hchacha(v["key"], v["input"], v.number("rounds")) == v["output"]


@each("poly1305")
def test_poly1305(v):
    assert oracles.openssl_poly1305(v["key"], v["message"]) == v["tag"]
    assert oracles.poly1305(v["key"], v["message"]) == v["tag"]


@each("aead")
def test_aead(v):
    sealed = oracles.sodium_aead(v["key"], v["nonce"], v["aad"], v["plaintext"])
    assert sealed == v["ciphertext"] + v["tag"]


@each("pbkdf2")
def test_pbkdf2(v):
    count, size = v.number("iterations"), len(v["output"])
    assert hashlib.pbkdf2_hmac("sha256", v["password"], v["salt"], count, size) == v["output"]


@each("sha3")
def test_sha3(v):
    name, expected = fips202.published(v)
    assert fips202.result(name, v["message"], len(expected)) == expected


@each("mlkem")
def test_mlkem(v):
    def answer():
        if "seed" in v:
            return fips203.making(v["seed"])
        if "public" in v:
            return fips203.encapsulating(v["public"], record[-32:])
        return fips203.decapsulating(v["private"], record[-fips203.CIPHERTEXT :])

    record, expected = fips203.published(v)
    if "valid" in v and not v.number("valid"):
        with pytest.raises(ValueError, match=r"(Modulus|hash) check failed"):
            answer()
    else:
        assert answer() == (record, expected)
