"""libchacha's key files and seed."""

import codecs
import struct
from pathlib import Path

import pytest

from chacha11.host.paths import SRC
from support.manuals import man_examples
from support.sealing import KEY, KEY_FILE, SEED, SEED_NAME, noise, output, seal, unrelated

SOURCE = (Path(__file__).parent / "files.c").read_bytes()
ENOENT, EISDIR, ENAMETOOLONG = 2, 21, 63
NOTHING = bytes(32)


@pytest.fixture(scope="module", params=["", "-i"], ids=["joint", "split"])
def call(request, bsd):
    built = bsd.sh(f"cc -O {request.param} -o files files.c -lchacha", files={"files.c": SOURCE})
    assert output(built) == b""

    def call(line, files):
        result = bsd.sh(f"chmod +x files; {line}", files=files | {"files": built.files["files"]})
        answers = [*struct.iter_unpack("<3h32s", output(result))]
        assert not any(remains for _, _, remains, _ in answers)
        return [(value, errno, data) for value, errno, _, data in answers], result.files

    return call


KEYS = {
    "hex": (KEY_FILE, 0),
    "raw": (KEY, 0),
    "by hand": (b"# mine\r\n0x" + KEY.hex(":", 4).upper().encode(), 0),
    "from Windows": (codecs.BOM_UTF16_LE + KEY.hex().encode("utf-16-le"), 0),
    "the largest": (KEY_FILE.ljust(4096), 0),
    "too large": (KEY_FILE.ljust(4097), -2),
    "empty": (b"", -2),
    "short": (KEY_FILE[1:], -2),
    "long": (b"0" + KEY_FILE, -2),
    "not hex": (b"g" + KEY_FILE[1:], -2),
    "a password": (b"a password of 32 plain letters..", -2),
}


@pytest.mark.parametrize("name", KEYS)
def test_a_key_file_is_judged_as_the_command_does(call, name):
    content, value = KEYS[name]
    answers, files = call("./files key; chacha -k key <files >sealed 2>&-; :", {"key": content})
    assert answers == [(value, 0, NOTHING if value else KEY)] * 40
    assert bool(files["sealed"]) == (value == 0)


def test_a_missing_key_file(call):
    assert call("./files absent", {})[0] == [(-1, ENOENT, NOTHING)] * 40


def test_draws_never_repeat_among_programs_that_share_the_seed(call):
    line = "./files >a & ./files >b & chacha -g key; wait; cat a b"
    answers, files = call(line, {SEED_NAME: SEED})
    assert {answer[:2] for answer in answers} == {(0, 0)}
    drawn = [data for _, _, data in answers]
    values = [*drawn, SEED, files[SEED_NAME], bytes.fromhex(files["key"][:64].decode())]
    assert len(set(values)) == 83 and all(unrelated(values[0], other) for other in values[1:])


def test_a_copied_seed_gives_other_draws_and_chacha_seed_comes_first(call):
    line = "CHACHA_SEED=one ./files; CHACHA_SEED=two ./files"
    answers, files = call(line, {"one": SEED, "two": SEED, SEED_NAME: SEED})
    assert len(set(answers)) == 80
    assert files[SEED_NAME] == SEED and unrelated(files["one"], files["two"])


def test_an_empty_chacha_seed_is_none(call):
    answers, files = call("CHACHA_SEED= ./files", {SEED_NAME: SEED})
    assert len(set(answers)) == 40 and unrelated(files[SEED_NAME], SEED)


FAULTS = {
    "none": ("", {}, -2, 0),
    "no home": ("HOME=", {SEED_NAME: SEED}, -2, 0),
    "empty": ("", {SEED_NAME: b""}, -2, 0),
    "too long": ("", {SEED_NAME: noise(33)}, -2, 0),
    "a directory": ("CHACHA_SEED=.", {}, -1, EISDIR),
    "a long name": (f"HOME={'/' * 250}", {}, -1, ENAMETOOLONG),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_seed_that_cannot_be_used_is_left_alone(call, name):
    setting, before, value, errno = FAULTS[name]
    answers, after = call(f"{setting} ./files", before)
    assert answers == [(value, errno, NOTHING)] * 40
    assert after.keys() - before.keys() == {"files"} and before.items() <= after.items()


def test_a_draw_does_not_step_a_seed_that_was_read_as_a_key(bsd):
    source = b'char k[32]; main() { return chacha_read_key(k, "k") ? 9 : -chacha_draw(k); }\n'
    result = bsd.sh("cc a.c -lchacha && CHACHA_SEED=k ./a.out", files={"a.c": source, "k": SEED})
    assert (result.status, result.files["k"]) == (2, SEED)


def test_a_draw_leaves_no_seed_in_the_programs_memory(bsd):
    source = b"""extern char etext[], end[]; char k[32];
    main() { if (chacha_draw(k)) return 1; write(1, etext, end - etext); return 0; }\n"""
    result = bsd.sh("cc a.c -lchacha && ./a.out", files={"a.c": source, SEED_NAME: SEED})
    assert len(memory := output(result)) > 2000
    assert SEED[:8] not in memory and result.files[SEED_NAME][:8] not in memory


def test_the_manuals_example_is_a_program_of_the_table(bsd, programs):
    assert (SRC / "bsd/unseal/unseal.c").read_text() in man_examples("chacha.3")
    built = (programs / "eis/unseal").read_bytes()
    assert struct.unpack_from("<H", built) == (0o411,), "split I/D"
    plain = noise(9000)
    result = bsd.machine("11/73", "eis").run(["unseal", "key"], seal(plain), {"key": KEY_FILE})
    assert output(result) == plain
