"""The sealed file: a magic line, any salt and count, and a secret stream. See chacha(5)."""

import os
import re
import struct
from collections.abc import Callable, Iterable, Iterator

from nacl import bindings as sodium
from nacl.exceptions import CryptoError

from chacha11.crypt import armor
from chacha11.errors import RefusedError
from chacha11.host.chunks import Chunks

MAGIC = b"chacha1\n"
PASSPHRASE_MAGIC = b"chachap\n"
MESSAGE_BYTES = 4096

Stretcher = Callable[[bytes, int], bytes]  # gives a passphrase's key, for a salt and a count
KeysToTry = Callable[[bytes, int], Iterable[bytes]]  # likewise, for each way to read what was typed

_ANY_MAGIC = re.compile(rb"chacha[^\n]\n")
_SALT_BYTES = 16
_SALT_AND_COUNT = struct.Struct(f"<{_SALT_BYTES}sI")
_HEADER_BYTES = sodium.crypto_secretstream_xchacha20poly1305_HEADERBYTES
_OVERHEAD = sodium.crypto_secretstream_xchacha20poly1305_ABYTES
_MESSAGE = sodium.crypto_secretstream_xchacha20poly1305_TAG_MESSAGE
_FINAL = sodium.crypto_secretstream_xchacha20poly1305_TAG_FINAL


def looks_sealed(data: Chunks) -> bool:
    start = data.peek(len(armor.BEGIN))
    return start == armor.BEGIN or bool(_ANY_MAGIC.match(start))


def new_passphrase_key(stretch: Stretcher, count: int) -> tuple[bytes, bytes]:
    """The `key` and the `start` with which to seal one file."""
    salt = os.urandom(_SALT_BYTES)
    return stretch(salt, count), PASSPHRASE_MAGIC + _SALT_AND_COUNT.pack(salt, count)


def seal(key: bytes, chunks: Iterable[bytes], start: bytes = MAGIC) -> Iterator[bytes]:
    data = Chunks(chunks)
    state = sodium.crypto_secretstream_xchacha20poly1305_state()
    yield start + sodium.crypto_secretstream_xchacha20poly1305_init_push(state, key)
    tag = _MESSAGE
    while tag != _FINAL:
        text = data.read(MESSAGE_BYTES)
        tag = _tag_for(text)
        yield sodium.crypto_secretstream_xchacha20poly1305_push(state, text, tag=tag)


def unseal(key: bytes | KeysToTry, chunks: Iterable[bytes], typed: bool = False) -> Iterator[bytes]:
    """The plaintext of a binary or armored file, each message only once it is verified."""
    data = Chunks(chunks)
    if not _ANY_MAGIC.match(data.peek(len(MAGIC))):
        data = Chunks(armor.decode(data, typed))
    _read_magic(data, PASSPHRASE_MAGIC if callable(key) else MAGIC)
    wrong = f"wrong {'passphrase' if callable(key) else 'key'} or damaged"
    keys: Iterable[bytes]
    if callable(key):
        keys = key(*_SALT_AND_COUNT.unpack(_read_whole(data, _SALT_AND_COUNT.size)))
    else:
        keys = [key]
    header, message = _read_whole(data, _HEADER_BYTES), _read_message(data)
    for each in keys:
        state = sodium.crypto_secretstream_xchacha20poly1305_state()
        sodium.crypto_secretstream_xchacha20poly1305_init_pull(state, header, each)
        if (text := _pull(state, message)) is not None:
            break
    else:
        raise _refusal(wrong, message)
    yield text
    while _tag_for(text) != _FINAL:
        message = _read_message(data)
        if (text := _pull(state, message)) is None:
            raise _refusal(_likely_cause(message), message)
        yield text


def _read_message(data: Chunks) -> bytes:
    if len(message := data.read(MESSAGE_BYTES + _OVERHEAD)) < _OVERHEAD:
        raise _refusal("cut short", message)
    return message


def _pull(
    state: sodium.crypto_secretstream_xchacha20poly1305_state, message: bytes
) -> bytes | None:
    """A message's text, if it is genuine."""
    try:
        text, tag = sodium.crypto_secretstream_xchacha20poly1305_pull(state, message)
    except CryptoError:
        return None
    if tag != _tag_for(text):
        raise RefusedError("damaged: a message has the wrong tag for its length")
    return text


def _read_magic(data: Chunks, wanted: bytes) -> None:
    magic = data.read(len(MAGIC))
    if magic == wanted:
        return
    if magic == MAGIC:
        raise RefusedError("sealed under a key, not a passphrase; use -k")
    if magic == PASSPHRASE_MAGIC:
        raise RefusedError("sealed under a passphrase; use -p")
    if _ANY_MAGIC.match(magic):
        raise RefusedError("sealed in a newer format; upgrade chacha11")
    raise RefusedError("not a sealed file")


def _read_whole(data: Chunks, size: int) -> bytes:
    if len(part := data.read(size)) < size:
        raise _refusal("cut short", part)
    return part


def _tag_for(text: bytes) -> int:
    return _MESSAGE if len(text) == MESSAGE_BYTES else _FINAL


def _likely_cause(message: bytes) -> str:
    return "damaged" if len(message) == MESSAGE_BYTES + _OVERHEAD else "damaged or cut short"


def _refusal(cause: str, last_read: bytes) -> RefusedError:
    if last_read.endswith(bytes(4)):
        cause += "; it ends in zeros, perhaps tape padding: send it in tar or as armor"
    return RefusedError(cause)
