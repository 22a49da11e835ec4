"""Questions at the terminal, with no echo. The driver edits nothing: the editing is done here."""

import fcntl
import os
import select
import sys
import termios
from collections.abc import Callable
from contextlib import suppress
from io import FileIO

from tqdm import tqdm

from chacha11.errors import UsageError, file_errors
from chacha11.host import ttymodes
from chacha11.host.files import write_all
from chacha11.host.streams import Source
from chacha11.host.ttymodes import INPUT, KEYS, LOCAL

_TERMINAL = "/dev/tty"
_ERASE, _KILL, _END = (b"\x7f", b"\b"), b"\x15", b"\x04"
_SIGNAL_KEYS = {termios.VINTR: b"\x03", termios.VQUIT: b"\x1c", termios.VSUSP: b"\x1a"}
_ALTERING = termios.ISTRIP | termios.PARMRK | termios.IXON | getattr(termios, "IUCLC", 0)
_EDITING = termios.ICANON | termios.IEXTEN | termios.ECHO | termios.ECHONL | termios.NOFLSH


class Terminal:
    def __init__(self, fd: int, read: Callable[[int], bytes]) -> None:
        self._fd, self._read = fd, read

    def show(self, text: bytes) -> None:
        write_all(self._fd, [text])

    def ask(self, question: str) -> bytes:
        self.show(os.fsencode(question))
        try:
            return self._line()
        finally:
            self.show(b"\n")

    def _line(self) -> bytes:
        """A byte at a time, since a paste that follows is for the next reader."""
        line = bytearray()
        while (key := self._read(1)) not in (b"\r", b"\n"):
            if not key or (key == _END and line[-1:] in (b"", _END)):
                raise UsageError("no passphrase was given")
            if key in _ERASE:
                text = line.decode(errors="surrogateescape")
                line[:] = text[:-1].encode(errors="surrogateescape")
            elif key == _KILL:
                line.clear()
            else:
                line += key
        return bytes(line)


def interact(dialogue: Callable[[Terminal], bytes], source: Source) -> bytes:
    """Lock the terminal and run `dialogue` on it. After ^Z and fg it begins again.

    A command that feeds `source` may have questions of its own, and is done with them
    by the time that it writes.
    """
    try:
        terminal = FileIO(_TERMINAL, "r+")
    except OSError:
        raise UsageError("no terminal to ask for a passphrase at; use -k") from None
    with terminal, tqdm.external_write_mode(file=sys.stderr), file_errors(_TERMINAL):
        fd = terminal.fileno()
        source.wait()
        # /dev/tty is one file for all terminals, so each job locks a byte of its own.
        with suppress(OSError):  # not every system locks devices
            fcntl.lockf(fd, fcntl.LOCK_EX, 1, os.getpgrp())
        while True:
            with suppress(ttymodes.ResumedError), ttymodes.with_modes(fd, _as_typed) as read:
                _drop_typeahead(fd)
                return dialogue(Terminal(fd, read))


def _as_typed(modes: ttymodes.Modes) -> None:
    modes[INPUT] &= ~_ALTERING
    modes[LOCAL] = modes[LOCAL] & ~_EDITING | termios.ISIG
    modes[KEYS][termios.VMIN], modes[KEYS][termios.VTIME] = 1, 0
    for place, key in _SIGNAL_KEYS.items():
        modes[KEYS][place] = key


def _drop_typeahead(fd: int) -> None:
    """Discard input typed before the prompt: the driver has echoed it, and may have edited it."""
    if select.select([fd], [], [], 0)[0]:
        with suppress(termios.error):  # it has hung up
            termios.tcflush(fd, termios.TCIFLUSH)
        write_all(fd, [b"\n(what was typed before the question is not used)\n"])
