"""ML-KEM's secrets show neither in its traces nor in what it leaves in memory."""

import pytest

from chacha11.asm.symbols import TEXT
from chacha11.systems.pack.watch import Command, load, watch
from support import fips203, leaks
from support.calling import OPERANDS, STACK, calling, defined
from support.fips203 import CIPHERTEXT, KYBER, PRIVATE, PUBLIC_AT, Q, packed
from support.sealing import flip, noise

PUBLIC_KEY, PRIVATE_KEY = KYBER.key_derive(noise(64))
_, ACCEPTED = fips203.encapsulate(PUBLIC_KEY, noise(32))
RHO = PUBLIC_KEY[-32:]
OTHER_KEY = fips203.private_key(b"\xff" * PUBLIC_AT, packed([Q - 1] * 768) + RHO, bytes(32))

SEEDS = [noise(64), bytes(64), b"\xff" * 64]
MESSAGES = [(PUBLIC_KEY, noise(32)), (bytes(PUBLIC_AT) + RHO, b"\xff" * 32)]
CIPHERTEXTS = [
    (PRIVATE_KEY, ACCEPTED),
    (PRIVATE_KEY, flip(ACCEPTED, 0)),
    (OTHER_KEY, b"\xff" * CIPHERTEXT),
]


def same_traces(programs, cases, over=()):
    """Gives the routines of SHA-3 and ML-KEM that were not seen."""

    def runs():
        for record, answer in cases:
            run = watch(programs, "eis", Command(["t-mlkem"], record), over)
            assert run.result.stdout == answer
            yield run

    run = leaks.constant_time(runs())
    leaks.no_division(run)
    return {
        name
        for name, (kind, address) in run.program.symbols.items()
        if kind == TEXT and name.startswith(("mlkem_", "sha3_", "keccak_"))
        if address not in run.user.pc
    }


@leaks.needs_history
def test_every_routine_has_the_same_trace_for_any_secret(programs):
    """And whether a ciphertext is accepted or not. Only the matrix's public seed may matter.

    That differs from one new key to the next. Elsewhere it is RHO, and the sampling is traced too.
    """
    unseen = same_traces(programs, map(fips203.making, SEEDS), ["mlkem_sample_matrix"])
    unseen &= same_traces(programs, (fips203.encapsulating(*each) for each in MESSAGES))
    unseen &= same_traces(programs, (fips203.decapsulating(*each) for each in CIPHERTEXTS))
    assert unseen == set()


KEY = OPERANDS  # the driver has its operands at odd addresses, and these are even
TEXT_AT = KEY + PRIVATE + 2
SHARED = TEXT_AT + CIPHERTEXT + 2
SEED = SHARED + 34

# A routine's arguments, the places of its inputs, some of those, and what it writes.
CALLS = {
    "mlkem_keygen": ([KEY, SEED], [SEED], [*zip(SEEDS)], [(KEY, PRIVATE)]),
    "mlkem_encaps": (
        [SHARED, TEXT_AT, KEY, SEED],
        [KEY, SEED],
        MESSAGES,
        [(SHARED, 32), (TEXT_AT, CIPHERTEXT)],
    ),
    "mlkem_decaps": ([SHARED, TEXT_AT, KEY], [KEY, TEXT_AT], CIPHERTEXTS, [(SHARED, 32)]),
    "mlkem_check_private": ([KEY], [KEY], [[PRIVATE_KEY], [flip(flip(PRIVATE_KEY, 0), -1)]], []),
}


@pytest.mark.parametrize("name", CALLS)
def test_nothing_is_left_but_the_result(programs, name):
    arguments, places, cases, writes = CALLS[name]
    left = set()
    with calling(programs, "t-mlkem") as caller:
        for inputs in cases:
            for place, data in zip(places, inputs, strict=True):
                caller.put(place, data)
            effect = caller.effect(name, *arguments, writes=writes)
            left.add((*effect.registers, effect.memory[STACK:]))
            assert 0 < effect.stack <= defined("MLKEM_STACK")
    assert len(left) == 1


def test_all_the_data_fits_8_kb(programs):
    """t-quarter has only the data that every driver has."""
    ours, common = (len(load(programs, "eis", name).data) for name in ("t-mlkem", "t-quarter"))
    assert ours - common + PRIVATE + CIPHERTEXT + 32 + defined("MLKEM_STACK") <= 8192
