"""libchacha, called from C under 2.11BSD, in programs with joint and with split I/D."""

import hashlib
import itertools
import random
import re
import struct
from pathlib import Path

import pytest

from chacha11.host.paths import SRC
from support import fips202, fips203, oracles, vectors
from support.sealing import FINAL, FULL, KEY, MAGIC, START, TEXT, flip, noise, output, seal, stream

# The operations of c/calls.c.
LOAD, DUMP, SIZEOF, INTERRUPTED, TICKS, RESIDUE = range(6)
INIT, XOR, SEEK, COUNTER, POLY_INIT, POLY_UPDATE, POLY_FINAL, AEAD_SEAL, AEAD_OPEN = range(6, 15)
SEAL_INIT, SEAL, OPEN_INIT, OPEN, VERIFY, WIPE, KEPT = range(15, 22)
X25519, X25519_BASE, SHA_INIT, SHA_UPDATE, SHA_FINAL, HMAC, HKDF, LEFTOVERS = range(22, 30)
PUBLIC, SIGN, CHECK, SHA512_INIT = range(30, 34)  # and then its update and its final
SHA3_INIT, SHAKE_INIT, SHA3_UPDATE, SHA3_FINAL, SHAKE_READ = range(36, 41)
KEYGEN, ENCAPSULATE, DECAPSULATE = range(41, 44)

# Places in its arena. The key and the nonce are at odd addresses.
CONTEXT, AT_KEY, AT_NONCE, AT_TAG, EXTRA, DATA = 0, 1001, 1041, 1081, 1201, 2000
AT_PRIVATE, AT_PUBLIC, AT_CIPHERTEXT = 7001, 7001 + fips203.PUBLIC_AT, 10001
CONTEXTS = [160, 320, 600]  # the sizes that compiled programs rely on


class Calls:
    """A list of requests, each with the answer that it must get."""

    def __init__(self, bsd, program):
        self.bsd, self.program = bsd, program
        self.requests, self.answers = b"", []
        self.load(AT_KEY, KEY)

    def _request(self, *words):
        self.requests += struct.pack("<9H", *(word & 0xFFFF for word in [*words, *[0] * 8][:9]))

    def load(self, at, data):
        self._request(LOAD, at, len(data))
        self.requests += data

    def holds(self, at, data):
        self._request(DUMP, at, len(data))
        self.answers.append(data)

    def call(self, *words, gives=0):
        self._request(*words)
        self.answers.append(struct.pack("<H", gives & 0xFFFF))

    def unchecked(self, *words):
        """A request whose answer `run` returns. These come last."""
        self._request(*words)

    def init(self, nonce, rounds=20):
        self.load(AT_NONCE, nonce)
        self.call(INIT, CONTEXT, AT_KEY, AT_NONCE, len(nonce), rounds)

    def run(self):
        script = "chmod +x calls; exec ./calls"
        reply = output(self.bsd.sh(script, self.requests, {"calls": self.program}))
        for number, answer in enumerate(self.answers):
            assert (number, reply[: len(answer)]) == (number, answer)
            reply = reply[len(answer) :]
        return reply


def halves(number, words):
    """As C has a long: high word first."""
    return struct.unpack(f">{words}H", number.to_bytes(2 * words))


@pytest.fixture(scope="module", params=["", "-i"], ids=["joint", "split"])
def program(request, bsd):
    source = (Path(__file__).parent / "calls.c").read_bytes()
    result = bsd.sh(f"cc -O {request.param} -o calls calls.c -lchacha", files={"calls.c": source})
    assert output(result) == b""
    assert result.files["calls"][:2] == struct.pack("<H", 0o411 if request.param else 0o407)
    return result.files["calls"]


@pytest.fixture
def calls(bsd, program):
    return Calls(bsd, program)


