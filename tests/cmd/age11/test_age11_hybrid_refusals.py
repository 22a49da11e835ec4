"""Post-quantum keys and stanzas that age11(1) must refuse, and keys that only look bad."""

import codecs
import re
import textwrap

import pytest

from chacha11.host.paths import SRC
from support import sshfiles
from support.agefiles import (
    FILE_KEY,
    HOME,
    KEN,
    ORDER_8,
    PLAIN,
    age11,
    b64,
    encrypted,
    refuses,
    spare_bit,
    stanza,
    x25519,
)
from support.hybridfiles import ADA, EVE, TYPE, bech32, hybrid
from support.sealing import SEED, SEED_NAME, flip, output

pytestmark = pytest.mark.parametrize("machine", ["bsd"], indirect=True)

FILES = {"ada": ADA.file, "ada.pub": ADA.pub, "id": sshfiles.KEN.private}
RECIPIENT = ADA.recipient
SHARE, BODY = ADA.sealed()
OURS = hybrid(SHARE, BODY)


def wrapped(text, columns, end=b"\n"):
    return b"".join(line.encode() + end for line in textwrap.wrap(text.decode(), columns))


def mistyped(text, at):
    return text[:at] + (b"7" if text[at] != ord("7") else b"8") + text[at + 1 :]


LAYOUTS = {
    "CRLF and blanks": lambda key: b"\r\n \t" + key + b" \t\r\n\r\n",
    "comments": lambda key: b"# public key: " + EVE.pub + key + b" # " + 3000 * b"x",
    "other case": bytes.swapcase,
    "UTF-8 mark": lambda key: codecs.BOM_UTF8 + key,
    "UTF-16": lambda key: f"{key.decode()}\r\n".encode("utf-16"),
}

BAD_RECIPIENTS = {
    "cut by a terminal": (RECIPIENT[:255] + b"\n", "cut short: of its 1959 characters it has 255;"),
    "one short": (RECIPIENT[:-1], "it has 1958;"),
    "cut, before another": (
        RECIPIENT[:900] + b"\n\n" + EVE.pub,
        "900; bring it as a file, for -R;",
    ),
    "cut, before a comment": (RECIPIENT[:900] + b" # Ada\n", "cut short"),
    "its start lost": (RECIPIENT[1000:], "a piece of a post-quantum recipient"),
    "wrapped": (EVE.pub + wrapped(RECIPIENT, 72), "wrapped, or has a blank in it; it must be one"),
    "wrapped, with CRLF": (wrapped(RECIPIENT, 998, b"\r\n  "), "wrapped"),
    "wrapped at its end": (wrapped(RECIPIENT, 1958), "wrapped"),
    "quoted-printable": (wrapped(RECIPIENT, 75, b"=\n"), "wrapped"),
    "joined by blanks": (wrapped(RECIPIENT, 80, b" "), "has a blank in it"),
    "a wrong digit": (b"#\n" + mistyped(RECIPIENT, 1000), "mistyped; see line 2"),
    "a wrong checksum": (mistyped(RECIPIENT, 1958), "mistyped"),
    "no digit": (RECIPIENT.replace(b"q", b"b").replace(b"pb", b"pq", 1), "mistyped"),
    "mixed case": (RECIPIENT[:500] + RECIPIENT[500:].upper(), "mistyped"),
    "one long": (RECIPIENT + b"q", "mistyped"),
    "two run together": (RECIPIENT + EVE.pub, "two keys run together"),
    "two on a line": (RECIPIENT + b" " + EVE.pub, "only a # comment"),
    "a coefficient of q": (
        bech32("age1pq", b"\x01\x0d\0" + ADA.public[3:]),
        "no proper ML-KEM key",
    ),
    "an identity": (ADA.file, "a secret identity"),
    "for hardware": (bech32("age1tagpq", ADA.public + bytes(33)), "plugin"),
    "nine": (9 * ADA.pub, "more than 8 post-quantum recipients; see line 9"),
}

BAD_IDENTITIES = {
    "a wrong digit": (mistyped(ADA.identity, 40), "mistyped"),
    "short": (ADA.file[:-2], "cut short; see line 2"),
    "an X25519 identity's digits": (ADA.identity[:19] + KEN.identity[16:].encode(), "mistyped"),
    "its comment wrapped": (
        b"# public key: " + wrapped(RECIPIENT, 64) + ADA.identity,
        "wrapped or cut; it must be one line; see line 2",
    ),
    "a recipient": (ADA.pub, "not an identity"),
    "a key of chacha's in Bech32's digits": (32 * b"a7", "is for chacha"),
}

MIXED = "post-quantum keys cannot be mixed with others"
MISUSES = {
    "X25519 after": (["-R", "ada.pub", "-r", KEN.recipient], MIXED),
    "SSH before": (["-r", sshfiles.KEN.bare.decode(), "-R", "ada.pub", "-o", "out"], MIXED),
    "identities": (["-e", "-i", "ada", "-i", "key"], MIXED),
    "an SSH identity": (["-e", "-i", "id", "-R", "ada.pub"], MIXED),
    "cut": (["-r", RECIPIENT[:200].decode()], "-r: the recipient is cut short"),
    "wrapped": (["-r", wrapped(RECIPIENT, 76).decode()], "-r: the recipient is wrapped"),
    "two lines": (["-r", (ADA.pub + EVE.pub).decode()], "two keys run together"),
    "a secret for -r": (["-r", ADA.identity.decode()], "-r: a secret identity"),
    "a secret for -i": (["-d", "-i", ADA.identity.decode()], "name the file"),
    "-q alone": (["-q"], "-q: goes with -g"),
    "-q to decrypt": (["-dq", "-i", "ada"], "-q: cannot be combined with -d"),
}

