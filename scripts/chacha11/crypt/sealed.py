"""The sealed file, version 1: a magic line and a libsodium secret stream. See chacha(5)."""

import re
from collections.abc import Iterable, Iterator

from nacl import bindings as sodium
from nacl.exceptions import CryptoError

from chacha11.chunks import Chunks
from chacha11.crypt import armor
from chacha11.errors import RefusedError

MAGIC = b"chacha1\n"
MESSAGE_BYTES = 4096

_ANY_MAGIC = re.compile(rb"chacha[^\n]\n")
_HEADER_BYTES = sodium.crypto_secretstream_xchacha20poly1305_HEADERBYTES
_OVERHEAD = sodium.crypto_secretstream_xchacha20poly1305_ABYTES
_MESSAGE = sodium.crypto_secretstream_xchacha20poly1305_TAG_MESSAGE
_FINAL = sodium.crypto_secretstream_xchacha20poly1305_TAG_FINAL


def looks_sealed(data: Chunks) -> bool:
    return data.peek(len(armor.BEGIN)).startswith((MAGIC, armor.BEGIN))


def seal(key: bytes, chunks: Iterable[bytes]) -> Iterator[bytes]:
    data = Chunks(chunks)
    state = sodium.crypto_secretstream_xchacha20poly1305_state()
    yield MAGIC + sodium.crypto_secretstream_xchacha20poly1305_init_push(state, key)
    tag = _MESSAGE
    while tag != _FINAL:
        text = data.read(MESSAGE_BYTES)
        tag = _tag_for(text)
        yield sodium.crypto_secretstream_xchacha20poly1305_push(state, text, tag=tag)


def unseal(key: bytes, chunks: Iterable[bytes], typed: bool = False) -> Iterator[bytes]:
    """The plaintext of a binary or armored file, each message only once it is verified."""
    data = Chunks(chunks)
    if not _ANY_MAGIC.match(data.peek(len(MAGIC))):
        data = Chunks(armor.decode(data, typed))
    magic = data.read(len(MAGIC))
    if not _ANY_MAGIC.match(magic):
        raise RefusedError("not a sealed file")
    if magic != MAGIC:
        raise RefusedError("sealed in a newer format; upgrade chacha11")
    header = data.read(_HEADER_BYTES)
    if len(header) < _HEADER_BYTES:
        raise _refusal("cut short", header)
    state = sodium.crypto_secretstream_xchacha20poly1305_state()
    sodium.crypto_secretstream_xchacha20poly1305_init_pull(state, header, key)
    first, tag = True, _MESSAGE
    while tag != _FINAL:
        message = data.read(MESSAGE_BYTES + _OVERHEAD)
        if len(message) < _OVERHEAD:
            raise _refusal("cut short", message)
        try:
            text, tag = sodium.crypto_secretstream_xchacha20poly1305_pull(state, message)
        except CryptoError:
            raise _refusal(_likely_cause(message, first), message) from None
        if tag != _tag_for(text):
            raise RefusedError("damaged: a message has the wrong tag for its length")
        yield text
        first = False


def _tag_for(text: bytes) -> int:
    return _MESSAGE if len(text) == MESSAGE_BYTES else _FINAL


def _likely_cause(message: bytes, first: bool) -> str:
    if first:
        return "wrong key or damaged"
    return "damaged" if len(message) == MESSAGE_BYTES + _OVERHEAD else "damaged or cut short"


def _refusal(cause: str, last_read: bytes) -> RefusedError:
    if last_read.endswith(bytes(4)):
        cause += "; it ends in zeros, perhaps tape padding: send it in tar or as armor"
    return RefusedError(cause)
