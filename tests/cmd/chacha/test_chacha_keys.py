"""What -k accepts, and what it says of the rest."""

import re

import pytest

from support import oracles
from support.agefiles import KEN
from support.cases import (
    BAD_KEY_FILES,
    HEX,
    KEY_FILES,
    MARKED_KEY_FILES,
    PLAIN,
    RAW_KEY_FILES,
    SEALED,
)
from support.hostmachine import HostMachine
from support.sealing import KEY, KEY_FILE, SEED, SEED_NAME, chacha, noise, output, refuses, seal

pytestmark = pytest.mark.twin

NONCE = noise(12)


def raw(machine, key, files):
    """The host has raw mode only by way of a guest."""
    cpu = "--cpu 11/40" if isinstance(machine, HostMachine) else ""
    return chacha(machine, f"{cpu} -k {key} -n {NONCE.hex()} -c 0", PLAIN, files)


@pytest.mark.every_kernel
def test_a_made_key_is_marked(machine):
    made = chacha(machine, "-g new", files={SEED_NAME: SEED}).files["new"]
    assert re.fullmatch(rb"[0-9a-f]{64}\n# sealing key\n", made)


@pytest.mark.parametrize("case", MARKED_KEY_FILES)
def test_a_marked_key_opens_and_is_refused_by_raw_mode(machine, case):
    files = {"key": MARKED_KEY_FILES[case]}
    assert output(chacha(machine, "-d -k key", SEALED, files)) == PLAIN
    refuses(raw(machine, "key", files), 2, "key: a sealing key, which raw mode would give away")


@pytest.mark.parametrize("comment", ["# not the sealing key", "# sealing keys", "# sealing", "#"])
def test_any_other_key_serves_raw_mode(machine, comment):
    result = raw(machine, "key", {"key": HEX + f"\n{comment}\n".encode()})
    assert output(result) == oracles.chacha(KEY, NONCE, 0, PLAIN)


@pytest.mark.parametrize("case", KEY_FILES)
def test_hex_key_file(machine, case):
    assert output(chacha(machine, "-d -k key", SEALED, {"key": KEY_FILES[case]})) == PLAIN


@pytest.mark.parametrize("case", RAW_KEY_FILES)
def test_raw_key_file(machine, case):
    key = RAW_KEY_FILES[case]
    assert output(chacha(machine, "-d -k key", seal(PLAIN, key), {"key": key})) == PLAIN


@pytest.mark.parametrize("case", BAD_KEY_FILES)
def test_bad_key_file(machine, case):
    content, cause = BAD_KEY_FILES[case]
    result = chacha(machine, "-d -k mine", SEALED, {"mine": content})
    refuses(result, 2, "mine: ", cause)
    assert KEY.hex()[8:16] not in result.stderr


@pytest.mark.every_kernel
def test_a_key_file_is_read_to_its_end_and_no_further_than_its_limit(machine):
    for content in KEY, KEY_FILES["4096 bytes"]:
        assert output(chacha(machine, "-d -k key", SEALED, {"key": content})) == PLAIN
    for content, cause in BAD_KEY_FILES["empty"], BAD_KEY_FILES["4097 bytes"]:
        refuses(chacha(machine, "-d -k key", SEALED, {"key": content}), 2, cause)


@pytest.mark.every_kernel
@pytest.mark.parametrize("flag", [f"-k {KEY.hex()}", f"-k{KEY.hex().upper()}"])
def test_key_as_an_argument(machine, flag):
    assert output(chacha(machine, f"-d {flag}", SEALED)) == PLAIN


@pytest.mark.parametrize(
    ("argument", "cause"),
    [
        (KEY.hex()[:-1], "key is too short"),
        (KEY.hex() + "0", "key is too long"),
        ("0x" + KEY.hex(), "64 bare hex digits"),
        (KEY.hex(":", 4), "64 bare hex digits"),
    ],
    ids=["short", "long", "0x", "colons"],
)
def test_mistyped_key_is_refused_and_not_repeated(machine, argument, cause):
    result = chacha(machine, f"-d -k {argument}", SEALED)
    refuses(result, 2, cause)
    assert KEY.hex()[:8] not in result.stderr


@pytest.mark.parametrize("argument", KEN, ids=KEN._fields)
def test_an_age_key_is_named_and_not_repeated(machine, argument):
    result = chacha(machine, f"-k {argument}")
    refuses(result, 2, "for age11")
    assert argument[20:28] not in result.stderr


@pytest.mark.every_kernel
def test_missing_key_file(machine):
    refuses(chacha(machine, "-k absent"), 2, "absent: ", "no such file")


@pytest.mark.every_kernel
def test_key_file_with_a_hex_name(machine):
    name = "cafe" * 10
    assert output(chacha(machine, f"-d -k {name}", SEALED, {name: KEY_FILE})) == PLAIN
