"""The seed file, and the rule that a header never repeats.

How a header is derived is no part of the format, so only its properties are tested.
"""

import base64
import re

import pytest

from chacha11.host.paths import TREE
from support.checkout import FIXTURES
from support.sealing import (
    KEY_FILE,
    OTHER_KEY_FILE,
    SEED,
    SEED_NAME,
    TEXT,
    chacha,
    dice,
    even_parity,
    flip,
    header_of,
    noise,
    output,
    refuses,
    seal,
    unrelated,
    unseal,
)

ROLLS = dice(100)
STORED_SEED = FIXTURES / "sealed-1" / "seed"

needs_a_seed = pytest.mark.parametrize("arguments", ["-k key -o new", "-g new"])

# These have no clock and no jitter, so two runs can differ only by their inputs.
without_a_clock = pytest.mark.parametrize("machine", ["pdp20", "pdp40", "pdp40eis"], indirect=True)


def stir(machine, data, seed=None):
    result = chacha(machine, "-s", data, {SEED_NAME: seed} if seed else {})
    assert output(result) == b""
    assert len(result.files[SEED_NAME]) == 32
    return result.files[SEED_NAME]


def header(machine, plain, files=None, **how):
    return header_of(output(chacha(machine, "-k key", plain, files, **how)))


@pytest.mark.every_kernel
def test_a_file_needs_no_seed_and_makes_none(machine):
    result = chacha(machine, "-k key", b"text")
    assert unseal(output(result)) == b"text"
    assert set(result.files) == {"key"}


@without_a_clock
def test_header_depends_on_all_of_a_file_and_the_key_and_the_seed(machine):
    plain = noise(2 * TEXT + 5)
    others = [flip(plain, 0), flip(plain, TEXT), flip(plain, -1), plain + b"\0"]
    headers = [header(machine, text) for text in others]
    headers.append(header(machine, plain, {"key": OTHER_KEY_FILE}))
    headers.append(header(machine, plain, {SEED_NAME: SEED}))
    first = header(machine, plain)
    assert first == header(machine, plain)
    assert all(unrelated(first, other) for other in headers)


@without_a_clock
def test_header_of_a_pipe_depends_on_a_message_and_the_key_and_the_seed(machine):
    plain, seeded = noise(TEXT + 5), {SEED_NAME: SEED}
    first = header(machine, plain, seeded, pipe=True)
    assert first == header(machine, plain, seeded, pipe=True)
    for text, files in [
        (flip(plain, TEXT - 1), seeded),
        (plain, {**seeded, "key": OTHER_KEY_FILE}),
        (plain, {SEED_NAME: flip(SEED, 31)}),
    ]:
        assert unrelated(first, header(machine, text, files, pipe=True))


@without_a_clock
def test_a_file_and_a_pipe_that_begins_with_it(machine):
    plain, seeded = noise(TEXT), {SEED_NAME: SEED}
    piped = header(machine, plain + b"and more", seeded, pipe=True)
    assert unrelated(header(machine, plain, seeded), piped)


@without_a_clock
def test_one_pass_treats_a_file_as_a_pipe(machine):
    plain, seeded = noise(2 * TEXT + 5), {SEED_NAME: SEED}
    result = chacha(machine, "-1 -k key", plain, seeded)
    assert unseal(output(result)) == plain
    assert header_of(result.stdout) == header(machine, plain, seeded, pipe=True)
    assert unrelated(SEED, result.files[SEED_NAME])


@pytest.mark.every_kernel
def test_one_pass_needs_the_seed(machine):
    result = chacha(machine, "-1 -k key -o new", b"text")
    refuses(result, 2, "no seed", "-s")
    assert result.files == {"key": KEY_FILE}