def test_stream_vectors(calls):
    for vector in vectors.load("chacha"):
        before, after = vectors.stream_texts(vector)
        calls.load(AT_KEY, vector["key"])
        calls.init(vector["nonce"], vector.number("rounds"))
        calls.call(COUNTER, CONTEXT, *halves(vector.number("counter"), 4))
        calls.load(DATA, before)
        calls.call(XOR, CONTEXT, DATA, len(before))
        calls.holds(DATA, after)
    calls.run()


@pytest.mark.parametrize("size", [8, 12, 24])
def test_stream_resumes_and_seeks_at_any_alignment(calls, size):
    rng, nonce, plain = random.Random(size), noise(size), noise(3000)
    cipher = oracles.sodium_chacha20(KEY, nonce, plain)  # from byte 64 of the stream
    calls.init(nonce)
    for _ in range(20):
        at = rng.choice([0, 1, 63, 64, 65, rng.randrange(1000)])
        calls.call(SEEK, CONTEXT, *halves(64 + at, 2))
        for count in rng.choices([0, 1, 2, 63, 64, 65, 127, 128, 300], k=5):
            place = DATA + rng.randrange(2)
            calls.load(place - 1, b"<" + plain[at : at + count] + b">")
            calls.call(XOR, CONTEXT, place, count)
            calls.holds(place - 1, b"<" + cipher[at : at + count] + b">")
            at += count
    calls.run()


