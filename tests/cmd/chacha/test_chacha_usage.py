"""Flags, file arguments and -o."""

import re

import pytest

from support.sealing import (
    KEY_FILE,
    SEED,
    SEED_NAME,
    TEXT,
    chacha,
    flip,
    noise,
    output,
    refuses,
    seal,
    unseal,
)

pytestmark = pytest.mark.twin

PLAIN = noise(TEXT + 10)
SEALED = seal(PLAIN)
NONCE = "00" * 12

MISTAKES = {
    "-d": "no key",
    "file": "no key",
    "-k key -z": "unknown flag",
    "-k key -dq": "unknown flag",
    "-k": "needs a value",
    "-k key -o": "needs a value",
    "-k key file file": "too many files",
    "-k key -x": "cannot be combined",
    "-k key -d -x": "cannot be combined",
    "-k key -d -1": "cannot be combined with -d",
    "-k key -2": "unknown flag",
    "-k key -c 1": "cannot be combined",
    "-k key -r 8": "cannot be combined",
    f"-k key -a -n {NONCE}": "cannot be combined",
    "-g new -d": "cannot be combined",
    "-g new -k key": "cannot be combined",
    "-t -g new": "cannot be combined",
    "-k key -n 0011": "nonce must be",
    f"-k key -n {NONCE}0": "nonce must be",
    f"-k key -n {NONCE[1:]}": "nonce must be",
    f"-k key -n {NONCE[1:]}g": "nonce must be",
    f"-k key -n {'00' * 20}": "nonce must be",
    f"-k key -n {'00' * 60}": "nonce must be",
    f"-k key -n {NONCE} -c -1": "bad counter",
    f"-k key -n {NONCE} -c 1f": "bad counter",
    f"-k key -n {NONCE} -c 0x": "bad counter",
    f"-k key -n {NONCE} -r 10": "rounds must be",
    f"-k key -n {NONCE} -r 200": "rounds must be",
    f"-k key -n {NONCE} -r 65556": "rounds must be",
}

# These take the kernel's word for what a name stands for.
WRONG_FILES = {
    "-k key -o file file": "input and output are the same file",
    "-k key -o key file": "would overwrite the key",
    "-g key": "already exists",
}


def check_mistake(machine, arguments, cause):
    result = chacha(machine, arguments, files={"file": b"mine", SEED_NAME: SEED})
    refuses(result, 2, cause)
    del result.files[SEED_NAME]
    assert result.files == {"key": KEY_FILE, "file": b"mine"}


@pytest.mark.parametrize("arguments", MISTAKES)
def test_mistake_is_named_and_changes_nothing(machine, arguments):
    check_mistake(machine, arguments, MISTAKES[arguments])


@pytest.mark.every_kernel
@pytest.mark.parametrize("arguments", WRONG_FILES)
def test_so_is_a_wrong_file(machine, arguments):
    check_mistake(machine, arguments, WRONG_FILES[arguments])


def test_help(machine):
    usage = output(chacha(machine, "-h")).decode()
    assert usage.startswith("usage: chacha")
    for letter in "kadogncrxtv1pwV":
        assert f"-{letter}" in usage


@pytest.mark.parametrize(
    "arguments", ["-d -k key in", "-dk key in", "-dkkey in", "-k key -d -- -in", "-dk key -o - in"]
)
def test_ways_to_write_the_flags(machine, arguments):
    assert output(chacha(machine, arguments, files={"in": SEALED, "-in": SEALED})) == PLAIN


@pytest.mark.every_kernel
@pytest.mark.parametrize("flags", ["-1 -k key", "-1k key"])
def test_one_pass(machine, flags):
    sealed = chacha(machine, f"{flags} in", files={"in": PLAIN, SEED_NAME: SEED})
    assert unseal(output(sealed)) == PLAIN


@pytest.mark.every_kernel
def test_dash_is_standard_input(machine):
    assert output(chacha(machine, "-d -k key -", SEALED)) == PLAIN


@pytest.mark.every_kernel
def test_output_file(machine):
    result = chacha(machine, "-k key -o out in", files={"in": PLAIN})
    assert output(result) == b""
    assert unseal(result.files.pop("out")) == PLAIN
    assert result.files == {"key": KEY_FILE, "in": PLAIN}


@pytest.mark.every_kernel
@pytest.mark.parametrize("plain", [b"", b"short"])
def test_output_replaces_a_longer_file(machine, plain):
    result = chacha(machine, "-d -k key -o out", seal(plain), {"out": PLAIN})
    assert output(result) == b""
    assert result.files == {"key": KEY_FILE, "out": plain}


@pytest.mark.every_kernel
@pytest.mark.parametrize("before", [{}, {"out": b"precious"}], ids=["new", "existing"])
def test_late_failure_leaves_the_output_as_it_was(machine, before):
    result = chacha(machine, "-d -k key -o out", flip(SEALED, -1), before)
    refuses(result, 1, "damaged")
    assert result.files == {"key": KEY_FILE, **before}


@pytest.mark.every_kernel
def test_missing_input(machine):
    result = chacha(machine, "-k key -o out absent")
    refuses(result, 3, "absent: ", "no such file")
    assert set(result.files) == {"key"}


@pytest.mark.every_kernel
def test_progress_goes_to_standard_error(machine):
    plain = noise(5 * TEXT)
    result = chacha(machine, "-v -k key", plain)
    assert result.status == 0
    assert re.search(r"\d", result.stderr) and result.stderr.endswith("\n")
    assert unseal(result.stdout) == plain


@pytest.mark.every_kernel
def test_made_keys_work_and_differ(machine):
    first = chacha(machine, "-g new", files={SEED_NAME: SEED})
    second = chacha(machine, "-g newer", files=first.files)
    assert output(first) == output(second) == b""
    new, newer = second.files["new"], second.files["newer"]
    assert re.fullmatch(rb"[0-9a-f]{64}\n# sealing key\n", new)
    assert new != newer
    sealed = output(chacha(machine, "-k key", PLAIN, {"key": new}))
    assert unseal(sealed, bytes.fromhex(new[:64].decode())) == PLAIN
