"""age's post-quantum keys and stanzas, by OpenSSL's ML-KEM and cryptography's HPKE."""

import base64
import functools
import hashlib
import re
from typing import NamedTuple

from cryptography.hazmat.primitives import hpke
from cryptography.hazmat.primitives.asymmetric.mlkem import MLKEM768PrivateKey
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey

from support.agefiles import DIGITS, FILE_KEY, b64, stanza
from support.sealing import noise

TYPE = b"mlkem768x25519"
INFO = b"age-encryption.org/" + TYPE
SUITE = hpke.Suite(hpke.KEM.MLKEM768_X25519, hpke.KDF.HKDF_SHA256, hpke.AEAD.CHACHA20_POLY1305)
SHARE = 1120
GENERATOR = 0x3B6A57B2, 0x26508E6D, 0x1EA119FA, 0x3D4233DD, 0x2A1462B3  # BIP 173's


def bech32(prefix, data):
    def step(total, value):
        rows = (row for bit, row in enumerate(GENERATOR, 25) if total >> bit & 1)
        return functools.reduce(int.__xor__, rows, total % 2**25 << 5 | value)

    def fives(number, bits):
        return [number >> at & 31 for at in range(bits - 5, -1, -5)]

    spare = -8 * len(data) % 5
    values = fives(int.from_bytes(data) << spare, 8 * len(data) + spare)
    lead = [*(ord(c) >> 5 for c in prefix), 0, *(ord(c) & 31 for c in prefix)]
    values += fives(functools.reduce(step, [*lead, *values, *bytes(6)], 1) ^ 1, 30)
    return f"{prefix}1{''.join(DIGITS[value] for value in values)}".encode()


class Hybrid(NamedTuple):
    seed: bytes

    @property
    def halves(self):
        seeds = hashlib.shake_256(self.seed).digest(96)
        return (
            MLKEM768PrivateKey.from_seed_bytes(seeds[:64]),
            X25519PrivateKey.from_private_bytes(seeds[64:]),
        )

    @property
    def public(self):
        return b"".join(half.public_key().public_bytes_raw() for half in self.halves)

    @property
    def identity(self):
        return bech32("age-secret-key-pq-", self.seed).upper()

    @property
    def recipient(self):
        return bech32("age1pq", self.public)

    @property
    def pub(self):
        return self.recipient + b"\n"

    @property
    def file(self):
        return b"# public key: " + self.pub + self.identity + b"\n"

    def sealed(self, file_key=FILE_KEY):
        """A share, and a body."""
        public = hpke.MLKEM768X25519PrivateKey(*self.halves).public_key()
        both = SUITE.encrypt(file_key, public, INFO)
        return both[:SHARE], both[SHARE:]

    def stanza(self):
        return hybrid(*self.sealed())

    def file_key(self, share, body):
        return SUITE.decrypt(share + body, hpke.MLKEM768X25519PrivateKey(*self.halves), INFO)


ADA, EVE = Hybrid(noise(32, "ada")), Hybrid(noise(32, "eve"))


def hybrid(share, body):
    return stanza(TYPE + b" " + b64(share), body)


def stanzas(binary):
    """The share and the body of each."""
    found = re.findall(rb"(?m)^-> %b (.*)\n(.*)" % TYPE, binary)
    return [tuple(base64.b64decode(text + b"==") for text in each) for each in found]
