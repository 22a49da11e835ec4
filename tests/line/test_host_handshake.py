"""The host's handshake, against the published vectors."""

import hmac
import os
import re

import pytest

from chacha11.host.paths import SRC
from chacha11.line.handshake import Greeting, Handshake, NoiseParams, answer
from support import vectors
from support.linepeer import frames, size


@pytest.mark.parametrize("v", vectors.load("noise"), ids=str)
def test_noise_vectors(v):
    params = NoiseParams(v["psk"], v["prologue"])
    ends = [
        Handshake(params, v["initiator_ephemeral"], calling=True),
        Handshake(params, v["responder_ephemeral"], calling=False),
    ]
    for number in 0, 1:
        payload, ciphertext = v[f"payload{number}"], v[f"ciphertext{number}"]
        assert ends[number].write(payload) == ciphertext
        assert ends[1 - number].read(ciphertext) == payload
    ends = [end.transport() for end in ends]
    if "hash" in v:
        assert [end.handshake_hash for end in ends] == [v["hash"]] * 2
    for number in range(2, v.number("messages")):
        sender, receiver = ends[number % 2], ends[1 - number % 2]
        payload, ciphertext = v[f"payload{number}"], v[f"ciphertext{number}"]
        assert sender.seal(payload) == ciphertext
        assert receiver.open(ciphertext[:-1] + bytes([ciphertext[-1] ^ 1])) is None
        assert receiver.open(ciphertext) == payload
        assert receiver.open(ciphertext) is None


def test_the_shared_key_is_hkdf_of_the_users():
    key = bytes(range(32))
    extracted = hmac.digest(bytes(32), key, "sha256")  # RFC 5869, 2.2 and 2.3
    assert NoiseParams.from_key(key).psk == hmac.digest(extracted, b"line11 psk\1", "sha256")


def test_the_manuals_exchange(monkeypatch):
    shown = re.findall(rb"(?m)^\\&([%=:,]\S{22,})", (SRC / "man/line11.5").read_bytes())
    marks, (hello, welcome, *bodies) = zip(*frames(b"\n".join([*shown, b""])), strict=True)
    ephemerals = iter([bytes(range(32, 64)), bytes(range(64, 96))])
    monkeypatch.setattr(os, "urandom", lambda _: next(ephemerals))
    greeting = Greeting(params := NoiseParams.from_key(bytes(range(32))))
    answered, answerer = answer(params, hello)
    assert (b"".join(marks), greeting.hello, answered) == (b"%=:,:,:,:,", hello, welcome)
    ends = greeting.accept(welcome), answerer
    messages = b"Gf", b"F" + size(3), b"", b"Dhi\n", b"", b"E", b"B", b""
    assert [ends[turn % 2].seal(each) for turn, each in enumerate(messages)] == bodies
