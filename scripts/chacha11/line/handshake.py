"""Noise_NNpsk0_25519_ChaChaPoly_SHA256, by the noiseprotocol library, and the checks around it."""

import hashlib
import os
import warnings
from dataclasses import dataclass
from typing import Self

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from noise.connection import Keypair, NoiseConnection
from noise.exceptions import NoiseInvalidMessage

TAG_BYTES = 16

_PROTOCOL = b"Noise_NNpsk0_25519_ChaChaPoly_SHA256"
_KEY_BYTES, _CHECK_BYTES = 32, 3
_NOISE_BYTES = _KEY_BYTES + TAG_BYTES
_UNACCEPTABLE = InvalidTag, ValueError  # the latter for a point of low order


@dataclass(frozen=True, repr=False)
class NoiseParams:
    """What the two ends must agree on."""

    psk: bytes
    prologue: bytes = b"line11 1"

    @classmethod
    def from_key(cls, key: bytes) -> Self:
        return cls(HKDF(SHA256(), _KEY_BYTES, salt=None, info=b"line11 psk").derive(key))


class Handshake:
    """One end's handshake state. It is unusable after it has refused a message."""

    def __init__(self, params: NoiseParams, ephemeral: bytes, calling: bool) -> None:
        self._noise = noise = NoiseConnection.from_name(_PROTOCOL)
        (noise.set_as_initiator if calling else noise.set_as_responder)()
        noise.set_psks(params.psk)
        noise.set_prologue(params.prologue)
        noise.set_keypair_from_private_bytes(Keypair.EPHEMERAL, ephemeral)
        with warnings.catch_warnings():  # the library warns of any key that it did not make
            warnings.filterwarnings("ignore", "One of ephemeral keypairs")
            noise.start_handshake()

    def write(self, payload: bytes = b"") -> bytes:
        return bytes(self._noise.write_message(payload))

    def read(self, message: bytes) -> bytes | None:
        """The payload, or None if the message is refused."""
        try:
            return bytes(self._noise.read_message(message))
        except _UNACCEPTABLE:
            return None

    def transport(self) -> "Transport":
        return Transport(self._noise)


class Transport:
    """A call's two keys, each with its next nonce."""

    def __init__(self, noise: NoiseConnection) -> None:
        self._noise = noise
        self.handshake_hash = bytes(noise.get_handshake_hash())

    def seal(self, message: bytes) -> bytes:
        return bytes(self._noise.encrypt(message))

    def open(self, sealed: bytes) -> bytes | None:
        """None if it fails its tag, and then the nonce stays as it was."""
        try:
            return bytes(self._noise.decrypt(sealed))
        except NoiseInvalidMessage:
            return None


class Greeting:
    """The caller's side: one hello, against which any number of welcomes can be tried.

    A fixed `ephemeral` key is only for replaying a trace: it gives away forward secrecy.
    """

    def __init__(self, params: NoiseParams, ephemeral: bytes | None = None) -> None:
        self._params, self._ephemeral = params, ephemeral or os.urandom(_KEY_BYTES)
        self.hello = _checked(self._begin()[1])

    def _begin(self) -> tuple[Handshake, bytes]:
        handshake = Handshake(self._params, self._ephemeral, calling=True)
        return handshake, handshake.write()

    def accept(self, welcome: bytes) -> Transport | None:
        """The library cannot undo a bad message, so each welcome gets a new handshake state."""
        if not checksum_ok(welcome, self.hello):
            return None
        handshake, _ = self._begin()
        return None if handshake.read(welcome[:_NOISE_BYTES]) is None else handshake.transport()


def answer(
    params: NoiseParams, hello: bytes, ephemeral: bytes | None = None
) -> tuple[bytes, Transport] | None:
    """Answer a hello whose checksum is good. Return None if it was made under another key.

    `ephemeral` is as for `Greeting`.
    """
    handshake = Handshake(params, ephemeral or os.urandom(_KEY_BYTES), calling=False)
    if handshake.read(hello[:_NOISE_BYTES]) is None:
        return None
    try:
        return _checked(handshake.write(), hello), handshake.transport()
    except _UNACCEPTABLE:
        return None


def checksum_ok(body: bytes, hello: bytes = b"") -> bool:
    """Whether a hello passes its check; or a welcome, given the hello that it should answer."""
    return body == _checked(body[:_NOISE_BYTES], hello)


def check_of(hello: bytes) -> bytes:
    return hello[_NOISE_BYTES:]


def _checked(noise: bytes, hello: bytes = b"") -> bytes:
    return noise + hashlib.sha256(hello[:_NOISE_BYTES] + noise).digest()[:_CHECK_BYTES]
