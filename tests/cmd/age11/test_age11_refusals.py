"""Files that age11(1) must refuse, with their cause, and with nothing unverified written."""

import re

import pytest

from support import sealing
from support.agefiles import (
    BEGIN,
    CHUNK,
    DMR,
    END,
    FILE_KEY,
    HOME,
    NONCE,
    ORDER_8,
    PLAIN,
    VERSION,
    age11,
    age_decrypt,
    armor,
    b64,
    chunk,
    complains,
    encrypted,
    header,
    refuses,
    spare_bit,
    stanza,
    x25519,
)
from support.sealing import even_parity, flip, noise, output, seal

OURS = x25519()
_, _, SHARE, BODY = OURS.split()
START = header(OURS) + NONCE
GOOD = encrypted(OURS)
MAC = header(OURS).split()[-1]
SCRYPT = stanza(b"scrypt " + b64(noise(16)) + b" 18", noise(32))
SSH = stanza(b"ssh-rsa AAAAAA", noise(256))
FULL = noise(CHUNK)


def other_digit(text):
    return GOOD.replace(text, (b"B" if text[:1] == b"A" else b"A") + text[1:])


# All of these have the right MAC.
BAD_STANZAS = {
    "no type": b"-> \n\n",
    "no blank": b"->\n\n",
    "no arrow": b"-- grease\n\n",
    "two blanks": b"-> grease  1\n\n",
    "blank at the end": b"-> grease \n\n",
    "tab": b"-> grease\t1\n\n",
    "DEL": b"-> grease\x7f\n\n",
    "not ASCII": b"-> gr\xc3\xa9ase\n\n",
    "NUL": b"-> grease\0\n\n",
    "CR": b"-> grease\r\n\n",
    "no body": b"-> grease\n",
    "no short line": b"-> grease\n" + b"A" * 64 + b"\n",
    "two short lines": b"-> grease\nAAAA\nAAAA\n",
    "68 columns": b"-> grease\n" + b"A" * 68 + b"\n",
    "padding": b"-> grease\nAA==\n",
    "one digit over": b"-> grease\nAAAAA\n",
    "spare bit": b"-> grease\nAB\n",
    "URL alphabet": b"-> grease\nAA_A\n",
    "no share": stanza(b"X25519", noise(32)),
    "extra argument": OURS.replace(SHARE, SHARE + b" 1"),
    "short share": OURS.replace(SHARE, b64(noise(31))),
    "long share": OURS.replace(SHARE, b64(noise(33))),
    "spare bit in the share": OURS.replace(SHARE, spare_bit(SHARE)),
    "spare bit in the body": OURS.replace(BODY, spare_bit(BODY)),
    "short file key": x25519(file_key=FILE_KEY[1:]),
    "long file key": x25519(file_key=FILE_KEY + b"\0"),
    "a passphrase as well": SCRYPT,
}

# None of these takes an X25519.
BAD_HEADERS = {
    **{name: (encrypted(OURS, text), "malformed") for name, text in BAD_STANZAS.items()},
    "empty": (b"", "not an age file"),
    "text": (b"a letter\n", "not an age file"),
    "sealed by chacha": (seal(PLAIN), "for chacha -d"),
    "armored by chacha": (sealing.armor(seal(PLAIN)), "for chacha -d"),
    "binary after a leader": (bytes(100) + GOOD, "only armor survives"),
    "binary as UTF-16": (GOOD.decode("latin-1").encode("utf-16"), "only armor survives"),
    "blank line first": (b"\n" + GOOD, "not an age file"),
    "version 2": (GOOD.replace(b"/v1", b"/v2"), "newer format"),
    "version 10": (GOOD.replace(b"/v1", b"/v10"), "newer format"),
    "CRLF": (GOOD.replace(b"\n", b"\r\n"), "CRLF"),
    "no stanza": (encrypted(), "malformed"),
    "no blank before the MAC": (GOOD.replace(b"--- ", b"---"), "malformed"),
    "two blanks before the MAC": (GOOD.replace(b"--- ", b"---  "), "malformed"),
    "blank after the MAC": (GOOD.replace(MAC, MAC + b" "), "malformed"),
    "padded MAC": (GOOD.replace(MAC, MAC + b"="), "malformed"),
    "short MAC": (GOOD.replace(MAC, MAC[:40]), "malformed"),
    "spare bit in the MAC": (GOOD.replace(MAC, spare_bit(MAC)), "malformed"),
    "cut in the version": (VERSION[:-1], "cut short"),
    "cut after the version": (VERSION, "cut short"),
    "cut in a stanza": (GOOD[:50], "cut short"),
    "cut in the MAC": (header(OURS)[:-1], "cut short"),
    "cut in the nonce": (START[:-1], "cut short"),
    "passphrase": (encrypted(SCRYPT), "passphrase"),
    "two passphrases": (encrypted(SCRYPT, SCRYPT), "malformed"),
    "SSH": (encrypted(SSH), "SSH"),
    "plugin": (encrypted(stanza(b"piv-p256 AAAAAA AAAA", noise(32))), "plugin"),
    "257 stanzas": (encrypted(*[OURS] * 257), "more than 256 stanzas"),
    "a byte too large": (encrypted(OURS, stanza(b"a" * (65535 - 128))), "larger than 64 KB"),
}

