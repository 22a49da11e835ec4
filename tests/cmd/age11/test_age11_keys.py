"""age11(1)'s keys, flags and randomness."""

import codecs
import re

import pytest

from support.agefiles import (
    DMR,
    HOME,
    KEN,
    PLAIN,
    age,
    age11,
    age_decrypt,
    armor,
    complains,
    encrypted,
    hkdf,
    key_bytes,
    refuses,
    x25519,
)
from support.sealing import KEY, KEY_FILE, SEED, SEED_NAME, chacha, output, seal

IDENTITY, RECIPIENT = KEN.identity.encode(), KEN.recipient.encode()
ZERO = "age1qqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqq5cu47z"
SPARE_BIT = (
    "age1ku4fxjc5l3wqna8sn446ujwuxt459nhnfz0x92jz7zhr6wj4r9a3nnjqjp"  # with the right checksum
)

LAYOUTS = {
    "bare": lambda key: key,
    "CRLF": lambda key: b"# caf\xc3\xa9\r\n\r\n" + key + b"\r\n",
    "CR": lambda key: b"# old Macintosh\r" + key + b"\r",
    "blanks and comments": lambda key: b" \t# one\n\t" + key + b"  # two\n\n#three",
    "other case": lambda key: key.swapcase(),
    "UTF-8 mark": lambda key: codecs.BOM_UTF8 + key + b"\n",
    "UTF-16 low first": lambda key: f"\ufeff# key\r\n{key.decode()}\r\n".encode("utf-16-le"),
    "UTF-16 high first": lambda key: f"\ufeff{key.decode()}".encode("utf-16-be"),
    "4096 bytes": lambda key: key.rjust(4096),
    "a long comment": lambda key: b'# "' + 5000 * b"x" + b"\n" + key,
    "32 keys": lambda key: (key + b"\n") * 32,
}

BAD_IDENTITIES = {
    "empty": (b"", "no key"),
    "commented out": (b"# " + IDENTITY, "no key"),
    "one digit wrong": (
        b"#\r\n\n" + IDENTITY.replace(b"9", b"8", 1),
        "mistyped or cut short; see line 3",
    ),
    "mixed case": (IDENTITY.replace(b"X", b"x", 1), "mistyped"),
    "case of the prefix": (IDENTITY[:16].lower() + IDENTITY[16:], "mistyped"),
    "short": (IDENTITY[:-1], "mistyped"),
    "long": (IDENTITY + b"Q", "mistyped"),
    "digits of a recipient": (IDENTITY[:16] + RECIPIENT[4:].upper(), "mistyped"),
    "second is bad": (KEN.file + DMR.file[:-2], "see line 4"),
    "two on a line": (IDENTITY + b" " + IDENTITY, "only a # comment"),
    "two run together": (IDENTITY + IDENTITY, "two keys run together"),
    "a key of chacha's": (KEY_FILE, "is for chacha"),
    "a sealed file": (seal(PLAIN), "is for chacha"),
    "recipient": (RECIPIENT, "not an identity"),
    "plugin": (b"AGE-PLUGIN-YUBIKEY-1QQQQ\n", "plugin"),
    "locked": (encrypted(x25519()), "passphrase"),
    "locked and armored": (armor(encrypted(x25519())), "passphrase"),
    "33 keys": ((IDENTITY + b"\n") * 33, "more than 32 keys"),
    "64 KB": (IDENTITY.rjust(65536), "larger than 64 KB"),
}

MISUSES = {
    "": "no key",
    "-d": "no key",
    "-e": "no key",
    "-i key": "add -d to decrypt, or -e",
    "-p": "passphrases are not supported; age's scrypt wants 256 MB",
    "-z": "unknown flag",
    "-r": "needs a value",
    "-d -e -i key": "-e: cannot be combined with -d",
    f"-d -r {KEN.recipient}": "-r: cannot be combined with -d",
    "-g -y": "cannot be combined",
    "-g -o new other": "too many files",
    "-d -i key one two": "too many files",
    f"-d -i {KEN.identity}": "name the file",
    "-d -i -": "both keys and data",
    "-R key": "key: a secret identity",
    f"-r {KEN.identity}": "-r: a secret identity",
    f"-r {KEN.identity[1:]}": "-r: not a recipient",
    f"-r {KEN.recipient[:-1]}": f"{KEN.recipient[:-1]}: the key is mistyped",
    f"-r {SPARE_BIT}": "mistyped",
    f"-r {KEN.recipient}{DMR.recipient}": "two keys run together",
    f"-r {KEN.recipient},{DMR.recipient}": "two keys run together",
    f"-r {KEN.recipient[:-1]}1": "mistyped",
    f"-r {KEY.hex()}": "is for chacha",
    f"-d -i {KEY.hex()}": "is for chacha",
    "-r age1yubikey1qqqq": "plugin",
    f"-r {ZERO}": "low order",
}

# These take the kernel's word for what a name stands for.
WRONG_FILES = {
    "-d -i absent": "absent: no such file",
    "-d -i key -o key": "would overwrite the key",
    "-y -o key key": "would overwrite the key",
    "-e -i key -o in in": "same file",
    "-g -o key": "never overwritten",
    "-g key": "never overwritten",
    f"-e -i key -o {SEED_NAME}": "would overwrite the seed",
    f"-y -o {SEED_NAME} key": "would overwrite the seed",
}


