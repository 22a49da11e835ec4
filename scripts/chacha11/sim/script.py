"""Scripted input: send a line at a time, and stop at one that would not arrive unchanged."""

import codecs
import re
from collections import deque

from chacha11.errors import RefusedError
from chacha11.sim.keyboard import (
    END_OF_FILE,
    INTERRUPT,
    RAW_BURST,
    Driver,
    Keyboard,
    Status,
    too_long,
    unsendable,
)
from chacha11.sim.simh import STOP_KEY

_LONGEST_RAW = 4096  # characters in a line that the driver does not have to hold
_LINE = re.compile(rb"[^\n\x03\x04\x05]*[\n\x03\x04\x05]")
# Some driver acts on each of these, and the program would never get it.
_EDITING = re.compile(rb"[\b\x0f\x11\x12\x13\x15\x16\x17\x1c\x7f]")


class Script(Keyboard):
    """`machine` names one of several. They run side by side, so a line is checked as it comes."""

    def __init__(self, driver: Driver, machine: str = "") -> None:
        super().__init__(driver)
        self._machine = machine
        self._lines: deque[tuple[int, bytes]] = deque()  # with their numbers
        self._size = 0  # of those together
        self._number = 1  # of the next
        self._partial = b""  # its start
        self._started = False
        self._rest = b""  # of a line that a raw reader is getting

    @property
    def pending(self) -> bool:
        return bool(self._lines or self._rest)

    @property
    def backlog(self) -> int:
        return self._size

    def feed(self, keys: bytes) -> None:
        text, end = self._partial + (keys or b"\n" * bool(self._partial)), 0
        while line := _LINE.match(text, end):
            self._add(line[0])
            end = line.end()
        self._partial = text[end:]
        if len(self._partial) > _LONGEST_RAW + 1:  # it is sure to be refused, and may never end
            self._add(self._partial)
            self._partial = b""

    def take(self, status: Status | None) -> bytes:
        if not (self.pending and status and status.waiting):
            return b""
        if not self._rest:
            number, line = self._lines[0]
            if not (status.reading or line in (INTERRUPT, STOP_KEY)):
                return b""
            raw = status.raw or self.at_passphrase
            self._check(number, line, raw=raw)
            self._lines.popleft()
            self._size -= len(line)
            if line.endswith(STOP_KEY):
                self.leaving = True
                return b""
            keys = line.replace(b"\n", b"\r").replace(INTERRUPT, self.interrupt)
            self._answer = b""
            if not raw:
                return self._driver.protected(keys)
            self._rest = keys
        keys, self._rest = self._rest[:RAW_BURST], self._rest[RAW_BURST:]
        return keys

    def _add(self, line: bytes) -> None:
        if not self._started:
            line, self._started = line.removeprefix(codecs.BOM_UTF8), True
        line = line.replace(b"\r\n", b"\n")
        if self._machine:
            self._check(self._number, line, raw=False)
        self._lines.append((self._number, line))
        self._size += len(line)
        self._number += line.endswith(b"\n")

    def _check(self, number: int, line: bytes, *, raw: bool) -> None:
        if cause := self._line_error(number, line, raw=raw):
            whose = f" for {self._machine}" if self._machine else ""
            raise RefusedError(f"line {number}{whose} {cause}; the script was stopped before it")

    def _line_error(self, number: int, line: bytes, *, raw: bool) -> str | None:
        if number == 1 and line.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            return "is in UTF-16, and the console takes only ASCII"
        if cause := unsendable(line):
            return cause
        if b"\r" in line:
            return "has a carriage return inside it, which the console would take for a newline"
        if raw:
            text = line.rstrip(b"\n" + INTERRUPT + END_OF_FILE)
            return too_long(_LONGEST_RAW) if len(text) > _LONGEST_RAW else None
        if key := _EDITING.search(line):
            return f"has a ^{key[0][0] ^ 0o100:c}, which the console would act on and not pass"
        return self._driver.line_error(line)