@pytest.mark.every_kernel
@pytest.mark.parametrize("job", ["-k key", "-d -k key", f"-k key -n {'00' * 8}"])
def test_the_output_is_never_the_seed(machine, job):
    result = chacha(machine, f"{job} -o {SEED_NAME}", seal(b"text"), {SEED_NAME: SEED})
    refuses(result, 2, "would overwrite the seed")
    assert result.files[SEED_NAME] == SEED


@pytest.mark.every_kernel
def test_each_pipe_steps_the_seed(machine):
    first = chacha(machine, "-k key", b"same", {SEED_NAME: SEED}, pipe=True)
    second = chacha(machine, "-k key", b"same", first.files, pipe=True)
    assert unrelated(header_of(output(first)), header_of(output(second)))
    assert unrelated(SEED, first.files[SEED_NAME])
    assert unrelated(first.files[SEED_NAME], second.files[SEED_NAME])
    assert unrelated(header_of(first.stdout), first.files[SEED_NAME][:24])


@pytest.mark.every_kernel
def test_a_made_key_is_neither_the_old_seed_nor_the_new(machine):
    result = chacha(machine, "-g new", files={SEED_NAME: SEED})
    assert output(result) == b""
    key, stepped = bytes.fromhex(result.files["new"][:64].decode()), result.files[SEED_NAME]
    assert unrelated(key, SEED) and unrelated(key, stepped) and unrelated(SEED, stepped)


@pytest.mark.every_kernel
@needs_a_seed
def test_no_seed(machine, arguments):
    result = chacha(machine, arguments, b"text", pipe=True)
    refuses(result, 2, "no seed", "-s")
    assert result.files == {"key": KEY_FILE}


@pytest.mark.every_kernel
@needs_a_seed
@pytest.mark.parametrize("size", [1, 31, 33])
def test_bad_seed(machine, arguments, size):
    result = chacha(machine, arguments, b"text", {SEED_NAME: noise(size)}, pipe=True)
    refuses(result, 2, "bad seed")
    assert result.files == {"key": KEY_FILE, SEED_NAME: noise(size)}


@pytest.mark.every_kernel
@needs_a_seed
def test_an_empty_seed_is_not_used(machine, arguments):
    result = chacha(machine, arguments, b"text", {SEED_NAME: b""}, pipe=True)
    refuses(result, 2, "seed")
    assert "new" not in result.files


@pytest.mark.every_kernel
def test_a_new_seed_takes_100_bytes(machine):
    result = chacha(machine, "-s", ROLLS[:99])
    refuses(result, 2, "at least 100 bytes")
    assert SEED_NAME not in result.files
    seed = stir(machine, ROLLS)
    assert unseal(output(chacha(machine, "-k key", b"x", {SEED_NAME: seed}, pipe=True))) == b"x"


def spaced(rolls, separator):
    return separator.join(bytes([roll]) for roll in rolls)


# With the least and the most rolls that it may ask for.
TOO_LITTLE = {
    "ones": (b"1" * 100, 90, 100),
    "many ones": (b"1" * 70_000, 90, 100),
    "two in turn": (b"12" * 80, 90, 100),
    "six in turn": (spaced(b"615243" * 30, b" "), 80, 100),
    "counting": (b"123456" * 20, 50, 100),
    "50 rolls and blanks": (spaced(dice(50), b" ") + b"\n", 50, 50),
    "50 rolls and bars": (spaced(dice(50), b"|") + b"\n", 50, 50),
    "50 rolls and ones": (dice(50) + b"1" * 100, 20, 50),
    "99 rolls on a tape": (bytes(80) + even_parity(spaced(dice(99), b"\r\n")) + bytes(80), 1, 1),
    "99 random bytes": (noise(99), 1, 1),
}


@pytest.mark.parametrize("case", TOO_LITTLE)
def test_what_cannot_be_enough_makes_no_seed(machine, case):
    data, least, most = TOO_LITTLE[case]
    result = chacha(machine, "-s", data)
    refuses(result, 2, "100 rolls")
    assert least <= int(re.search(r"about (\d+) more\n", result.stderr)[1]) <= most
    assert SEED_NAME not in result.files


