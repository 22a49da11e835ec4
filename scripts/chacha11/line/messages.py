"""The types of requests and replies, and their sizes."""

import struct
from collections.abc import Generator

from chacha11.line.failures import NOT_UNDERSTOOD, JobError

EMPTY = b""
PUT, GET, RUN, TALK, BYE = b"P", b"G", b"X", b"T", b"B"
DATA, WARNING, END, FILE, STATUS = b"D", b"W", b"E", b"F", b"S"
PUT_EXECUTABLE, GET_ANY, EXECUTABLE = b"p", b"g", b"f"  # an older end knows only the capitals
ENTER, LIST, LEAVE = b"M", b"L", b"U"
NO, ABORT = b"N", b"A"

MAX_BYTES = 172  # after the letter
SIZE = struct.Struct("<I")

# An answerer's job yields a reply, is sent the next request, and returns the last reply.
Job = Generator[bytes, bytes, bytes]

_MIN_BYTES, _GROWTH = 21, 8


def expect(message: bytes, wanted: bytes) -> None:
    if message != wanted:
        raise JobError(NOT_UNDERSTOOD)


def content(message: bytes, letter: bytes, size: int | None = None) -> bytes:
    """What follows the letter that a message must have: so many bytes, or else at least one."""
    expect(message[:1], letter)
    if len(message) == 1 or size not in (None, len(message) - 1):
        raise JobError(NOT_UNDERSTOOD)
    return message[1:]


class PayloadSize:
    """How many bytes to put in the next DATA. A short frame is likelier to cross a bad line."""

    def __init__(self) -> None:
        self.size = MAX_BYTES

    def adapt(self, message: bytes, repeated: bool) -> None:
        """After a message is delivered: halve the size if it was resent, or else grow it."""
        if message[:1] in (DATA, WARNING):
            size = self.size // 2 if repeated else self.size + _GROWTH
            self.size = min(max(size, _MIN_BYTES), MAX_BYTES)
