"""Frames: a mark, base64 and a line feed."""

import base64
import re
from dataclasses import dataclass

HELLO, REQUEST = b"%", b":"
WELCOME, WRONG_KEY, REPLY, AGAIN = b"=", b"!", b",", b"?"
FROM_CALLER = HELLO + REQUEST
FROM_ANSWERER = WELCOME + WRONG_KEY + REPLY + AGAIN

SEVEN_BITS = bytes(range(128)) * 2

_MAX_DIGITS, _MIN_DIGITS = 252, 22
_IGNORED = bytes({*range(32), 127} - {*b"\r\n"})
_BOUNDARY = re.compile(b"([\r\n" + re.escape(FROM_CALLER + FROM_ANSWERER) + b"])")
_DIGITS = re.compile(rb"[A-Za-z0-9+/]*")


@dataclass(frozen=True)
class Frame:
    mark: bytes
    body: bytes | None  # None if the digits were damaged


def encode(mark: bytes, body: bytes = b"") -> bytes:
    return mark + base64.b64encode(body).rstrip(b"=") + b"\n"


class Reader:
    """Picks the frames that have one side's marks out of all that arrives."""

    def __init__(self, marks: bytes) -> None:
        self._marks = marks
        self._mark = b""  # of the unfinished frame, if there is one
        self._digits = b""
        self.growth = 0  # how many characters have gone into frames

    def feed(self, data: bytes) -> list[Frame]:
        """The frames that `data` completes."""
        frames = []
        first, *rest = _BOUNDARY.split(data.translate(SEVEN_BITS).translate(None, _IGNORED))
        self._grow(first)
        for boundary, text in zip(rest[::2], rest[1::2], strict=True):
            if boundary in b"\r\n" and self._mark and not self._is_noise():
                frames.append(Frame(self._mark, _decode(self._digits)))
            self._mark, self._digits = boundary if boundary in self._marks else b"", b""
            self._grow(text)
        return frames

    def _grow(self, text: bytes) -> None:
        if self._mark:
            text = text[: _MAX_DIGITS + 1 - len(self._digits)]
            self._digits += text
            self.growth += len(text)

    def _is_noise(self) -> bool:
        return len(self._digits) < _MIN_DIGITS and self._mark not in (WRONG_KEY, AGAIN)


def _decode(digits: bytes) -> bytes | None:
    if len(digits) > _MAX_DIGITS or len(digits) % 4 == 1 or not _DIGITS.fullmatch(digits):
        return None
    return base64.b64decode(digits + b"=" * (-len(digits) % 4))
