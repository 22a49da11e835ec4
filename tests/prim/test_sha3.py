"""SHA-3 and SHAKE through their driver, against NIST's vectors and hashlib."""

import random

import pytest

from chacha11.systems.pack.watch import Command, watch
from support import fips202, leaks, vectors
from support.calling import OPERANDS, STACK, calling, defined
from support.fips202 import RATES
from support.records import check
from support.sealing import noise

with_eis = pytest.mark.parametrize("machine", ["bsd", "pdp40eis"], indirect=True)


def hashed(name, *pieces, sizes=None, repeats=1):
    expected = fips202.result(name, b"".join(pieces) * repeats, sum(sizes or [32]))
    return fips202.record(name, pieces, sizes or [len(expected)], repeats), expected


def edges(rate):
    return 0, 1, rate - 1, rate, rate + 1


@with_eis
def test_vectors(machine):
    cases = {}
    for vector in vectors.load("sha3"):
        name, expected = fips202.published(vector)
        cases[vector.source] = fips202.record(name, [vector["message"]], [len(expected)]), expected
    check(machine, "t-sha3", cases)


@with_eis
def test_every_length_to_past_a_block(machine):
    cases = {}
    for name, rate in RATES.items():
        for size in *range(rate + 2), 2 * rate - 1, 2 * rate, 2 * rate + 1:
            cases[name, size] = hashed(name, noise(size))
        cases[name, "ones"] = hashed(name, b"\xff" * 2 * rate)
    check(machine, "t-sha3", cases)


@with_eis
def test_the_input_in_pieces(machine):
    """One that follows a piece of odd length lies at an odd address."""
    cases = {
        (name, first, second): hashed(name, noise(first), noise(second, 1), noise(9, 2))
        for name, rate in RATES.items()
        for first in edges(rate)
        for second in (*edges(rate), 2 * rate)
    }
    cases |= {at: hashed("sha3_512", noise(at), noise(73 - at, 1)) for at in range(74)}
    cases["more than 65,535 bytes"] = hashed("shake_128", noise(1001), repeats=66)
    check(machine, "t-sha3", cases)


@with_eis
def test_the_result_in_pieces(machine):
    cases = {
        (name, first, second): hashed(name, noise(34), sizes=[first, second, 9])
        for name in ("shake_128", "shake_256")
        for first in edges(RATES[name])
        for second in (*edges(RATES[name]), 2 * RATES[name])
    }
    cases |= {at: hashed("shake_256", noise(33), sizes=[at, 137 - at]) for at in range(138)}
    cases["long"] = hashed("shake_128", b"", sizes=[8192])
    cases["a digest"] = hashed("sha3_512", b"", sizes=[1, 62, 1])
    check(machine, "t-sha3", cases)


@with_eis
def test_random_cases(machine):
    rng, cases = random.Random(202), {}
    for number, name in enumerate(10 * [*RATES]):
        pieces = [rng.randbytes(rng.randrange(300)) for _ in range(3)]
        sizes = [rng.randrange(300) for _ in range(3)] if "shake" in name else None
        cases[number] = hashed(name, *pieces, sizes=sizes)
    check(machine, "t-sha3", cases)


@leaks.needs_history
def test_the_trace_is_the_same_for_any_message(programs):
    def run(text):
        records = (fips202.record(name, [text[:1], text[1:]], [1, 170]) for name in RATES)
        return watch(programs, "eis", Command(["t-sha3"], b"".join(records)))

    first = leaks.constant_time(map(run, [bytes(170), b"\xff" * 170, noise(170)]))
    assert first.result.status == 0
    leaks.no_division(first)


def test_only_the_context_holds_anything_of_the_message_and_at_the_end_nothing_does(programs):
    size = defined("SHA3_CTX")
    context, text = OPERANDS, OPERANDS + size + 1
    shake_256 = 0o17400 + 136
    steps = [("sha3_update", 5), ("sha3_update", 300), ("sha3_squeeze", 1), ("sha3_squeeze", 300)]

    def effects(caller, salt):
        caller.effect("sha3_init", context, shake_256, writes=[(context, size)])
        for name, count in *steps, ("sha3_final", 200):
            caller.put(text, noise(300, salt))
            writes = [(context, size), (text, count * (name != "sha3_update"))]
            yield caller.effect(name, context, text, count, writes=writes)

    with calling(programs, "t-sha3") as caller:
        ones, others = (list(effects(caller, salt)) for salt in range(2))
    for one, other in zip(ones, others, strict=True):
        assert (one.registers, one.memory[STACK:]) == (other.registers, other.memory[STACK:])
        assert (one.at(context, size) == other.at(context, size)) == (one is ones[-1])
    assert ones[-1].at(context, size) == bytes(size)