# The cases of C2SP's testkit, and some more.  All have the right MAC.
MALFORMED = {
    "no share": stanza(TYPE, BODY),
    "the share on the next line": OURS.replace(TYPE + b" ", TYPE + b"\n"),
    "extra argument": OURS.replace(b64(SHARE), b64(SHARE) + b" 1"),
    "short share": hybrid(SHARE[:-1], BODY),
    "long share": hybrid(SHARE + b"\0", BODY),
    "X25519's share": hybrid(SHARE[-32:], BODY),
    "padded share": OURS.replace(b64(SHARE), b64(SHARE) + b"=="),
    "spare bit in the share": OURS.replace(b64(SHARE), spare_bit(b64(SHARE))),
    "parity in the share": OURS[:99] + bytes([OURS[99] | 0x80]) + OURS[100:],
    "spare bit in the body": OURS.replace(b64(BODY), spare_bit(b64(BODY))),
    "short file key": hybrid(*ADA.sealed(FILE_KEY[1:])),
    "long file key": hybrid(*ADA.sealed(FILE_KEY + b"\0")),
    "as X25519's": OURS.replace(TYPE, b"X25519"),
}

DAMAGED = {
    "for somebody else": (encrypted(EVE.stanza()), "wrong identity, or a damaged stanza\n"),
    "for X25519": (encrypted(x25519()), "wrong identity"),
    "ML-KEM's part": (encrypted(hybrid(flip(SHARE, 700), BODY)), "damaged stanza"),
    "X25519's part": (encrypted(hybrid(flip(SHARE, -9), BODY)), "damaged stanza"),
    "tag": (encrypted(hybrid(SHARE, flip(BODY, -1))), "damaged stanza"),
    "point of zero": (encrypted(hybrid(SHARE[:-32] + bytes(32), BODY), OURS), "low order"),
    "point of order 8": (encrypted(hybrid(SHARE[:-32] + ORDER_8, BODY)), "low order"),
    "type in capitals": (encrypted(OURS.replace(TYPE, TYPE.upper())), "not supported"),
    "cut in the share": (encrypted(OURS)[:1000], "cut short in the header"),
}


@pytest.mark.parametrize("case", LAYOUTS)
def test_layouts(machine, case):
    """Keys are read before the input, so its absence shows that they were accepted."""
    files = {"secret": LAYOUTS[case](ADA.identity), "public": LAYOUTS[case](RECIPIENT)}
    refuses(age11(machine, "-e -i secret -R public absent", files=files), 3, "absent: no such file")


def test_an_argument_may_keep_its_line_end(machine):
    result = machine.run(["age11", "-r", f"{RECIPIENT.decode()}\r", "absent"])
    refuses(result, 3, "absent: no such file")


@pytest.mark.parametrize("case", BAD_RECIPIENTS)
def test_a_bad_recipient(machine, case):
    content, cause = BAD_RECIPIENTS[case]
    result = age11(machine, "-R theirs", PLAIN, {"theirs": content})
    refuses(result, 2, "theirs: ", cause)
    assert result.files[SEED_NAME] == SEED


def test_the_manual_tells_how_to_join_one(machine):
    (join,) = re.findall(r"(?m)^tr .*", (SRC / "man/age11.1").read_text())
    script = join.replace(r"\-", "-").replace(r"\e", "\\") + "; cat friend.pub"
    files = {"pasted": wrapped(RECIPIENT, 72, b" \r\n")}
    assert output(machine.sandbox.sh(script, files=files)) == RECIPIENT


@pytest.mark.parametrize("point", [bytes(32), ORDER_8], ids=["zero", "order 8"])
def test_a_recipient_of_low_order(machine, point):
    files = {"theirs": bech32("age1pq", ADA.public[:-32] + point)}
    refuses(age11(machine, "-R theirs", PLAIN, files), 2, "low order")


@pytest.mark.parametrize("case", BAD_IDENTITIES)
def test_a_bad_identity(machine, case):
    content, cause = BAD_IDENTITIES[case]
    refuses(age11(machine, "-d -i mine", files={"mine": content}), 2, "mine: ", cause)


@pytest.mark.parametrize("case", MISUSES)
def test_misuse(machine, case):
    arguments, cause = MISUSES[case]
    result = machine.run(["age11", *arguments], PLAIN, HOME | FILES)
    refuses(result, 2, cause)
    assert ADA.identity[24:32].decode() not in result.stderr
    assert result.files == HOME | FILES


@pytest.mark.parametrize("case", MALFORMED)
def test_a_malformed_stanza(machine, case):
    """Even after one that would open."""
    refuses(age11(machine, "-d -i ada", encrypted(OURS, MALFORMED[case]), FILES), 1, "malformed")


def test_other_identities_pay_it_no_heed(machine):
    binary = encrypted(MALFORMED["no share"], MALFORMED["short share"], x25519())
    assert output(age11(machine, "-d -i key", binary)) == PLAIN
    refuses(age11(machine, "-d -i key", encrypted(OURS)), 1, "AGE-SECRET-KEY-PQ-1 identity")


@pytest.mark.parametrize("case", DAMAGED)
def test_damage(machine, case):
    binary, cause = DAMAGED[case]
    refuses(age11(machine, "-d -i ada", binary, FILES), 1, cause)
