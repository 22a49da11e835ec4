"""Interactive input: send each key at once, unless the console would lose or change it.

Polling the machine stops the simulator, which upsets its clock and keeps the host awake for a
while. So this follows the line that is being typed, and asks for a status only where it matters.
"""

import re
import time
from collections.abc import Callable

from chacha11.sim.keyboard import (
    BACKSPACE,
    DELETE,
    END_OF_FILE,
    INTERRUPT,
    KILL,
    QUIT,
    RAW_BURST,
    Driver,
    Keyboard,
    Status,
    unsendable,
)
from chacha11.sim.simh import STOP_KEY

_FLOW_KEYS = b"\x11\x13"
_SIGNAL_KEYS = INTERRUPT, QUIT
_LINE_ENDS = b"\r", b"\n", END_OF_FILE
_LINE = re.compile(rb"[^\r\n\x03\x04\x1c]*")
_STROKE = re.compile(rb"[^\r\n\x03\x04\x1c\b\x15\x7f]*[\r\n\x04]|[^\x03\x1c\b\x15\x7f]+|(?s:.)")
_PROMPT = re.compile(rb"\n[^\n]* \Z")
_PAD = b"\x01"  # has no meaning, and its echo is not shown
_PASTE_GAP = 0.3  # seconds without a key, after which a paste is over