PI = (
    b"3.14159265358979323846264338327950288419716939937510582097494459230781640628620899"
    b"862803482534211706798214808651328230664709384460955058223172535940812848111745"
)
NOT_RANDOM = {
    "pi": PI,
    "pi in groups": b"e " + b" ".join(PI[at : at + 5] for at in range(0, len(PI), 5)),
    "one letter": b"a" * 200,
    "English": b"The quick brown fox jumps over the lazy dog, while five boxing wizards "
    b"jump quickly; Jack, Vera and Zoe pack my box with five dozen liquor jugs.",
    "English with figures": b'"Dear Ken (room 2C-517): on 14 May 1976 at 09:30, send $85 & the '
    b'RK05 pack #6 by UPS!" wrote Dennis, who had just fixed a bug in Unix?',
    "English after a leader": bytes(200) + (TREE / "LICENSE").read_bytes(),
}


@pytest.mark.parametrize("case", NOT_RANDOM)
def test_what_is_not_random_makes_no_seed(machine, case):
    result = chacha(machine, "-s", NOT_RANDOM[case])
    refuses(result, 2, "look random")
    assert SEED_NAME not in result.files


def test_nor_does_a_program(bsd, programs):
    paths = [path for path in programs.glob("*/*") if not path.name.startswith(".")]
    files = {f"in{number}": path.read_bytes()[:2000] for number, path in enumerate(paths)}
    line = "for f in in* /bin/c*; do dd if=$f count=4 | chacha -s && echo $f; done 2>/dev/null; :"
    assert output(bsd.sh(line, files=files)) == b""


@pytest.mark.every_kernel
@pytest.mark.parametrize("data", [b"", b"\n", b"\n" * 100, bytes(100)], ids=len)
@pytest.mark.parametrize("before", [{}, {SEED_NAME: SEED}], ids=["new", "old"])
def test_stirring_in_nothing_is_no_success(machine, data, before):
    result = chacha(machine, "-s", data, before)
    refuses(result, 2, "nothing to stir in", "100 rolls")
    assert result.files == {"key": KEY_FILE, **before}


def test_honest_rolls_and_random_bytes_pass(bsd):
    inputs = [noise(100, n) for n in range(100)] + [dice(100, n) for n in range(100)]
    inputs += [spaced(ROLLS, b", "), bytes(70_000) + even_parity(ROLLS), b"7x" + ROLLS]
    for n in range(20):
        some = noise(75, n)
        inputs += [some[:50].hex().encode(), some[:45].hex(" ").upper().encode()]
        inputs += [base64.encodebytes(some), base64.urlsafe_b64encode(some)]
    files = {f"in{number}": data for number, data in enumerate(inputs)}
    output(bsd.sh(f"for f in in*; do chacha -s <$f && rm {SEED_NAME} || exit; done", files=files))


@without_a_clock
def test_a_new_seed_depends_on_all_of_the_input(machine):
    data = noise(TEXT + 3)
    seed = stir(machine, data)
    assert seed == stir(machine, data)
    for other in flip(data, 0), flip(data, -1), data + b"\0":
        assert unrelated(seed, stir(machine, other))


@without_a_clock
def test_stirring_keeps_what_the_seed_held(machine):
    stirred = stir(machine, b"6", SEED)
    assert stirred == stir(machine, b"6", SEED)
    assert unrelated(stirred, SEED)
    assert unrelated(stirred, stir(machine, b"5", SEED))
    assert unrelated(stirred, stir(machine, b"6", flip(SEED, 0)))


@pytest.mark.every_kernel
def test_stored_seed_is_accepted(machine):
    result = chacha(machine, "-k key", b"x", {SEED_NAME: STORED_SEED.read_bytes()}, pipe=True)
    assert unseal(output(result)) == b"x"
