"""age11(1) and Debian's age read each other's files."""

import base64
import re

import pytest

from support import sshfiles
from support.agefiles import (
    BEGIN,
    BWK,
    CHUNK,
    DMR,
    HOME,
    KEN,
    PLAIN,
    age,
    age11,
    age_decrypt,
    armor,
    encrypted,
    stanza,
    x25519,
)
from support.checkout import FIXTURES
from support.manuals import fenced, man_examples
from support.sealing import SEED, SEED_NAME, noise, output

SIZES = [0, 1, CHUNK - 1, CHUNK, CHUNK + 1, 2 * CHUNK]
FIXTURE = FIXTURES / "age-1"


def by(way, sizes):
    return [f"{size} {way}" for size in sizes]


def unpack(case):
    size, way = case.split()
    return noise(int(size)), way == "pipe"


@pytest.mark.parametrize("case", by("file", SIZES) + by("pipe", [4095, 2 * CHUNK + 1, *SIZES]))
def test_from_age(machine, case):
    plain, pipe = unpack(case)
    result = age11(machine, "-d -i key", age("-r", KEN.recipient, stdin=plain), pipe=pipe)
    assert output(result) == plain
    assert result.files == HOME


@pytest.mark.parametrize("case", by("file", SIZES) + by("pipe", [4096, *SIZES]))
def test_to_age(machine, case):
    plain, pipe = unpack(case)
    result = age11(machine, f"-r {KEN.recipient}", plain, pipe=pipe)
    assert age_decrypt(output(result)) == plain
    assert set(result.files) == set(HOME)


@pytest.mark.every_kernel
@pytest.mark.parametrize("way", ["file", "pipe"])
def test_more_than_a_chunk_both_ways(machine, way):
    """A chunk does not fit in memory, so this takes seeks in the input or in a scratch file."""
    plain, pipe = noise(CHUNK + 1), way == "pipe"
    ours = age11(machine, f"-r {KEN.recipient}", plain, pipe=pipe)
    assert age_decrypt(output(ours)) == plain
    theirs = age11(machine, "-d -i key", age("-r", KEN.recipient, stdin=plain), pipe=pipe)
    assert output(theirs) == plain
    assert set(ours.files) == set(HOME) and theirs.files == HOME


def test_the_mixed_form_both_ways(pack_machine):
    machine, plain = pack_machine("11/40", "eis"), noise(9000)
    ours = machine.run(["age11-mix", "-r", KEN.recipient], plain, HOME)
    assert age_decrypt(output(ours)) == plain
    theirs = age("-r", KEN.recipient, stdin=plain)
    assert output(machine.run(["age11-mix", "-d", "-i", "key"], theirs, HOME)) == plain


# Each kind of padding; 40 bytes fill the last line.
@pytest.mark.parametrize("case", ["40 file", "41 pipe", "5001 pipe", f"{CHUNK + 2} pipe"])
def test_armor_from_age(machine, case):
    plain, pipe = unpack(case)
    text = age("-a", "-r", KEN.recipient, stdin=plain)
    assert output(age11(machine, "-d -i key", text, pipe=pipe)) == plain


@pytest.mark.parametrize("case", ["41 file", "5001 pipe", "40 file"])
def test_armor_to_age(machine, case):
    plain, pipe = unpack(case)
    text = output(age11(machine, f"-ea -r {KEN.recipient}", plain, pipe=pipe))
    assert text == armor(base64.b64decode(b"".join(text.splitlines()[1:-1])))
    assert age_decrypt(text) == plain


def test_several_recipients_to_age(machine):
    files = {"list": BWK.recipient.encode(), "in": PLAIN}
    result = age11(machine, f"-e -r {DMR.recipient} -R list -i key -o out in", files=files)
    assert output(result) == b""
    shares = re.findall(rb"-> X25519 (.*)", result.files["out"])
    assert len(set(shares)) == len(shares) == 3
    for person in KEN, DMR, BWK:
        assert age_decrypt(result.files["out"], person.file) == PLAIN


@pytest.mark.parametrize("case", ["-i other -i key", "-i key", "-i both"])
def test_several_recipients_from_age(machine, case):
    binary = age("-r", DMR.recipient, "-r", KEN.recipient, stdin=PLAIN)
    files = {"other": BWK.file, "both": BWK.file + KEN.file, "in": binary}
    result = age11(machine, f"-d {case} -o out in", files=files)
    assert output(result) == b""
    assert result.files["out"] == PLAIN


