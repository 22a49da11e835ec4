"""The sealed format against libsodium, in both directions, whole and damaged."""

import pytest

from support.checkout import FIXTURES
from support.sealing import (
    FINAL,
    FULL,
    MAGIC,
    MESSAGE,
    OTHER_KEY_FILE,
    PUSH,
    REKEY,
    SEED,
    SEED_NAME,
    START,
    TEXT,
    armor,
    chacha,
    complains,
    flip,
    noise,
    output,
    refuses,
    seal,
    stream,
    unseal,
)

pytestmark = pytest.mark.twin

FORMAT_1 = FIXTURES / "sealed-1"

# Around Poly1305's block, ChaCha's block, and one and two messages. The MAC's padding differs
# from RFC 8439's for every length but 0 and 8 modulo 16.
SIZES = [0, 1, 8, 15, 16, 17, 63, 64, 65, 319, 320, 4095, 4096, 4097, 8191, 8192, 8193]

PLAIN = noise(2 * TEXT + 100)
SEALED = seal(PLAIN)
SECOND, LAST = START + FULL, START + 2 * FULL
ONE, TWO = SEALED[START:SECOND], SEALED[SECOND:LAST]
BLOCK = PLAIN[:TEXT]

# The file, the cause, and how many messages are good.
DAMAGE = {
    "magic": (flip(SEALED, 0), "not a sealed file", 0),
    "version": (b"chacha2\n" + SEALED[8:], "a newer format", 0),
    "magic's newline": (flip(SEALED, 7), "not a sealed file", 0),
    "header, key part": (flip(SEALED, 8), "wrong key or damaged", 0),
    "header, nonce part": (flip(SEALED, START - 1, 0x80), "wrong key or damaged", 0),
    "first tag": (flip(SEALED, START), "wrong key or damaged", 0),
    "first text": (flip(SEALED, START + 1), "wrong key or damaged", 0),
    "first MAC": (flip(SEALED, SECOND - 16), "wrong key or damaged", 0),
    "second tag": (flip(SEALED, SECOND, FINAL), "damaged", 1),
    "second text": (flip(SEALED, LAST - 17), "damaged", 1),
    "second MAC": (flip(SEALED, LAST - 7), "damaged", 1),
    "last tag": (flip(SEALED, LAST), "damaged or cut short", 2),
    "last text": (flip(SEALED, -17), "damaged or cut short", 2),
    "last MAC": (flip(SEALED, -1, 0x80), "damaged or cut short", 2),
    "empty": (b"", "not a sealed file", 0),
    "not sealed": (PLAIN, "not a sealed file", 0),
    "cut after the magic": (MAGIC, "cut short", 0),
    "cut in the header": (SEALED[: START - 1], "cut short", 0),
    "cut after the header": (SEALED[:START], "cut short", 0),
    "cut after a message": (SEALED[:SECOND], "cut short", 1),
    "cut below a MAC's size": (SEALED[: LAST + 16], "cut short", 2),
    "cut by a byte": (SEALED[:-1], "damaged or cut short", 2),
    "empty last message lost": (seal(BLOCK)[:SECOND], "cut short", 1),
    "messages swapped": (SEALED[:START] + TWO + ONE + SEALED[LAST:], "wrong key or damaged", 0),
    "message repeated": (SEALED[:SECOND] + SEALED[START:], "damaged", 1),
    "message dropped": (SEALED[:SECOND] + SEALED[LAST:], "damaged", 1),
    "a byte added": (SEALED + b"\n", "damaged", 2),
    "two files": (SEALED + SEALED, "damaged", 2),
}

# Streams that libsodium would accept and the format does not.
UNLAWFUL = {
    "full final": [(BLOCK, FINAL)],
    "full final, then more": [(BLOCK, FINAL), (b"", FINAL)],
    "short but not final": [(b"short", MESSAGE)],
    "push": [(BLOCK, PUSH), (b"", FINAL)],
    "rekey": [(BLOCK, REKEY), (b"", FINAL)],
    "ends in push": [(b"short", PUSH)],
}


@pytest.mark.parametrize("size", SIZES)
def test_libsodium_opens_ours(machine, size):
    plain = noise(size)
    assert unseal(output(chacha(machine, "-k key", plain))) == plain


@pytest.mark.parametrize("size", SIZES)
def test_we_open_libsodiums(machine, size):
    plain = noise(size, seed=1)
    assert output(chacha(machine, "-d -k key", seal(plain))) == plain


@pytest.mark.every_kernel
@pytest.mark.parametrize("size", [0, 4095, 4096, 4097, 70001])
def test_input_that_can_be_read_only_once(machine, size):
    plain = noise(size)
    sealed = output(chacha(machine, "-k key", plain, {SEED_NAME: SEED}, pipe=True))
    assert unseal(sealed) == plain
    assert output(chacha(machine, "-d -k key", sealed, pipe=True)) == plain


@pytest.mark.every_kernel
@pytest.mark.parametrize("size", [0, TEXT, 70001])
def test_a_file_is_read_twice_to_be_sealed(machine, size):
    plain = noise(size)
    assert unseal(output(chacha(machine, "-k key", plain))) == plain


def test_wrong_key(machine):
    result = chacha(machine, "-d -k key", SEALED, {"key": OTHER_KEY_FILE})
    refuses(result, 1, "wrong key or damaged")


@pytest.mark.parametrize("case", DAMAGE)
def test_damage_is_named_and_nothing_unverified_is_written(machine, case):
    damaged, cause, good = DAMAGE[case]
    result = chacha(machine, "-d -k key", damaged)
    complains(result, 1, cause)
    assert "tape padding" not in result.stderr
    assert ("wrong key" in result.stderr) == ("wrong key" in cause)
    assert result.stdout == PLAIN[: good * TEXT]


def test_every_word_of_the_mac_is_compared(machine):
    for at in range(-16, 0, 2):
        refuses(chacha(machine, "-d -k key", flip(seal(b"x"), at)), 1, "damaged")


@pytest.mark.parametrize("case", UNLAWFUL)
def test_tag_must_suit_the_length(machine, case):
    result = chacha(machine, "-d -k key -o out", stream(UNLAWFUL[case]))
    refuses(result, 1)
    assert "out" not in result.files


@pytest.mark.parametrize(
    "padded",
    [seal(b"short").ljust(512, b"\0"), SEALED + bytes(4), SEALED.ljust(20480, b"\0")],
    ids=["block", "four", "record"],
)
def test_tape_padding_gets_a_hint(machine, padded):
    complains(chacha(machine, "-d -k key", padded), 1, "tape padding")


@pytest.mark.parametrize("sealed", [seal(b"once"), armor(seal(b"once"))], ids=["binary", "armor"])
def test_sealing_twice_warns(machine, sealed):
    result = chacha(machine, "-k key", sealed)
    complains(result, 0, "already sealed", "-d")
    assert unseal(result.stdout) == sealed


@pytest.mark.every_kernel
@pytest.mark.parametrize(("name", "key"), [("sealed", "key.hex"), ("armored", "key.raw")])
def test_stored_files_of_format_1_open(machine, name, key):
    stored = {path.name: path.read_bytes() for path in FORMAT_1.iterdir()}
    result = chacha(machine, "-d -k key", stored[name], {"key": stored[key]})
    assert output(result) == stored["plain"]
