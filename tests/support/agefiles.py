"""Debian's age, a writer of age files lawful and not, and what every test of age11(1) asks."""

import base64
import functools
import hmac
import subprocess
import tempfile
from typing import NamedTuple

from nacl import bindings as sodium

from support import sealing
from support.optional import program as path_of
from support.sealing import SEED, SEED_NAME, noise


class Person(NamedTuple):
    """Keys from age-keygen."""

    identity: str
    recipient: str

    @property
    def file(self):
        return f"# public key: {self.recipient}\n{self.identity}\n".encode()


KEN = Person(
    "AGE-SECRET-KEY-1L9PJXYMZVT7T22QTLWYFHQKW79C2C3PKRDUF2QFFFL2VYU7L5AFQ0PUGLA",
    "age1ku4fxjc5l3wqna8sn446ujwuxt459nhnfz0x92jz7zhr6wj4r9asw9x40n",
)
DMR = Person(
    "AGE-SECRET-KEY-14M3D09HZRLHZT233TCR465ENPLLSHJRMTSELRNPZDULKTAZ69KZQFMX65N",
    "age1hxu6wd6uzvavh07gzh0d2kx78nl655aravejyhfq4ea2ezqdppzsyyf96a",
)
BWK = Person(
    "AGE-SECRET-KEY-12J9DG7YWHS3RRRDESVGDAUANAD03LZUSQUQR8GVYVK6R0EK94UHS7ZCX57",
    "age1qt3radew83kfymx3w4vz350s88dv7yrdmj04rm34uj7xwr7fvfgqrrr4ny",
)

VERSION = b"age-encryption.org/v1\n"
BEGIN = b"-----BEGIN AGE ENCRYPTED FILE-----"
END = b"-----END AGE ENCRYPTED FILE-----"
DIGITS = "qpzry9x8gf2tvdw0s3jn54khce6mua7l"  # Bech32's
CHUNK = 65536
FILE_KEY = noise(16)
NONCE = noise(16, "nonce")
ORDER_8 = bytes.fromhex("e0eb7a7c3b41b8ae1656e3faf19fc46ada098deb9c32b1fd866205165f49b800")
PLAIN = b"The machine room is open until ten.\n"
HOME = {"key": KEN.file, SEED_NAME: SEED}


def age(*arguments, stdin=b"", program="age"):
    argv = [path_of(program), *arguments]
    done = subprocess.run(argv, input=stdin, capture_output=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


def age_decrypt(encrypted, identities=KEN.file, program="age"):
    with tempfile.NamedTemporaryFile() as file:
        file.write(identities)
        file.flush()
        return age("-d", "-i", file.name, stdin=encrypted, program=program)


def age11(machine, arguments, stdin=b"", files=None, **how):
    """Run age11(1) in a directory that holds `files`, a seed, and KEN's identity as `key`."""
    return machine.run(["age11", *arguments.split()], stdin, HOME | (files or {}), **how)


complains = functools.partial(sealing.complains, program="age11")
refuses = functools.partial(sealing.refuses, program="age11")


def key_bytes(text):
    """The 32 bytes in a key that is known to be right."""
    digits = [DIGITS.index(each) for each in text.lower()[-58:-6]]
    return (functools.reduce(lambda high, low: high << 5 | low, digits) >> 4).to_bytes(32, "big")


def b64(data):
    return base64.b64encode(data).rstrip(b"=")


def spare_bit(text):
    """Set a bit that canonical base64 leaves clear."""
    return text[:-1] + bytes([text[-1] + 1])


def hkdf(secret, salt, info):
    return hmac.digest(hmac.digest(salt, secret, "sha256"), info + b"\1", "sha256")


def aead(key, nonce, plain):
    return sodium.crypto_aead_chacha20poly1305_ietf_encrypt(plain, None, nonce, key)


def stanza(arguments, body=b""):
    text = b64(body)
    lines = [text[at : at + 64] for at in range(0, len(text) + 1, 64)]
    return b"\n".join([b"-> " + arguments, *lines, b""])


def x25519(person=KEN, file_key=FILE_KEY, share=None):
    """A stanza. A `share` that is given must be of low order, so that the secret is zero."""
    public, ephemeral = key_bytes(person.recipient), noise(32, person.recipient)
    secret = bytes(32) if share else sodium.crypto_scalarmult(ephemeral, public)
    share = share or sodium.crypto_scalarmult_base(ephemeral)
    key = hkdf(secret, share + public, b"age-encryption.org/v1/X25519")
    return stanza(b"X25519 " + b64(share), aead(key, bytes(12), file_key))


def header(*stanzas):
    """With the right MAC, whatever the stanzas are."""
    text = VERSION + b"".join(stanzas) + b"---"
    return text + b" " + b64(hmac.digest(hkdf(FILE_KEY, b"", b"header"), text, "sha256")) + b"\n"


def chunk(plain, number=0, last=True):
    return aead(
        hkdf(FILE_KEY, NONCE, b"payload"), number.to_bytes(11, "big") + bytes([last]), plain
    )


def encrypted(*stanzas):
    """PLAIN, under these stanzas."""
    return header(*stanzas) + NONCE + chunk(PLAIN)


def armor(binary, columns=64):
    text = base64.b64encode(binary)
    lines = [text[at : at + columns] for at in range(0, len(text), columns)]
    return b"\n".join([BEGIN, *lines, END, b""])
