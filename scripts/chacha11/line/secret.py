"""Recognize a file that holds a secret from its first bytes, as line11(1) does."""

import re

from chacha11.host import keys
from chacha11.line.frames import SEVEN_BITS

START = keys.FILE_LIMIT  # the bytes that are looked at

_IDENTITY = b"AGE-SECRET-KEY-"
_STATED = b"#publickey:age1pq1"  # in UTF-16, this comment all but fills those bytes
_BLANKS = bytes(range(ord(" ") + 1))  # with UTF-16's NULs
_COMMENT = re.compile(rb"#[^\r\n]*")


def holds_key(start: bytes, key: bytes) -> bool:
    """Whether it has this key, raw or in hex."""
    return key in start or key.hex().encode() in _without_blanks(start).lower().replace(b":", b"")


def holds_any(start: bytes) -> bool:
    """Whether it is a key file, or has an age identity. A seed is a key file of 32 raw bytes."""
    text = _without_blanks(start)
    return _IDENTITY in text or _STATED in text or _is_key(start) or _is_key(_uncommented(start))


def _without_blanks(text: bytes) -> bytes:
    return text.translate(SEVEN_BITS).translate(None, _BLANKS)


def _uncommented(text: bytes) -> bytes:
    """-k takes no comment after digits, but they are a key all the same."""
    return _COMMENT.sub(b"", text).ljust(keys.KEY_DIGITS)  # what is left is no raw key


def _is_key(content: bytes) -> bool:
    try:
        keys.parse(content)
    except ValueError:
        return False
    return True
