"""Seeded mutations for every parser: no trap, no hang, and no output that is not verified.

Each verdict is compared with another reader's, so that refusing everything does not pass.
"""

import base64
import random
import re

import pytest

from support import agefiles, cases
from support.agefiles import DMR, KEN, age11, b64, complains, encrypted, stanza, x25519
from support.hostmachine import HostMachine
from support.mutation import mutate
from support.sealing import chacha, noise

# How many mutants each machine gets of each sample.
COUNTS = [7, pytest.param(100, marks=pytest.mark.slow)]
pytestmark = pytest.mark.parametrize("count", COUNTS)


@pytest.fixture
def mutants(request, count):
    """Gives mutants of a sample. The seed is the test's name, so each machine gets its own."""
    rng = random.Random(request.node.name)

    def make(sample):
        for _ in range(count):
            mutant = mutate(sample, rng)
            yield mutate(mutant, rng) if rng.random() < 0.2 else mutant

    return make


def canonical(text, padding=b"=="):
    """Whether some bytes have just this base64."""
    try:
        data = base64.b64decode(text + padding)
    except ValueError:
        return False
    return text == (b64(data) if padding else base64.b64encode(data))


def well_formed(binary):
    """By the specification's grammar, for a file with no X25519 stanza."""
    digit = rb"[A-Za-z0-9+/]"
    one = rb"->(?: [!-~]+)+\n((?:%b{64}\n)*%b{0,63})\n" % (digit, digit)
    whole = rb"age-encryption\.org/v1\n((?:%b)+)--- (%b{43})\n(?s:.{16})" % (one, digit)
    if not (match := re.match(whole, binary)):
        return False
    bodies = [body.replace(b"\n", b"") for body in re.findall(one, match[1])]
    return all(canonical(text) for text in [*bodies, match[3]])


def well_armored(text):
    """The bytes in strict armor, or None. A letter, a mark, parity and fill make no difference."""
    text = re.sub(rb"^(\xff\xfe|\xfe\xff|\xef\xbb\xbf)", b"", text)
    text = bytes(byte & 0x7F for byte in text).translate(None, b"\0\x7f")
    form = rb"%b\r?\n((?:[^\r\n]{64}\r?\n)*(?:[^\r\n]{1,64}\r?\n)?)%b\r?(?:\n|\Z)"
    first, *others = re.split(rb"(?m)^\s*(?=%b)" % agefiles.BEGIN, text)[1:] or [b""]
    if others or not (match := re.match(form % (agefiles.BEGIN, agefiles.END), first)):
        return None
    digits = re.sub(rb"\r?\n", b"", match[1])
    return base64.b64decode(digits) if canonical(digits, b"") else None


def opens_or_refuses(result, opens, mutant):
    if opens:
        assert (result.status, result.stdout) == (0, agefiles.PLAIN), mutant
    else:
        complains(result, 1)
        assert result.stdout == b"", mutant


def test_age_header_grammar(machine, mutants):
    """With no stanza of ours, a well-formed header is told from the rest without an X25519."""
    sample = agefiles.header(
        stanza(b"ssh-rsa AAAA", noise(50)), stanza(b"a b c"), stanza(b"z", b"z")
    )
    for mutant in mutants(sample):
        result = age11(machine, "-d -i key", mutant + bytes(16))
        opens_or_refuses(result, False, mutant)
        assert ("not supported" in result.stderr) == well_formed(mutant + bytes(16)), mutant


def test_age_header(machine, mutants):
    sample = agefiles.header(x25519(), stanza(b"grease", noise(48)))
    payload = agefiles.NONCE + agefiles.chunk(agefiles.PLAIN)
    for mutant in mutants(sample):
        opens_or_refuses(age11(machine, "-d -i key", mutant + payload), mutant == sample, mutant)


def test_age_armor(machine, mutants):
    binary = encrypted(x25519(), stanza(b"grease", noise(400)))
    for mutant in mutants(agefiles.armor(binary)):
        result = age11(machine, "-d -i key", mutant)
        opens_or_refuses(result, well_armored(mutant) == binary, mutant)


def holds_only(text, keys):
    """Whether a file of keys is good. A mutated key has a right checksum once in 2^30 times."""
    words = []
    for line in re.split(rb"[\r\n]", text):
        first, *rest = [*re.findall(rb"[^\0- ]+", line), b"#", b"#"]
        if not first.startswith(b"#"):
            words.append(first if rest[0].startswith(b"#") else None)
    return bool(words) and set(words) <= {key.encode() for key in keys}


@pytest.mark.parametrize(
    ("flags", "keys"),
    [("-d -i", [KEN.identity, DMR.identity]), ("-R", [KEN.recipient, DMR.recipient])],
    ids=["identities", "recipients"],
)
def test_age_key_files(machine, mutants, flags, keys):
    """Good keys get as far as the input, which is absent."""
    for mutant in mutants(f"# two keys\r\n{keys[0]}\r\n\n {keys[1]} # spare\n".encode()):
        result = age11(machine, f"{flags} mine absent", files={"mine": mutant})
        complains(result, 3 if holds_only(mutant, keys) else 2)
        assert result.stdout == b""


def test_bech32(machine, count, request):
    """The checksum finds any four wrong digits."""
    rng = random.Random(request.node.name)
    for _ in range(count):
        flags, key = rng.choice([("-d -i", KEN.identity), ("-R", KEN.recipient)])
        digits, characters = sorted(set(key[-58:])), list(key)
        for at in rng.sample(range(-58, 0), rng.randint(1, 4)):
            characters[at] = rng.choice([each for each in digits if each != key[at]])
        result = age11(
            machine, f"{flags} mine absent", files={"mine": "".join(characters).encode()}
        )
        complains(result, 2, "mistyped")


def as_on_the_host(machine, stdin, key_file):
    here, there = (
        chacha(each, "-d -k key", stdin, {"key": key_file}) for each in (machine, HostMachine())
    )
    assert (here.status, here.stdout) == (there.status, there.stdout), (stdin, key_file)
    assert here.stdout == (b"" if here.status else cases.PLAIN)
    assert re.fullmatch(r"chacha: .*\n" if here.status else "", here.stderr)


def test_chacha_armor(machine, mutants):
    for mutant in mutants(cases.ARMOR):
        as_on_the_host(machine, mutant, cases.HEX)


@pytest.mark.parametrize("layout", ["comments", "0X on each byte", "UTF-16 low first"])
def test_chacha_key_files(machine, mutants, layout):
    for mutant in mutants(cases.KEY_FILES[layout]):
        as_on_the_host(machine, cases.SEALED, mutant)