class Typist(Keyboard):
    """`warn` tells the person of a line that is refused; `show` adds to the machine's output."""

    def __init__(
        self, driver: Driver, warn: Callable[[str], None], show: Callable[[bytes], None]
    ) -> None:
        super().__init__(driver)
        self._warn, self._show = warn, show
        self._keys = b""
        self._urgent = b""  # these go before them
        self._last_key, self._last_time = b"", 0.0
        self._line = b""  # so far, as it has been edited
        self._used = 0  # places that it takes in the driver's queue
        self._new_line = True  # the last has yet to be read, for all that we know
        self._pasted = False  # and this one came with it
        self._flooding = False  # a raw reader has been given only the start of a burst
        self._refusal: str | None = None  # that has yet to be told
        self._skipping = False  # the rest of a refused line
        self._must_erase = False  # the start of that line has yet to be erased

    @property
    def pending(self) -> bool:
        return bool(self._keys or self._urgent or self._refusal or self._must_erase)

    @property
    def backlog(self) -> int:
        return len(self._keys)

    @property
    def _in_paste(self) -> bool:
        return time.monotonic() < self._last_time + _PASTE_GAP

    def feed(self, keys: bytes) -> None:
        if not keys or STOP_KEY in keys:
            self.leaving = True
            return
        last = self._last_key if self._in_paste else b""
        self._last_key, self._last_time = keys[-1:], time.monotonic()
        keys = (last + keys).replace(b"\r\n", b"\r")[len(last) :]
        if not keys.strip(_FLOW_KEYS):
            self._urgent += keys
        elif keys[:1] in _SIGNAL_KEYS or (INTERRUPT in keys and not self._refusal):
            self._report_refusal()
            self._keys, self._skipping = keys, False
            self._new_line = self._pasted = False
        elif self._refusal:  # the rest of a paste
            self._skipping = not keys.endswith(_LINE_ENDS)
        elif self._skipping:
            rest = keys[_length(keys) :]
            self._keys, self._skipping = rest[1:], not rest
        else:
            self._keys += keys

    def take(self, status: Status | None) -> bytes:
        if self._urgent:
            keys, self._urgent = self._urgent, b""
            return keys
        if not self._in_paste:
            self._report_refusal()
        if self._keys[:1] in _SIGNAL_KEYS:
            key, self._keys = self._keys[:1], self._keys[1:]
            key = self.interrupt if key == INTERRUPT else key
            self._end_line()
            return key
        if self._must_erase:
            return self._erase_line(status)
        if not self._keys or (self._new_line and not self._may_begin(status)):
            return b""
        self._new_line = False
        if cause := unsendable(self._keys[: _length(self._keys)]):
            return self._refuse(cause, status)
        stroke = _STROKE.match(self._keys)
        assert stroke
        if self.at_passphrase or (status and status.raw):
            return self._raw(stroke[0], status)
        if self._flooding and not status:
            return b""
        self._flooding = False
        if stroke[0] in (BACKSPACE, DELETE, KILL):
            return self._edit(stroke[0], status)
        return self._text(stroke[0], status)

    def _may_begin(self, status: Status | None) -> bool:
        """Unix holds little that is typed ahead, and drops that when a program changes its mode."""
        if not self._pasted and (not self._driver.is_unix or _PROMPT.search(self._answer)):
            return True
        if not status:
            return False
        if status.reading:
            return status.idle or not status.unread
        return status.raw and not (status.unread or self._pasted)

    def _raw(self, keys: bytes, status: Status | None) -> bytes:
        """The driver holds no line, but the reader must keep up."""
        if status and not status.unread:
            self._used = 0
        room = max(RAW_BURST - self._used, 0)
        keys, self._flooding = keys[:room], len(keys) > room
        self._line = self._line[-1:] + keys  # only so that a refusal takes it back
        return self._typed(keys, keys)

    def _text(self, keys: bytes, status: Status | None) -> bytes:
        driver = self._driver
        if status and driver.is_unix and not driver.overflow and status.idle:
            # Its other editing keys, or a raw reader, may have made the line shorter.
            self._line = self._line[max(len(self._line) - status.unread, 0) :]
            self._used = len(self._line)
        typed, text = driver.protected(keys, self._line), keys.rstrip(b"\r\n\x04")
        cause = driver.line_error(self._line + keys)
        fits = self._used + len(typed.rstrip(b"\r\n\x04")) <= driver.longest
        if driver.is_unix and not status and (cause or typed != keys or not fits):
            return b""
        if cause:
            return self._refuse(cause, status)
        if driver.overflow and not fits:
            return self._retype(self._line, status)
        self._line += text
        return self._typed(keys, typed)

    def _edit(self, key: bytes, status: Status | None) -> bytes:
        """Either erase key erases, and a backslash quotes neither those nor the kill key."""
        driver = self._driver
        quoted = driver.is_unix and self._line.endswith(b"\\")
        full = driver.overflow and self._used >= driver.longest
        if driver.is_unix and not status and (quoted or full or key == BACKSPACE != driver.erase):
            return b""
        line, typed = (b"", KILL) if key == KILL else (self._line[:-1], driver.erase)
        if driver.overflow and (quoted or full):
            typed = self._retype(line, status)
            self._keys = self._keys[bool(typed) :]
            return typed
        self._line = line
        typed = self._typed(key, b" " + driver.erase + typed if quoted else typed)
        if not driver.overflow:
            self._used = len(line)
        return typed

    def _retype(self, line: bytes, status: Status | None) -> bytes:
        """Only an overflow empties the queue of V6 or V7 with no sign to the program."""
        if not (status and (status.idle or status.unread == self._used)):
            return b""
        typed = self._driver.protected(line)
        self._line, self._used = line, len(typed)
        if not self._must_erase:
            self._show(b"\r\n")
        return _PAD * (self._driver.overflow - status.unread) + typed

    def _typed(self, keys: bytes, typed: bytes) -> bytes:
        self._keys = self._keys[len(keys) :]
        self._used += len(typed)
        if keys.endswith(_LINE_ENDS):
            self._end_line()
        return typed

    def _end_line(self) -> None:
        self._line, self._used, self._answer, self._must_erase = b"", 0, b"", False
        self._new_line, self._pasted = True, bool(self._keys)

    def _refuse(self, cause: str, status: Status | None) -> bytes:
        """The line, and all that has come after it."""
        self._refusal, self._skipping = cause, not self._keys.endswith(_LINE_ENDS)
        self._keys, self._must_erase = b"", bool(self._line)
        return self._erase_line(status) if self._must_erase else b""

    def _erase_line(self, status: Status | None) -> bytes:
        if self.at_passphrase or not self._driver.is_unix or (status and status.raw):
            keys = KILL
        elif self._driver.overflow:
            keys = self._retype(b"", status)
        else:
            keys = b" " * self._line.endswith(b"\\") + KILL if status else b""
        if keys:
            self._line, self._used, self._must_erase = b"", 0, False
        return keys

    def _report_refusal(self) -> None:
        if self._refusal:
            advice = "press Return, and type it again" if self._skipping else "type it again"
            self._warn(f"a line {self._refusal}; it was dropped with all after it, so {advice}")
        self._refusal = None


def _length(keys: bytes) -> int:
    """Of the first line, without the key that ends it."""
    line = _LINE.match(keys)
    assert line
    return line.end()