DAMAGED = {
    "for somebody else": (encrypted(x25519(DMR)), "wrong identity"),
    "and for SSH": (encrypted(SSH, x25519(DMR)), "SSH"),
    "share": (other_digit(SHARE), "damaged stanza"),
    "body": (other_digit(BODY), "damaged stanza"),
    "share of zero": (encrypted(x25519(share=bytes(32))), "low order"),
    "share of order 8": (encrypted(x25519(share=ORDER_8)), "low order"),
    "stanza added": (GOOD.replace(b"---", stanza(b"grease") + b"---"), "MAC is wrong"),
    "MAC": (other_digit(MAC), "MAC is wrong"),
    "nonce": (flip(GOOD, len(START) - 1), "damaged"),
    "ciphertext": (flip(GOOD, len(START)), "damaged"),
    "tag": (flip(GOOD, -1), "damaged"),
    "no chunk": (START, "cut short"),
    "last byte lost": (GOOD[:-1], "cut short"),
    "byte added": (GOOD + b"\n", "damaged"),
    "tape padding": (GOOD.ljust(512, b"\0"), "tape padding"),
    "short and not last": (START + chunk(PLAIN, last=False), "cut short"),
    "end of a full chunk": (flip(START + chunk(FULL), -17), "damaged"),
    "second chunk first": (START + chunk(FULL, 1, False) + chunk(FULL, 0, False), "damaged"),
}

# In each of these the first chunk is good.
FIRST = START + chunk(FULL, last=False)
DAMAGED_LATER = {
    "no last chunk": (FIRST, "cut short"),
    "empty last chunk": (FIRST + chunk(b"", 1), "last chunk is empty"),
    "chunk lost": (FIRST + chunk(PLAIN, 2), "damaged"),
    "two last chunks": (START + chunk(FULL) + chunk(PLAIN, 1), "trailing data"),
}

ARMOR = armor(GOOD)
LINES = ARMOR.splitlines(keepends=True)
assert LINES[-2].endswith(b"=\n")


def with_line(number, line):
    return b"".join([*LINES[:number], line, *LINES[number + 1 :]])


ARMORS_IN_TRANSIT = {
    "paper tape": bytes(700) + even_parity(ARMOR.replace(b"\n", b"\r\n\x7f\x7f")) + bytes(700),
    "mark parity": bytes(byte | 0x80 for byte in bytes(9) + ARMOR + bytes(9)),
    "UTF-8 mark": ARMOR.decode().encode("utf-8-sig"),
    "UTF-16 low first": ARMOR.decode().replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 high first": f"\ufeff{ARMOR.decode()}".encode("utf-16-be"),
    "a letter": b"From: dmr\r\n\r\n" + 300 * b"-" + b"\r\n" + ARMOR + b"-- \nDennis",
    "a letter that begins as age does": b"age-old greetings,\n" + ARMOR,
    "a letter on tape": bytes(50) + b"Ken,\n" + ARMOR + bytes(50) + b"Ken",
    "after chacha's": b"Two:\n" + sealing.armor(seal(PLAIN)) + ARMOR,
}