@pytest.mark.parametrize("case", LAYOUTS)
def test_layouts(machine, case):
    """Keys are read before the input, so its absence shows that they were accepted."""
    files = {"secret": LAYOUTS[case](IDENTITY), "public": LAYOUTS[case](RECIPIENT)}
    refuses(age11(machine, "-d -i secret absent", files=files), 3, "absent: no such file")
    refuses(age11(machine, "-R public absent", files=files), 3, "absent: no such file")


@pytest.mark.parametrize("case", BAD_IDENTITIES)
def test_bad_identity_file(machine, case):
    content, cause = BAD_IDENTITIES[case]
    result = age11(machine, "-d -i mine", files={"mine": content})
    refuses(result, 2, "mine: ", cause)
    assert KEN.identity[20:28] not in result.stderr


def check_misuse(machine, arguments, cause):
    result = age11(machine, arguments, KEN.file, {"in": PLAIN})
    refuses(result, 2, cause)
    assert KEN.identity[20:28] not in result.stderr and KEY.hex()[:8] not in result.stderr
    assert result.files | {SEED_NAME: SEED} == HOME | {"in": PLAIN}


@pytest.mark.parametrize("case", MISUSES)
def test_misuse(machine, case):
    check_misuse(machine, case, MISUSES[case])


@pytest.mark.every_kernel
@pytest.mark.parametrize("case", WRONG_FILES)
def test_a_wrong_file(machine, case):
    check_misuse(machine, case, WRONG_FILES[case])


@pytest.mark.every_kernel
def test_identity_from_standard_input(machine):
    result = age11(machine, "-d -i - in", DMR.file, {"in": encrypted(x25519(DMR))}, pipe=True)
    assert output(result) == PLAIN


def test_help(machine):
    assert output(age11(machine, "-h")).startswith(b"usage: age11")


@pytest.mark.parametrize("case", ["-y", "-y mine", "-y -i mine"])
def test_recipients_of_identities(machine, case):
    text = LAYOUTS["UTF-16 low first"](f"{KEN.identity}\r\n{DMR.identity.lower()}".encode())
    shown = output(age11(machine, case, text if case == "-y" else b"", {"mine": text}))
    assert shown.decode() == f"{KEN.recipient}\n{DMR.recipient}\n"


def check_new_identity(result, made):
    recipient = age("-y", stdin=made, program="age-keygen")
    assert (result.status, result.stderr) == (0, f"Public key: {recipient.decode()}")
    assert re.fullmatch(b"# public key: " + recipient + rb"AGE-SECRET-KEY-1\w{58}\n", made)
    assert result.files[SEED_NAME] != SEED


@pytest.mark.every_kernel
@pytest.mark.parametrize("case", ["-g -o new", "-g new"])
def test_new_identity(machine, case):
    result = age11(machine, case)
    check_new_identity(result, result.files["new"])


@pytest.mark.bsd_calls
def test_new_identity_on_standard_output(machine):
    """The older systems cannot make this output private, and refuse: see test_chacha_older.py."""
    result = age11(machine, "-g")
    check_new_identity(result, result.stdout)


@pytest.mark.every_kernel
@pytest.mark.parametrize(
    "case",
    [f"-r {KEN.recipient} -o out", "-g -o out", f"-e -i key -r {DMR.recipient}", "-e -i key"],
)
def test_no_seed(machine, case):
    pipe = case == "-e -i key"
    result = machine.run(["age11", *case.split()], PLAIN, {"key": KEN.file}, pipe=pipe)
    refuses(result, 2, "no seed")
    assert set(result.files) == {"key"}


@pytest.mark.every_kernel
def test_progress(machine):
    result = age11(machine, "-dv -i key", age("-r", KEN.recipient, stdin=bytes(9000)))
    assert (result.status, result.stdout) == (0, bytes(9000))
    assert result.stderr.endswith("decrypting: 9 of 9 KB\n")


@pytest.fixture
def restored(pack_machine):
    """The pack has no clock, so that two runs differ only in what they are given."""
    return pack_machine("11/40", "eis")


def random_parts(binary):
    """Each share, and the nonce."""
    return {*re.findall(rb"-> X25519 (.*)", binary), binary.split(b"\n--- ")[1][44:60]}


def test_to_oneself_with_no_seed(restored):
    plain = bytes(5000)
    runs = [(KEN, plain), (KEN, plain[1:] + b"\1"), (DMR, plain)]
    seen = []
    for person, text in runs:
        binary = output(restored.run(["age11", "-e", "-i", "key"], text, {"key": person.file}))
        assert age_decrypt(binary, person.file) == text
        seen += random_parts(binary)
    assert len(set(seen)) == 2 * len(runs)


def test_seed_recipient_and_input_all_count(restored):
    def encrypt(person=KEN, plain=PLAIN, seed=SEED):
        return age11(restored, f"-r {person.recipient}", plain, {SEED_NAME: seed}, pipe=True)

    first = encrypt()
    others = [encrypt(seed=first.files[SEED_NAME]), encrypt(DMR), encrypt(plain=PLAIN[:-1] + b"!")]
    assert output(encrypt()) == output(first)
    assert len({part for run in [first, *others] for part in random_parts(output(run))}) == 8


def test_one_seed_gives_chacha_another_key(restored):
    identity = age11(restored, "-g").stdout.decode().split()[-1]
    key = chacha(restored, "-g new", files={SEED_NAME: SEED}).files["new"]
    key = bytes.fromhex(key[:64].decode())
    assert len(key) == 32
    assert key_bytes(identity) not in (key, hkdf(key, b"", b"age11 identity"))


@pytest.mark.every_kernel
def test_bad_seed(machine):
    complains(age11(machine, "-g", files={SEED_NAME: b"short"}), 2, "bad seed")