UNKNOWN = {
    "every shape": [
        stanza(b"ssh-ed25519 AAAA BBBB", noise(32)),
        stanza(b"empty"),
        stanza(bytes(range(33, 127)) + b" -> --- X25519", noise(48)),
        stanza(b"x25519 " + b"A" * 2000, noise(49)),
        stanza(b"X25519x"),
        stanza(b"scrypted"),
    ],
    "256 stanzas": [stanza(b"filler", noise(12))] * 255,
    "MAC covers one page": [stanza(b"a" * (4096 - 128))],
    "MAC covers all but a byte of one": [stanza(b"a" * (4095 - 128))],
    "largest header": [stanza(b"a" * (65534 - 128))],
}


@pytest.mark.parametrize("case", UNKNOWN)
def test_unknown_stanzas_are_skipped(machine, case):
    binary = encrypted(*UNKNOWN[case], x25519())
    assert age_decrypt(binary) == PLAIN
    assert output(age11(machine, "-d -i key", binary)) == PLAIN


@pytest.mark.parametrize("case", ["CRLF", "white space around", "no last newline"])
def test_armor_that_age_allows(machine, case):
    text = armor(encrypted(x25519()))
    text = {
        "CRLF": text.replace(b"\n", b"\r\n"),
        "white space around": b"\n \t\r\n" + text + b"\n\t \r\n" * 200,
        "no last newline": text[:-1],
    }[case]
    assert output(age11(machine, "-d -i key", text)) == PLAIN


@pytest.mark.parametrize("case", ["binary.age", "armored.age"])
def test_stored_files_still_open(machine, case):
    files = {path.name: path.read_bytes() for path in FIXTURE.iterdir()}
    assert age_decrypt(files[case], files["identity"]) == files["plain"]
    assert output(age11(machine, f"-d -i identity {case}", files=files)) == files["plain"]


@pytest.mark.slow
@pytest.mark.parametrize("machine", ["bsd"], indirect=True)
def test_chunk_number_carries(machine):
    plain = noise(257 * CHUNK + 1)
    binary = output(age11(machine, f"-r {KEN.recipient}", plain, timeout=900))
    assert age_decrypt(binary) == plain


def test_terminal(pack_machine):
    """It gets armor unasked, and pasted armor ends at its last line."""
    machine = pack_machine("11/40", "eis")
    with machine.boot(["age11"], files=HOME | {"in": PLAIN}) as job:
        job.console.send(f"eis/age11 -r {KEN.recipient} in\r")
        job.console.expect(re.compile(BEGIN + rb".*FILE-----\r\n", re.DOTALL), timeout=60)
        text = job.console.match[0]
        assert age_decrypt(text) == PLAIN
        job.console.expect(b"$ ")
        job.console.send(b"eis/age11 -d -i key\r" + text.replace(b"\n", b""))
        job.console.expect(PLAIN.rstrip() + b"\r\n$ ", timeout=60)


def test_man_page(bsd):
    script = "set -e\n" + "".join(man_examples("age11.1"))
    files = {SEED_NAME: SEED, "friends": DMR.recipient.encode(), "notes": PLAIN}
    result = bsd.sh(script, files=files)
    assert (result.status, result.stdout[-len(PLAIN) :]) == (0, PLAIN)
    assert age_decrypt(result.files["notes.age"], DMR.file) == PLAIN


def test_manual(bsd, tmp_path):
    """The page's blocks alternate between the PDP-11 and the laptop, and share their files."""
    files = {SEED_NAME: SEED, "letter": PLAIN, "reply": PLAIN[::-1]}
    files |= {"authorized_keys": sshfiles.KEN.pub}
    (tmp_path / ".ssh").mkdir()
    (tmp_path / ".ssh/id_ed25519").write_bytes(sshfiles.KEN.private)
    shown = []
    for number, script in enumerate(fenced("docs/public-keys.md", "sh")):
        if number % 2:
            for name, content in files.items():
                (tmp_path / name).write_bytes(content)
            shown.append(age("-ec", f"HOME={tmp_path}; cd\n{script}", program="sh"))
            files = {path.name: path.read_bytes() for path in tmp_path.iterdir() if path.is_file()}
        else:
            result = bsd.sh("set -e\n" + script, files=files)
            assert result.status == 0, result.stderr
            files = result.files
            shown.append(result.stdout)
    assert shown == [b"", b"", PLAIN, PLAIN[::-1], b"", PLAIN[::-1], b""]