def test_seek_far(calls):
    nonce, offset = noise(12), 0xFEDCBA98
    calls.init(nonce)
    calls.call(SEEK, CONTEXT, *halves(offset, 2))
    calls.call(XOR, CONTEXT, DATA, 100)
    iv = oracles.last_row(nonce, offset // 64)
    calls.holds(DATA, oracles.openssl_chacha20(KEY, iv, bytes(offset % 64 + 100))[-100:])
    calls.run()


def test_stream_refusals(calls):
    for size, rounds in (0, 20), (16, 20), (13, 20), (12, 0), (12, 10), (12, 24):
        calls.call(INIT, CONTEXT, AT_KEY, AT_NONCE, size, rounds, gives=-1)
    calls.init(nonce := noise(12))
    calls.call(COUNTER, CONTEXT, *halves(2**32, 4), gives=-1)
    calls.call(COUNTER, CONTEXT, *halves(2**32 - 1, 4))
    calls.call(XOR, CONTEXT, DATA, 100, gives=36)
    calls.call(XOR, CONTEXT, DATA, 5, gives=5)
    calls.holds(DATA, oracles.openssl_chacha20(KEY, b"\xff" * 4 + nonce, bytes(64)) + bytes(36))
    calls.run()


def test_poly1305_in_pieces(calls):
    rng = random.Random(1305)
    for vector in vectors.load("poly1305"):
        message, at = vector["message"], 0
        calls.load(AT_KEY, vector["key"])
        calls.load(DATA, message)
        calls.call(POLY_INIT, CONTEXT, AT_KEY)
        while at < len(message):
            count = min(rng.choice([0, 1, 15, 16, 17, 40]), len(message) - at)
            calls.call(POLY_UPDATE, CONTEXT, DATA + at, count)
            at += count
        calls.call(POLY_FINAL, CONTEXT, AT_TAG)
        calls.holds(AT_TAG, vector["tag"])
        calls.holds(CONTEXT, bytes(CONTEXTS[1]))
    calls.run()


@pytest.mark.parametrize("size", [12, 24])
def test_aead(calls, size):
    nonce, extra, plain = noise(size), noise(21), noise(200)
    sealed = oracles.sodium_aead(KEY, nonce, extra, plain)
    arguments = [AT_KEY, AT_NONCE, size, DATA + 1, len(plain), EXTRA, len(extra), AT_TAG]
    for at, data in (AT_NONCE, nonce), (EXTRA, extra), (DATA + 1, plain):
        calls.load(at, data)
    calls.call(AEAD_SEAL, *arguments)
    calls.holds(AT_TAG, sealed[-16:])
    calls.load(EXTRA, flip(extra, 20))
    calls.call(AEAD_OPEN, *arguments, gives=-1)
    calls.call(AEAD_SEAL, *arguments[:2], 8, *arguments[3:], gives=-1)
    calls.holds(DATA + 1, sealed[:-16])
    calls.load(EXTRA, extra)
    calls.call(AEAD_OPEN, *arguments)
    calls.holds(DATA + 1, plain)
    calls.run()


def test_seal(calls):
    plain = noise(TEXT + 9)
    sealed = seal(plain)
    calls.load(AT_NONCE, sealed[len(MAGIC) : START])
    calls.call(SEAL_INIT, CONTEXT, AT_KEY, AT_NONCE, EXTRA)
    calls.holds(EXTRA, sealed[:START])
    calls.call(SEAL, CONTEXT, DATA, TEXT + 1, gives=-1)
    for text, message in (plain[:TEXT], sealed[START:][:FULL]), (plain[TEXT:], sealed[-26:]):
        calls.load(DATA + 2, text)
        calls.call(SEAL, CONTEXT, DATA, len(text), gives=len(message))
        calls.holds(DATA + 1, message)
    calls.holds(CONTEXT, bytes(CONTEXTS[2]))
    calls.call(SEAL, CONTEXT, DATA, 0, gives=-1)
    calls.run()


def test_open(calls):
    sealed = seal(b"the only message")
    for start, answer in (flip(sealed, 0), -1), (b"chacha2\n" + sealed[8:], -2), (sealed, 0):
        calls.call(OPEN, CONTEXT, DATA, 17, gives=-1)
        calls.load(EXTRA, start[:START])
        calls.call(OPEN_INIT, CONTEXT, AT_KEY, EXTRA, gives=answer)
    message = sealed[START:]
    for bad in b"", message[:16], flip(message, 3), stream([(bytes(TEXT), FINAL)])[START:]:
        calls.load(DATA + 1, bad)
        calls.call(OPEN, CONTEXT, DATA, len(bad), gives=-1)
        calls.holds(DATA + 1, bad)
    calls.load(DATA + 1, message)
    calls.call(OPEN, CONTEXT, DATA, len(message), gives=16)
    calls.holds(DATA + 2, b"the only message")
    calls.load(DATA + 1, message)
    calls.call(OPEN, CONTEXT, DATA, len(message), gives=-1)
    calls.run()


def test_x25519(calls):
    public, shared = (
        vectors.find("x25519", f"RFC 7748 6.1, Alice's {what}")
        for what in ("public key", "shared secret")
    )
    calls.load(AT_KEY, public["scalar"])
    calls.call(X25519_BASE, AT_TAG, AT_KEY)
    calls.holds(AT_TAG, public["result"])
    calls.call(X25519, AT_TAG, AT_KEY, DATA, gives=-1)  # the point 0
    calls.holds(AT_TAG, bytes(32))
    for place in AT_NONCE, AT_KEY:  # the result replaces either input
        calls.load(AT_NONCE, shared["point"])
        calls.call(X25519, place, AT_KEY, AT_NONCE)
        calls.holds(place, shared["result"])
    calls.run()


def test_ed25519(calls):
    vector = vectors.find("ed25519", "RFC 8032 7.1, TEST 1024")
    count = len(vector["message"])
    calls.load(AT_KEY, vector["seed"])
    calls.load(DATA, vector["message"])
    calls.call(PUBLIC, AT_NONCE, AT_KEY)
    calls.holds(AT_NONCE, vector["public"])
    calls.call(SIGN, AT_TAG, AT_KEY, DATA, count)
    calls.holds(AT_TAG, vector["signature"] + bytes(32))
    calls.call(CHECK, AT_TAG, AT_NONCE, DATA, count)
    calls.call(CHECK, AT_TAG, AT_NONCE, DATA, count - 1, gives=-1)
    calls.call(SIGN, DATA, AT_KEY, DATA, count)  # it replaces the message
    calls.holds(DATA, vector["signature"])
    calls.run()


@pytest.mark.parametrize(
    ("name", "number", "size", "init"),
    [("sha256", 4, 128, SHA_INIT), ("sha512", 5, 240, SHA512_INIT)],
)
def test_hashes(calls, name, number, size, init):
    text, update, final = noise(200), init + 1, init + 2
    calls.call(SIZEOF, number, gives=size)
    calls.load(size, noise(100))
    calls.load(DATA, text)
    calls.call(init, CONTEXT)
    calls.call(update, CONTEXT, DATA, 71)
    calls.call(update, CONTEXT, DATA + 71, 129)
    calls.call(final, CONTEXT, AT_TAG)
    calls.holds(AT_TAG, hashlib.new(name, text).digest())
    calls.holds(CONTEXT, bytes(size) + noise(100))
    calls.run()


@pytest.mark.parametrize("bits", [224, 256, 384, 512])
def test_sha3(calls, bits):
    text = noise(200)
    calls.call(SIZEOF, 6, gives=400)
    calls.load(400, noise(100))
    calls.load(DATA, text)
    calls.call(SHA3_INIT, CONTEXT, bits)
    calls.call(SHA3_UPDATE, CONTEXT, DATA, 71)
    calls.call(SHAKE_READ, CONTEXT, AT_TAG, 100, gives=-1)
    calls.call(SHA3_UPDATE, CONTEXT, DATA + 71, 129)
    calls.call(SHA3_FINAL, CONTEXT, AT_TAG)
    calls.holds(AT_TAG, fips202.result(f"sha3_{bits}", text) + bytes(8))
    calls.holds(CONTEXT, bytes(400) + noise(100))
    calls.call(SHA3_UPDATE, CONTEXT, DATA, 1, gives=-1)
    calls.call(SHA3_FINAL, CONTEXT, AT_TAG, gives=-1)
    calls.run()


@pytest.mark.parametrize("bits", [128, 256])
def test_shake(calls, bits):
    calls.call(SHAKE_INIT, CONTEXT, bits)
    calls.call(SHA3_UPDATE, CONTEXT, AT_KEY, 32)
    for start, count in (0, 1), (1, 0), (1, 399):
        calls.call(SHA3_FINAL, CONTEXT, AT_TAG, gives=-1)
        calls.call(SHAKE_READ, CONTEXT, DATA + start, count)
        calls.call(SHA3_UPDATE, CONTEXT, AT_KEY, 1, gives=-1)
    calls.holds(DATA, fips202.result(f"shake_{bits}", KEY, 400) + bytes(8))
    calls.run()


def test_a_sha3_of_no_such_size_cannot_be_used(calls):
    for init, bits in (SHA3_INIT, 0), (SHA3_INIT, 128), (SHAKE_INIT, 512), (SHAKE_INIT, 32):
        calls.call(init, CONTEXT, 256)
        calls.call(init, CONTEXT, bits, gives=-1)
        for operation in SHA3_UPDATE, SHA3_FINAL, SHAKE_READ:
            calls.call(operation, CONTEXT, DATA, 1, gives=-1)
    calls.holds(DATA, bytes(64))
    calls.run()


def test_mlkem(calls):
    public, private = fips203.KYBER.key_derive(seed := noise(64))
    shared, ciphertext = fips203.encapsulate(public, KEY)
    for number, each in enumerate([seed, private, public, ciphertext], 7):
        calls.call(SIZEOF, number, gives=len(each))
    calls.load(EXTRA, seed)
    calls.call(KEYGEN, AT_PRIVATE, EXTRA, gives=private.index(public))
    calls.holds(AT_PRIVATE, private)
    calls.call(ENCAPSULATE, AT_KEY, AT_CIPHERTEXT, AT_PUBLIC, AT_KEY)
    calls.holds(AT_KEY, shared)
    calls.holds(AT_CIPHERTEXT, ciphertext)
    forged = flip(ciphertext, 0)
    for given, secret in (ciphertext, shared), (forged, fips203.rejection(private, forged)):
        calls.load(AT_CIPHERTEXT, given)
        calls.call(DECAPSULATE, AT_TAG, AT_CIPHERTEXT, AT_PRIVATE)
        calls.holds(AT_TAG, secret)
    calls.run()


def test_mlkem_stores_nothing_for_a_bad_key(calls):
    calls.load(AT_PUBLIC, fips203.packed([fips203.Q, 0]))
    calls.call(ENCAPSULATE, AT_TAG, AT_CIPHERTEXT, AT_PUBLIC, AT_KEY, gives=-1)
    calls.call(DECAPSULATE, AT_TAG, AT_CIPHERTEXT, AT_PRIVATE, gives=-1)
    calls.holds(AT_TAG, bytes(32))
    calls.holds(AT_CIPHERTEXT, bytes(fips203.CIPHERTEXT))
    calls.run()


def test_hmac(calls):
    for vector in vectors.load("hmac"):
        calls.load(EXTRA, vector["key"])
        calls.load(DATA, vector["message"])
        calls.call(HMAC, AT_TAG, EXTRA, len(vector["key"]), DATA, len(vector["message"]))
        calls.holds(AT_TAG, vector["tag"])
    calls.run()


@pytest.mark.parametrize("out", [DATA, EXTRA, EXTRA + 100], ids=["apart", "secret", "salt"])
def test_hkdf(calls, out):
    for vector in vectors.load("hkdf"):
        inputs = []
        for at, name in (EXTRA, "secret"), (EXTRA + 100, "salt"), (EXTRA + 200, "info"):
            calls.load(at, vector[name])
            inputs += at, len(vector[name])
        calls.call(HKDF, out, len(vector["output"]), *inputs)
        calls.call(HKDF, out, 8161, *inputs, gives=-1)
        calls.holds(out, vector["output"])
    calls.run()


MAKE_KEY = KEYGEN, AT_PRIVATE, AT_KEY
SECRET_CALLS = {
    "ed25519_public": [(PUBLIC, AT_TAG, AT_KEY)],
    "ed25519_sign": [(SIGN, AT_TAG, AT_KEY, AT_KEY, 32)],
    "x25519": [(X25519, AT_TAG, AT_KEY, AT_KEY)],
    "x25519_base": [(X25519_BASE, AT_TAG, AT_KEY)],
    "sha256": [(SHA_UPDATE, CONTEXT, AT_KEY, 64)],
    "hmac": [(HMAC, AT_TAG, AT_KEY, 32, DATA, 10)],
    "hkdf": [(HKDF, AT_TAG, 40, AT_KEY, 32, DATA, 10, DATA, 10)],
    "sha3": [
        (SHA3_INIT, CONTEXT, 512),
        (SHA3_UPDATE, CONTEXT, AT_KEY, 80),
        (SHA3_FINAL, CONTEXT, AT_TAG),
    ],
    "mlkem_keygen": [MAKE_KEY],
    "mlkem_encapsulate": [(ENCAPSULATE, AT_TAG, AT_CIPHERTEXT, AT_PUBLIC, AT_KEY)],
    "mlkem_decapsulate": [MAKE_KEY, (DECAPSULATE, AT_TAG, AT_CIPHERTEXT, AT_PRIVATE)],
}


@pytest.mark.parametrize("name", SECRET_CALLS)
def test_the_stack_is_left_the_same_for_any_secret(bsd, program, name):
    stacks = set()
    for seed in range(2):
        calls = Calls(bsd, program)
        calls.load(AT_KEY, noise(32, seed))
        for request in SECRET_CALLS[name]:
            calls.call(*request, gives=fips203.PUBLIC_AT * (request == MAKE_KEY))
        calls.call(LEFTOVERS, DATA)
        calls.unchecked(DUMP, DATA, 4400)
        stacks.add(calls.run())
    assert len(stacks) == 1


def test_verify_and_wipe(calls):
    calls.load(DATA, flip(KEY, 31))
    calls.call(VERIFY, AT_KEY, DATA, 31)
    calls.call(VERIFY, AT_KEY, DATA, 32, gives=-1)
    calls.call(WIPE, AT_KEY + 1, 30)
    calls.holds(AT_KEY, KEY[:1] + bytes(30) + KEY[31:])
    for start, count in itertools.product((2, 3), (0, 1, 7, 8, 9, 16, 29)):
        calls.load(DATA, KEY)
        calls.call(WIPE, DATA + start, count)
        calls.holds(DATA, KEY[:start] + bytes(count) + KEY[start + count :])
    calls.run()


def test_contexts_fit_their_declarations_and_registers_are_kept(calls):
    starts = [
        [(INIT, CONTEXT, AT_KEY, AT_NONCE, 24, 20), (XOR, CONTEXT, DATA, 1)],
        [(POLY_INIT, CONTEXT, AT_KEY), (POLY_UPDATE, CONTEXT, DATA, 33)],
        [(SEAL_INIT, CONTEXT, AT_KEY, AT_NONCE, EXTRA)],
    ]
    for number, (size, requests) in enumerate(zip(CONTEXTS, starts, strict=True)):
        calls.call(SIZEOF, number, gives=size)
        calls.load(size, noise(100))
        for request in requests:
            calls.call(*request)
        calls.holds(size, noise(100))
    calls.call(SEAL, CONTEXT, DATA, 0, gives=17)
    calls.holds(CONTEXTS[2], noise(100))
    calls.init(noise(12))
    calls.call(KEPT, CONTEXT, DATA, 100, gives=1)
    calls.run()


def test_no_key_stays_on_the_stack(calls):
    calls.load(EXTRA + 1, KEY)
    calls.init(noise(12))
    calls.call(XOR, CONTEXT, DATA, 100)
    calls.call(RESIDUE, EXTRA + 1, 16)
    calls.call(AEAD_SEAL, AT_KEY, AT_NONCE, 12, DATA, 100, DATA, 0, AT_TAG)
    calls.call(RESIDUE, EXTRA + 1, 16)
    calls.run()


def test_signals_whose_handler_uses_the_library(calls):
    nonce, size = noise(12), 8000
    calls.init(nonce)
    calls.unchecked(INTERRUPTED, CONTEXT, DATA, size)
    calls.unchecked(TICKS, EXTRA)
    calls.unchecked(DUMP, EXTRA, 64)
    calls.unchecked(DUMP, DATA, size)
    passes, ticks, beat, data = struct.unpack(f"<2H64s{size}s", calls.run())
    keystream = oracles.openssl_chacha20(KEY, bytes(4) + nonce, bytes(size * passes))
    total = 0
    for at in range(0, len(keystream), size):
        total ^= int.from_bytes(keystream[at : at + size])
    assert passes > 0
    assert data == total.to_bytes(size)
    assert beat == bytes(ticks % 2 * b for b in oracles.chacha(bytes(32), bytes(12), 0, bytes(64)))


def test_the_header_the_library_and_the_page_name_the_same_functions():
    exported = {
        name
        for source in (SRC / "lib").glob("*.s")
        for name in re.findall(r"(?m)^_(\w+):", source.read_text())
    }
    assert set(re.findall(r"(\w+)\(\);", (SRC / "lib/chacha.h").read_text())) == exported
    assert set(re.findall(r'(?m)^\.B "\w+ (\w+)\(', (SRC / "man/chacha.3").read_text())) == exported
