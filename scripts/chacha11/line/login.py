"""Log out after answering on the login terminal, so that no shell is left on the line."""

import os
import re
import signal
import termios
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from chacha11.line import terminal

_CONSOLE = re.compile(r"/dev/(console|ttyv?\d+)")  # with the virtual ones
_HANGUP_TIMEOUT, _POLL_INTERVAL = 2, 0.01  # seconds


def is_exposed(fd: int) -> bool:
    """Whether a terminal is the one that we were started at, and is not the console."""
    names = [os.ttyname(each) for each in (fd, 0, 1, 2) if terminal.is_same(fd, each)]
    return bool(terminal.foreground(fd)) and not any(map(_CONSOLE.fullmatch, names))


@contextmanager
def hangup_after(fd: int) -> Iterator[None]:
    """After the block, hang up the modem and the session, however many shells deep we are."""
    kept, leader = os.dup(fd), os.getsid(0)
    try:
        yield
    finally:
        for number in signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM, signal.SIGTSTP:
            signal.signal(number, signal.SIG_IGN)
        with suppress(termios.error):
            modes = termios.tcgetattr(kept)
            modes[terminal.SPEEDS] = termios.B0, termios.B0
            termios.tcsetattr(kept, termios.TCSADRAIN, modes)
        if leader not in (0, 1, os.getpid()):
            _stop(leader, kept)
        os.close(kept)


def _stop(leader: int, fd: int) -> None:
    """When the session's leader has gone, the system takes its terminal from all the rest."""
    deadline = time.monotonic() + _HANGUP_TIMEOUT
    with suppress(OSError):
        os.kill(leader, signal.SIGHUP)
        while terminal.foreground(fd):
            if time.monotonic() > deadline:
                os.kill(leader, signal.SIGKILL)
                return
            time.sleep(_POLL_INTERVAL)