BAD_ARMORS = {
    "quoted in a reply": (b"> ".join([b"Ken wrote:\n", *LINES]), "no line begins age's armor"),
    "chacha's, in a letter": (b"Ken,\n" + sealing.armor(seal(PLAIN)), "for chacha -d"),
    "another label": (ARMOR.replace(b"AGE", b"age"), "not an age file"),
    "blank after BEGIN": (with_line(0, BEGIN + b" \n"), "a blank at the end of a line"),
    "blank after END": (ARMOR.replace(END, END + b" "), "a blank at the end of a line"),
    "CR alone": (ARMOR.replace(b"\n", b"\r"), "bad armor"),
    "armor inside": (armor(ARMOR), "not an age file"),
    "nothing inside": (armor(b""), "not an age file"),
    "PEM headers": (with_line(1, b"Comment: no\n\n" + LINES[1]), "bad armor"),
    "empty line": (with_line(1, b"\n" + LINES[1]), "bad armor"),
    "60 columns": (armor(GOOD, 60), "bad armor"),
    "76 columns": (armor(GOOD, 76), "bad armor"),
    "indented": (with_line(2, b" " + LINES[2]), "bad armor"),
    "blank at an end": (with_line(2, LINES[2][:-1] + b" \n"), "a blank at the end of a line"),
    "tab at an end": (with_line(2, LINES[2][:-1] + b"\t\r\n"), "a blank at the end of a line"),
    "two CRs": (with_line(2, LINES[2][:-1] + b"\r\r\n"), "bad armor"),
    "padding too soon": (
        armor(GOOD[:46])[: -len(END) - 1] + armor(GOOD[46:])[len(BEGIN) + 1 :],
        "bad armor",
    ),
    "stops in a line": (ARMOR[:110], "cut short"),
    "no padding": (ARMOR.replace(b"=", b""), "bad armor"),
    "spare bit": (re.sub(rb".(?==)", lambda digit: spare_bit(digit[0]), ARMOR), "bad armor"),
    "checksum line": (ARMOR.replace(END, b"=AAAA\n" + END), "bad armor"),
    "no END": (ARMOR.replace(END + b"\n", b""), "no END line"),
    "two in a letter": (ARMOR + b"and\n" + ARMOR, "a second age file"),
}


def test_the_files_are_good_before_they_are_damaged():
    assert age_decrypt(GOOD) == age_decrypt(ARMOR) == PLAIN
    assert age_decrypt(FIRST + chunk(PLAIN, 1)) == FULL + PLAIN


@pytest.mark.parametrize("case", BAD_HEADERS)
def test_bad_header(machine, case):
    binary, cause = BAD_HEADERS[case]
    refuses(age11(machine, "-d -i key", binary), 1, cause)


@pytest.mark.parametrize("case", DAMAGED)
def test_damage(machine, case):
    binary, cause = DAMAGED[case]
    result = age11(machine, "-d -i key", binary)
    refuses(result, 1, cause)
    assert result.files == HOME


@pytest.mark.parametrize("case", DAMAGED_LATER)
def test_only_verified_chunks_are_written(machine, case):
    binary, cause = DAMAGED_LATER[case]
    result = age11(machine, "-d -i key", binary, pipe=True)
    complains(result, 1, cause)
    assert result.stdout == FULL


@pytest.mark.every_kernel
def test_failure_leaves_the_old_output(machine):
    result = age11(machine, "-d -i key -o out", FIRST, {"out": b"old"})
    refuses(result, 1, "cut short")
    assert result.files == HOME | {"out": b"old"}


@pytest.mark.parametrize("case", BAD_ARMORS)
def test_bad_armor(machine, case):
    text, cause = BAD_ARMORS[case]
    refuses(age11(machine, "-d -i key", text), 1, cause)


@pytest.mark.parametrize("case", ARMORS_IN_TRANSIT)
def test_what_the_way_adds_to_armor_is_forgiven(machine, case):
    assert output(age11(machine, "-d -i key", ARMORS_IN_TRANSIT[case], pipe=True)) == PLAIN


# Full lines of a payload are decoded in the input's buffer, and any other line apart.
LONG_PLAIN = noise(5000)
LONG_LINES = armor(START + chunk(LONG_PLAIN)).splitlines(keepends=True)
LINE = LONG_LINES[40]
DEEP_LINES = {
    "CRLF": (LINE[:-1] + b"\r\n", None),
    "parity": (even_parity(LINE[:-1] + b"\r\n"), None),
    "fill within": (LINE[:30] + b"\0\x7f" + LINE[30:-1] + b"\r\0\n", None),
    "stray character": (LINE[:62] + b"*" + LINE[63:], "bad armor"),
    "CR alone": (LINE[:-1] + b"\r", "bad armor"),
    "two CRs": (LINE[:-1] + b"\r\r\n", "bad armor"),
    "blank at its end": (LINE[:-1] + b" \n", "a blank at the end of a line"),
    "no line break": (LINE[:-1], "bad armor"),
    "broken in two": (LINE[:32] + b"\n" + LINE[32:], "bad armor"),
}


@pytest.mark.parametrize("case", DEEP_LINES)
def test_a_line_deep_in_the_armor(machine, case):
    line, cause = DEEP_LINES[case]
    result = age11(machine, "-d -i key", b"".join([*LONG_LINES[:40], line, *LONG_LINES[41:]]))
    if cause:
        refuses(result, 1, cause)
    else:
        assert output(result) == LONG_PLAIN
