"""The sealed format straight from libsodium, and what every test of chacha(1) asks of a run."""

import base64
import hashlib
import random
import struct
import textwrap

from nacl import bindings as sodium

KEY = bytes.fromhex("c0ffee00f1a2b3c4d5e6f708192a3b4c5d6e7f8091a0b1c2d3e4f5061728394a")
KEY_FILE = KEY.hex().encode() + b"\n"
OTHER_KEY_FILE = KEY[::-1].hex().encode() + b"\n"
SEED_NAME = ".chachaseed"
SEED = bytes(range(200, 232))

MAGIC = b"chacha1\n"
PHRASE_MAGIC, PHRASE = b"chachap\n", b"Correct horse, battery staple"
PHRASE_START = 28  # of the header, after a salt and a count
BEGIN = b"-----BEGIN CHACHA SEALED FILE-----"
END = b"-----END CHACHA SEALED FILE-----"
START = 32  # of the first message: after the magic and the header
TEXT = 4096  # in a full message
OVERHEAD = 17
FULL = TEXT + OVERHEAD
MESSAGE, PUSH, REKEY, FINAL = range(4)


def noise(size, seed=0):
    return random.Random(f"{size} {seed}").randbytes(size)


def dice(count, seed=0):
    return "".join(random.Random(f"{count} {seed}").choices("123456", k=count)).encode()


def even_parity(text):
    return bytes(byte | (byte.bit_count() & 1) << 7 for byte in text)


def stream(messages, key=KEY):
    """A file of any (text, tag) pairs, lawful or not. Its header is fixed, to be repeatable."""
    header = noise(24)
    state = sodium.crypto_secretstream_xchacha20poly1305_state()
    sodium.crypto_secretstream_xchacha20poly1305_init_pull(state, header, key)
    push = sodium.crypto_secretstream_xchacha20poly1305_push
    return MAGIC + header + b"".join(push(state, text, tag=tag) for text, tag in messages)


def seal(plain, key=KEY):
    texts = [plain[at : at + TEXT] for at in range(0, len(plain) + 1, TEXT)]
    return stream([(text, MESSAGE if len(text) == TEXT else FINAL) for text in texts], key)


def unseal(sealed, key=KEY):
    assert sealed.startswith(MAGIC)
    state = sodium.crypto_secretstream_xchacha20poly1305_state()
    sodium.crypto_secretstream_xchacha20poly1305_init_pull(state, header_of(sealed), key)
    pull = sodium.crypto_secretstream_xchacha20poly1305_pull
    messages = [pull(state, sealed[at : at + FULL]) for at in range(START, len(sealed), FULL)]
    assert [tag for _, tag in messages] == [MESSAGE] * (len(messages) - 1) + [FINAL]
    assert len(messages[-1][0]) < TEXT
    return b"".join(text for text, _ in messages)


def seal_under(phrase, plain, count=1000):
    salt = noise(16)
    key = hashlib.pbkdf2_hmac("sha256", phrase, salt, count)
    return PHRASE_MAGIC + salt + struct.pack("<I", count) + seal(plain, key).removeprefix(MAGIC)


def unseal_under(phrase, sealed):
    key = hashlib.pbkdf2_hmac("sha256", phrase, *salt_and_count(sealed))
    return unseal(MAGIC + sealed[PHRASE_START:], key)


def salt_and_count(sealed):
    assert sealed.startswith(PHRASE_MAGIC)
    return struct.unpack_from("<16sI", sealed, len(PHRASE_MAGIC))


def header_of(sealed):
    assert len(sealed) >= START
    return sealed[len(MAGIC) : START]


def armor(sealed, columns=64):
    lines = textwrap.wrap(base64.b64encode(sealed).decode(), columns)
    return b"\n".join([BEGIN, *(line.encode() for line in lines), END, b""])


def unarmor(text):
    """Accepts nothing but what a writer must write."""
    sealed = base64.b64decode(b"".join(text.splitlines()[1:-1]))
    assert text == armor(sealed)
    return sealed


def flip(data, at, bit=1):
    changed = bytearray(data)
    changed[at] ^= bit
    return bytes(changed)


def unrelated(a, b):
    """Two random seeds agree in six places about three times in a billion."""
    return len(a) == len(b) and sum(x == y for x, y in zip(a, b, strict=True)) < 6


def chacha(machine, arguments, stdin=b"", files=None, **how):
    """Run chacha(1) in a directory that holds `key` and `files`."""
    return machine.run(
        ["chacha", *arguments.split()], stdin, {"key": KEY_FILE, **(files or {})}, **how
    )


def output(result):
    """The standard output of a run that succeeded in silence."""
    assert (result.status, result.stderr) == (0, "")
    return result.stdout


def complains(result, status, *words, program="chacha"):
    """The run ended with this status and one line that holds these words."""
    assert result.stderr.startswith(f"{program}: "), result
    assert result.stderr.endswith("\n") and result.stderr.count("\n") == 1, result.stderr
    for word in words:
        assert word in result.stderr
    assert result.status == status, result.stderr


def refuses(result, status, *words, program="chacha"):
    """As `complains`, and nothing was written."""
    complains(result, status, *words, program=program)
    assert result.stdout == b""
