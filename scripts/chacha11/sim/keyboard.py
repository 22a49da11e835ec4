"""Terminal drivers' input rules, and the base class of scripted and interactive input."""

import re
from abc import ABC, abstractmethod
from typing import NamedTuple

INTERRUPT, QUIT, END_OF_FILE, KILL, RESUME = b"\x03", b"\x1c", b"\x04", b"\x15", b"\x11"
BACKSPACE, DELETE = b"\b", b"\x7f"

RAW_BURST = 64  # keys; in raw mode each takes two of the 256 places in V6's queue

_PASSPHRASE_PROMPT = re.compile(rb"(?m)^\r*passphrase[^\n]*: \Z")


class Driver(NamedTuple):
    """A system's terminal driver, as the launcher has set it up."""

    longest: int = 255  # characters in a line, without its newline
    erase: bytes = DELETE
    interrupt: bytes = INTERRUPT
    is_unix: bool = False  # it has a raw mode, and a backslash quotes the erase and kill keys
    # V6 and V7 edit a line only as it is read. Until then they keep every key, even one that has
    # been erased, and they empty the queue as the key with this number comes.
    overflow: int = 0
    quoted: bytes = b""  # characters that swallow a backslash before them

    def protected(self, keys: bytes, before: bytes = b"") -> bytes:
        """What to type for these characters, if the line so far is `before`."""
        text = before[-1:] + keys
        for character in self.quoted:
            text = text.replace(b"\\%c" % character, b"\\\\%c" % character)
        return text[len(before[-1:]) :]

    def line_error(self, line: bytes) -> str | None:
        """Why a line, with any key that ends it, would not get past the driver's editing."""
        if len(self.protected(line.rstrip(b"\r\n\x03\x04"))) > self.longest:
            return too_long(self.longest)
        if self.overflow and line.endswith(b"\\" + END_OF_FILE):
            return "ends in a backslash and ^D, which this system would take for a character"
        return None


class Status(NamedTuple):
    """Of a machine and its console, at one moment."""

    idle: bool
    reading: bool  # a program waits for a key
    unread: int = 0  # places that are taken in the driver's queues
    raw: bool = False  # the driver edits nothing

    @property
    def waiting(self) -> bool:
        """It has read all that was typed, and has nothing to do."""
        return self.idle and not self.unread


def too_long(longest: int) -> str:
    return f"is longer than the {longest:,} characters that the console takes"


def unsendable(keys: bytes) -> str | None:
    """Why no console would take these. The keys are not named: they may be a passphrase."""
    if not keys.isascii():
        return "has a character that is not ASCII, and the console has only 7 bits"
    if b"\0" in keys:
        return "has a NUL, which the console would drop"
    return None


class Keyboard(ABC):
    """A queue of keys. Each is sent so that it arrives unchanged, or is refused."""

    def __init__(self, driver: Driver) -> None:
        self.leaving = False  # ^E has reached the head of the queue
        self._driver = driver
        self._answer = b""  # the end of what has been printed since the last line was typed

    def hear(self, output: bytes) -> None:
        self._answer = (self._answer + output)[-256:]

    @property
    def at_passphrase(self) -> bool:
        """Whether a passphrase prompt is waiting. It reads raw keys, and does its own editing."""
        return bool(_PASSPHRASE_PROMPT.search(self._answer))

    @property
    def interrupt(self) -> bytes:
        """A raw reader needs ^C even where the driver has another key, which then flushes it."""
        if self.at_passphrase or self._driver.interrupt == INTERRUPT:
            return INTERRUPT
        return INTERRUPT + self._driver.interrupt

    @property
    @abstractmethod
    def pending(self) -> bool:
        """Whether `take` has anything left to do."""

    @property
    @abstractmethod
    def backlog(self) -> int:
        """How many keys are waiting."""

    @abstractmethod
    def feed(self, keys: bytes) -> None:
        """Queue keys from standard input. Empty means the end of the file."""

    @abstractmethod
    def take(self, status: Status | None) -> bytes:
        """What to type now. Without a status, only what is safe whatever the machine is doing."""
