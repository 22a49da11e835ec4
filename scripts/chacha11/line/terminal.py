"""The terminal that the user is logged in on, when it is also the line."""

import os
import re
import signal
import termios
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from chacha11.errors import Error, UsageError
from chacha11.line.failures import HungUpError, QuitError
from chacha11.line.frames import SEVEN_BITS
from chacha11.line.ports import DescriptorPort

SPEEDS = slice(4, 6)  # among a terminal's modes

_QUIT = re.compile(rb"[\r\n]quit[\r\n]")
_INPUT_MODES, _OUTPUT_MODES, _LOCAL_MODES, _CHARACTERS = 0, 1, 3, 6


class OwnTerminal(DescriptorPort):
    """Its user leaves by typing "quit", and SIGHUP tells that it has hung up."""

    _recent = b"\n"
    hung_up = False

    def read(self) -> bytes:
        if self.hung_up:
            raise HungUpError
        try:
            data = super().read()
        except HungUpError:
            self.hang_up()
            raise
        text = self._recent + data.translate(SEVEN_BITS)
        if _QUIT.search(text):
            raise QuitError
        self._recent = text[-len(b"\nquit") :]
        return data

    def hang_up(self, *_: object) -> None:
        self.hung_up = True


@contextmanager
def raw_mode(source: int, sink: int, speed: int | None) -> Iterator[OwnTerminal]:
    """Raw, but with the character size and parity at which the user has logged in."""
    terminal = OwnTerminal(source, sink)
    terminal.speed = speed
    usual, raw = termios.tcgetattr(source), termios.tcgetattr(source)
    raw[_INPUT_MODES] = raw[_OUTPUT_MODES] = raw[_LOCAL_MODES] = 0
    raw[_CHARACTERS][termios.VMIN], raw[_CHARACTERS][termios.VTIME] = 1, 0
    if speed:
        if not hasattr(termios, f"B{speed}"):
            raise UsageError(f"-s: a terminal has no speed of {speed} baud")
        raw[SPEEDS] = 2 * [getattr(termios, f"B{speed}")]
    on_hang_up = signal.signal(signal.SIGHUP, terminal.hang_up)
    try:
        termios.tcsetattr(source, termios.TCSADRAIN, raw)
        yield terminal
    except termios.error:
        raise Error("the terminal's modes cannot be set") from None
    finally:
        with suppress(termios.error):
            termios.tcsetattr(source, termios.TCSAFLUSH, usual)  # frames are not for the shell
        # After a hang-up the signal may still be on its way, so ignore it.
        signal.signal(signal.SIGHUP, signal.SIG_IGN if terminal.hung_up else on_hang_up)


def is_same(fd: int, other: int) -> bool:
    """Whether both are one terminal, even if one was opened as /dev/tty."""
    if not (os.isatty(fd) and os.isatty(other)):
        return False
    if group := foreground(fd):
        return group == foreground(other)
    return os.path.sameopenfile(fd, other)


def foreground(fd: int) -> int:
    """The process group that has a terminal, if that is the controlling one; or else 0."""
    try:
        return os.tcgetpgrp(fd)
    except OSError:
        return 0
