"""Raw mode in its four variants, on each core."""

import random

import pytest

from support import oracles, vectors
from support.sealing import KEY, KEY_FILE, chacha, complains, noise, output, refuses

NONCE_SIZES = [8, 12, 24]
COUNTER_BITS = {8: 64, 12: 32, 24: 64}
SIZES = [0, 1, 2, 63, 64, 65, 127, 128, 129, 511, 513, 4095, 4096, 4097, 8193]

both_cores = pytest.mark.parametrize("program", ["chacha", "chacha-small"])


def raw(machine, nonce, data, *flags, key=KEY, program="chacha", **how):
    argv = [program, "-k", "key", "-n", nonce.hex(), *map(str, flags)]
    return machine.run(argv, data, {"key": key.hex().encode()}, **how)


@both_cores
@pytest.mark.parametrize("v", vectors.load("chacha"), ids=str)
def test_published_vector(machine, program, v):
    text, expected = vectors.stream_texts(v)
    flags = "-c", v.number("counter"), "-r", v.number("rounds")
    result = raw(machine, v["nonce"], text, *flags, key=v["key"], program=program)
    assert output(result) == expected


@pytest.mark.every_kernel
@both_cores
def test_built_in_known_answers(machine, program):
    result = machine.run([program, "-t"])
    assert (result.status, result.stderr) == (0, "")


@pytest.mark.parametrize("size", SIZES)
def test_openssl_in_both_directions(machine, size):
    key, iv, plain = noise(32, size), noise(16, size), noise(size)
    ours = output(raw(machine, iv, plain, key=key))
    assert oracles.openssl_chacha20(key, iv, ours, "-d") == plain
    theirs = oracles.openssl_chacha20(key, iv, plain)
    assert output(raw(machine, iv, theirs, key=key, pipe=True)) == plain


@both_cores
@pytest.mark.parametrize("nonce_size", NONCE_SIZES)
def test_libsodium(machine, program, nonce_size):
    key, nonce = noise(32, nonce_size), noise(nonce_size)
    plain = noise(random.Random(nonce_size).randrange(4097, 9000))
    result = raw(machine, nonce, plain, "-c", 1, key=key, program=program)
    assert output(result) == oracles.sodium_chacha20(key, nonce, plain)


@pytest.mark.parametrize("rounds", [8, 12])
@pytest.mark.parametrize("nonce_size", [12, 24])
def test_fewer_rounds_reach_hchacha_too(machine, nonce_size, rounds):
    nonce, plain = noise(nonce_size), noise(200)
    result = raw(machine, nonce, plain, "-r", rounds)
    assert output(result) == oracles.chacha(KEY, nonce, 0, plain, rounds)


@pytest.mark.parametrize(
    ("text", "value"),
    [("010", 10), ("0XaB", 0xAB), ("81985529216486895", 0x0123456789ABCDEF)],
)
def test_counter_is_decimal_or_hex(machine, text, value):
    nonce = noise(8)
    expected = oracles.openssl_chacha20(KEY, oracles.last_row(nonce, value), bytes(64))
    assert output(raw(machine, nonce, bytes(64), "-c", text)) == expected


@both_cores
@pytest.mark.parametrize(
    ("nonce_size", "bit"), [(12, 16), (8, 16), (8, 32), (8, 48), (24, 32), (24, 63)]
)
def test_counter_carries(machine, program, nonce_size, bit):
    nonce, counter, plain = noise(nonce_size), 2**bit - 2, noise(300)
    result = raw(machine, nonce, plain, "-c", hex(counter), program=program)
    assert output(result) == oracles.chacha(KEY, nonce, counter, plain)


@both_cores
@pytest.mark.parametrize("next_word", ["01020304", "ffff0000", "ffffffff"])
def test_openssl_iv_carries_into_the_next_word(machine, program, next_word):
    iv, plain = bytes.fromhex("feffffff" + next_word) + noise(8), noise(300)
    result = raw(machine, iv, plain, program=program)
    assert output(result) == oracles.openssl_chacha20(KEY, iv, plain)


@both_cores
@pytest.mark.parametrize("blocks", [1, 64])
@pytest.mark.parametrize("nonce_size", NONCE_SIZES)
def test_last_block_is_used_and_no_more(machine, program, nonce_size, blocks):
    nonce, counter = noise(nonce_size), 2 ** COUNTER_BITS[nonce_size] - blocks
    plain = noise(64 * blocks)
    expected = oracles.chacha(KEY, nonce, counter, plain)
    assert output(raw(machine, nonce, plain, "-c", counter, program=program)) == expected
    result = raw(machine, nonce, plain + b"!", "-c", counter, program=program)
    complains(result, 1, "counter ran out")
    assert expected.startswith(result.stdout)


@pytest.mark.bsd_calls
@pytest.mark.parametrize("rounds", [8, 12, 20])
def test_the_medium_core(machine, rounds):
    nonce, counter, plain = noise(24), 2**16 - 2, noise(301)
    result = raw(machine, nonce, plain, "-c", counter, "-r", rounds, program="chacha-compact")
    assert output(result) == oracles.chacha(KEY, nonce, counter, plain, rounds)


@pytest.mark.every_kernel
def test_running_out_leaves_no_output_file(machine):
    result = raw(machine, noise(12), bytes(5000), "-c", 2**32 - 70, "-o", "out")
    refuses(result, 1, "counter ran out")
    assert set(result.files) == {"key"}


@pytest.mark.parametrize(
    ("nonce_size", "counter"),
    [(12, 2**32), (12, hex(2**48)), (8, 2**64), (8, 10**21), (24, hex(2**64))],
)
def test_counter_too_large_for_the_variant(machine, nonce_size, counter):
    refuses(raw(machine, noise(nonce_size), b"x", "-c", counter), 2, "bad counter")


def test_openssl_iv_holds_the_counter_already(machine):
    refuses(raw(machine, noise(16), b"x", "-c", 0), 2, "cannot be combined")


@pytest.mark.parametrize("size", [0, 1, 2, 31, 32, 33, 4097])
def test_hex_output(machine, size):
    iv, plain = noise(16), noise(size)
    digits = oracles.openssl_chacha20(KEY, iv, plain).hex()
    lines = "".join(digits[at : at + 64] + "\n" for at in range(0, len(digits), 64))
    assert output(raw(machine, iv, plain, "-x")).decode() == lines


@pytest.mark.every_kernel
def test_named_files_and_an_upper_case_nonce(machine):
    iv, plain = noise(16), noise(100)
    result = chacha(machine, f"-k key -n {iv.hex().upper()} -o out in", files={"in": plain})
    assert output(result) == b""
    expected = oracles.openssl_chacha20(KEY, iv, plain)
    assert result.files == {"key": KEY_FILE, "in": plain, "out": expected}
