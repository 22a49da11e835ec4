"""The benchmark's C ciphers, compiled by 2.11BSD, are the ciphers that they claim to be."""

from collections import Counter

import pytest

from chacha11.bench import baselines
from support import oracles, vectors
from support.leaks import needs_history
from support.sealing import KEY, noise, output


@pytest.fixture(scope="module")
def cipher(bsd):
    baselines.build(bsd)

    def run(program, key, iv, message):
        return output(bsd.sh(f"{baselines.FOLDER}/{program}", baselines.framed(key, iv, message)))

    return run


@pytest.mark.parametrize("vector", vectors.load("baselines"), ids=str)
def test_salsa20_and_aes(cipher, vector):
    message, expected = vectors.stream_texts(vector)
    assert cipher(vector.fields["program"], vector["key"], vector["iv"], message) == expected


def test_chacha20(cipher):
    vector = vectors.find("chacha", "RFC 8439 2.4.2")
    iv = oracles.last_row(vector["nonce"], vector.number("counter"))
    assert cipher("chacha20", vector["key"], iv, vector["plaintext"]) == vector["ciphertext"]


def test_a_message_longer_than_the_buffer(cipher):
    iv, message = bytes(16), noise(9000)
    assert cipher("chacha20", KEY, iv, message) == oracles.openssl_chacha20(KEY, iv, message)


@needs_history
def test_a_trace_has_the_shift_counts_of_the_source(bsd, cipher):
    """These are immediate words, which SIMH's history can misread under memory management."""
    stdin = baselines.framed(KEY, bytes(16), bytes(64))
    user, _ = baselines.trace(bsd, f"{baselines.FOLDER}/chacha20", stdin)
    shifts = Counter()
    for (_, done), count in user.tally().items():
        if done.instruction.op == "ashc":
            shifts[done.places] += count
    for places in 12, 8, 7:
        assert shifts[places] == shifts[places - 32] == 20 * 4
