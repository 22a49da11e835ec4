"""The PDP-11's handshake and transport messages, against the published vectors."""

import struct

import pytest

from support import vectors
from support.sealing import flip

VECTORS = vectors.load("noise")
GOOD, BAD = b"\0", b"\1"


def counted(data):
    return struct.pack("<H", len(data)) + data


def session(vector, initiator):
    """For t-noise: its first record, and then each other with what it must answer."""
    secret = vector["initiator_ephemeral" if initiator else "responder_ephemeral"]
    start = struct.pack("<H", initiator) + vector["psk"] + secret + counted(vector["prologue"])
    turns = []
    for number in range(vector.number("messages")):
        payload, sealed = vector[f"payload{number}"], vector[f"ciphertext{number}"]
        ours = number % 2 != initiator
        turns.append((payload, sealed) if ours else (sealed, GOOD + payload))
    return start, turns


def run(machine, start, turns):
    """The answers, and apart from them the handshake's hash."""
    result = machine.run(["t-noise"], start + b"".join(counted(given) for given, _ in turns))
    assert result.status == 0
    at = sum(len(answer) for _, answer in turns[:2])
    return result.stdout[:at] + result.stdout[at + 32 :], result.stdout[at : at + 32]


@pytest.mark.parametrize("initiator", [True, False], ids=["initiator", "responder"])
@pytest.mark.parametrize("vector", VECTORS[:2], ids=str)
def test_vectors(machine, vector, initiator):
    start, turns = session(vector, initiator)
    answers, handshake_hash = run(machine, start, turns)
    assert answers == b"".join(answer for _, answer in turns)
    assert "hash" not in vector or handshake_hash == vector["hash"]


@pytest.mark.parametrize("initiator", [True, False], ids=["initiator", "responder"])
@pytest.mark.parametrize("vector", VECTORS[2:], ids=str)
def test_the_other_vectors(pack_machine, vector, initiator):
    test_vectors(pack_machine("11/20", "1120"), vector, initiator)


@pytest.mark.parametrize(
    ("number", "spoil"),
    [
        (0, lambda sealed: flip(sealed, 0)),
        (1, lambda sealed: flip(sealed, -1)),
        (1, lambda sealed: bytes(32) + sealed[32:]),
        (2, lambda sealed: flip(sealed, 0)),
    ],
    ids=["ephemeral", "tag", "low order", "transport"],
)
def test_a_changed_message_is_refused(pack_machine, number, spoil):
    start, turns = session(VECTORS[0], initiator=number % 2)
    turns[number:] = [(spoil(turns[number][0]), BAD)]
    answers, _ = run(pack_machine("11/40", "eis"), start, turns)
    assert answers == b"".join(answer for _, answer in turns)
