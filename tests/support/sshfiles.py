"""OpenSSH's ssh-keygen, and a writer of its keys and signatures, lawful and not."""

import base64
import functools
import hashlib
import os
import struct
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

from nacl import bindings as sodium

from chacha11.systems.pack import dialogue
from support import sealing
from support.optional import require
from support.sealing import noise

ED25519 = b"ssh-ed25519"
PRIVATE, SIGNATURE = b"OPENSSH PRIVATE KEY", b"SSH SIGNATURE"
PUTTY = b"PuTTY-User-Key-File-3: ssh-ed25519\r\nEncryption: none\r\nComment: eddsa-key\r\n"
BOM = "\ufeff"


def ssh_keygen(*arguments, stdin=b"", files=None, status=0):
    """Its output, and the files of its directory afterwards."""
    require("ssh-keygen")
    with tempfile.TemporaryDirectory() as name:
        for file, data in (files or {}).items():
            Path(name, file).touch(0o600)
            Path(name, file).write_bytes(data)
        done = subprocess.run(
            ["ssh-keygen", *arguments],
            input=stdin,
            cwd=name,
            env={"PATH": os.environ["PATH"], "LC_ALL": "C"},
            capture_output=True,
            check=False,
        )
        assert status is None or done.returncode == status, done.stderr
        left = {path.name: path.read_bytes() for path in Path(name).iterdir()}
        return (done.stdout if done.returncode == 0 else None), left


@functools.cache
def made(*options):
    """A new private key and its public one."""
    files = ssh_keygen("-q", "-N", "", "-C", "ken@research", "-f", "id", *options)[1]
    return files["id"], files["id.pub"]


def string(data):
    return struct.pack(">I", len(data)) + data


def strings(*fields):
    return b"".join(map(string, fields))


def armor(label, blob, columns=70):
    text = base64.b64encode(blob)
    lines = [text[at : at + columns] for at in range(0, len(text), columns)]
    return b"\n".join([b"-----BEGIN %s-----" % label, *lines, b"-----END %s-----\n" % label])


def unarmor(text):
    return base64.b64decode(b"".join(text.splitlines()[1:-1]))


class Key(NamedTuple):
    seed: bytes
    comment: bytes = b""

    @property
    def public(self):
        return sodium.crypto_sign_seed_keypair(self.seed)[0]

    @property
    def blob(self):
        return strings(ED25519, self.public)

    @property
    def bare(self):
        return ED25519 + b" " + base64.b64encode(self.blob)

    @property
    def pub(self):
        return self.bare + b" " + self.comment + b"\n"

    @property
    def fingerprint(self):
        digest = hashlib.sha256(self.blob).digest()
        return "SHA256:" + base64.b64encode(digest).decode().rstrip("=")

    def private_blob(self, check=b"abcd", block=8):
        inner = 2 * check + self.blob + strings(self.seed + self.public, self.comment)
        inner += bytes(range(1, 1 + -len(inner) % block))
        head = b"openssh-key-v1\0" + strings(b"none", b"none", b"") + struct.pack(">I", 1)
        return head + strings(self.blob, inner)

    @property
    def private(self):
        return armor(PRIVATE, self.private_blob())

    def signature_blob(self, message, namespace=b"file", hash=b"sha512", reserved=b""):
        digest = hashlib.new(hash.decode(), message).digest()
        signed = b"SSHSIG" + strings(namespace, b"", hash, digest)
        value = sodium.crypto_sign(signed, self.seed + self.public)[:64]
        fields = self.blob, namespace, reserved, hash, strings(ED25519, value)
        return b"SSHSIG" + struct.pack(">I", 1) + strings(*fields)

    def sign(self, message, **how):
        return armor(SIGNATURE, self.signature_blob(message, **how))


KEN = Key(noise(32, "ken"), b"ken@research")
DMR = Key(noise(32, "dmr"), b"Dennis M. Ritchie")


def lengths_at_their_edges(blob, offsets):
    """The blob, with one of the 32-bit numbers at these offsets changed."""
    for at in offsets:
        (right,) = struct.unpack_from(">I", blob, at)
        rest = len(blob) - at - 4
        near = 0, right - 1, right + 1, rest, rest + 1, 0x7FFF, 0x8000, 0xFFFC, 0xFFFF
        far = right + 0x100, right + 0x10000, right + 0x1000000, right + 2**31, 2**32 - 1
        for wrong in sorted({*near, *far} - {right, -1}):
            yield blob[:at] + struct.pack(">I", wrong) + blob[at + 4 :]


def as_saved(text):
    """The text as other systems, editors and pastes leave it."""
    words = text.decode()
    return {
        "crlf": text.replace(b"\n", b"\r\n"),
        "bom": (BOM + words).encode(),
        "notepad": (BOM + words.replace("\n", "\r\n")).encode(),
        "utf-16": (BOM + words.replace("\n", "\r\n")).encode("utf-16-le"),
        "utf-16 high first": (BOM + words).encode("utf-16-be"),
        "trailing blanks": text.replace(b"\n", b" \t \n"),
        "indented": b"  " + text.replace(b"\n", b"\n  "),
        "no last newline": text.rstrip(),
        "dos end": text + b"\x1a",
    }


def sig11(machine, arguments, stdin=b"", files=None, **how):
    """Run sig11(1) in a directory that holds `files`, and KEN's key as `id` and `id.pub`."""
    words = arguments.split() if isinstance(arguments, str) else arguments
    return machine.run(["sig11", *words], stdin, HOME | (files or {}), **how)


def each_as_file(machine, arguments, texts, files=None):
    """On a pack, in one boot: the status and all that is printed, for each text as the file {}."""
    named = {f"t{number}": text for number, text in enumerate(texts)}
    assert named
    with machine.boot(["sig11"], files=HOME | (files or {}) | named) as job:
        for name in named:
            dialogue.enter(job.console, f"{machine.build}/sig11 {arguments.format(name)}")
            status, said = dialogue.wait(job.console)
            assert said.count("\n") == 1, said
            yield status, said.removeprefix(f"sig11: {name}: ")


def good(key, signer, namespace="file"):
    """What ssh-keygen says of a signature."""
    return (
        f'Good "{namespace}" signature for {signer} with ED25519 key {key.fingerprint}\n'.encode()
    )


HOME = {"id": KEN.private, "id.pub": KEN.pub}
NOTE = b"Bring the tapes.\n"
refuses = functools.partial(sealing.refuses, program="sig11")
