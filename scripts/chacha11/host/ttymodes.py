"""Change a terminal's modes for a read, and restore them before a signal or ^Z has effect."""

import errno
import os
import select
import signal
import termios
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from types import FrameType
from typing import Any

Modes = list[Any]  # what tcgetattr gives
INPUT, LOCAL, KEYS = 0, 3, 6

# All that end or stop a process and can be caught, but for faults.
_NAMES = "HUP INT QUIT TERM ALRM USR1 USR2 XCPU VTALRM PROF TSTP TTIN TTOU CONT"
_SIGNALS = [signal.Signals[f"SIG{name}"] for name in _NAMES.split()]
_STOPS = signal.SIGTSTP, signal.SIGTTIN, signal.SIGTTOU


class ResumedError(Exception):
    """A signal interrupted the read. The old modes are back, so call `with_modes` again."""


@contextmanager
def with_modes(fd: int, change: Callable[[Modes], None]) -> Iterator[Callable[[int], bytes]]:
    """Wait for the foreground, change the modes, and give a function that reads so many bytes.

    If the block fails, unread input is dropped, or the shell would run it.
    """
    with _handling(signal.SIGTTOU, signal.SIG_DFL):
        _call(termios.tcdrain, fd)  # stops a job that is in the background
    with _held_signals() as wakeup:
        saved, ours = _call(termios.tcgetattr, fd), _call(termios.tcgetattr, fd)
        change(ours)
        when = termios.TCSAFLUSH
        try:
            _call(termios.tcsetattr, fd, termios.TCSANOW, ours)
            ours = _call(termios.tcgetattr, fd)
            yield lambda size: _read(fd, size, wakeup)
            when = termios.TCSANOW
        finally:
            # The terminal may have hung up, or the shell taken it and set modes of its own.
            with suppress(termios.error, OSError), _handling(signal.SIGTTOU, signal.SIG_IGN):
                if termios.tcgetattr(fd) == ours or os.tcgetpgrp(fd) == os.getpgrp():
                    termios.tcsetattr(fd, when, saved)


def no_echo(modes: Modes) -> None:
    modes[LOCAL] &= ~termios.ECHO


def _read(fd: int, size: int, wakeup: int) -> bytes:
    """It never waits in read(2), since ^C or ^Z may have emptied the queue after select(2)."""
    while wakeup not in select.select([fd, wakeup], [], [])[0]:
        blocking = os.get_blocking(fd)
        os.set_blocking(fd, False)
        try:
            return os.read(fd, size)
        except BlockingIOError:
            pass
        except OSError:
            if not select.select([wakeup], [], [], 0)[0]:
                raise
        finally:
            os.set_blocking(fd, blocking)
    raise ResumedError


@contextmanager
def _held_signals() -> Iterator[int]:
    """Signals take effect after the block. The descriptor is readable once one has come."""
    caught: list[int] = []

    def hold(number: int, _: FrameType | None) -> None:
        if number == signal.SIGCONT:  # cancels a stop, as it does in the kernel
            caught[:] = [each for each in caught if each not in _STOPS]
        else:
            caught.append(number)
        if number == signal.SIGTTIN:  # or a read from the background would be retried for ever
            signal.signal(number, signal.SIG_IGN)

    try:
        with ExitStack() as stack:
            wakeup, wakeup_writer = os.pipe()
            stack.callback(os.close, wakeup)
            stack.callback(os.close, wakeup_writer)
            os.set_blocking(wakeup_writer, False)
            stack.callback(signal.set_wakeup_fd, signal.set_wakeup_fd(wakeup_writer))
            for number in _SIGNALS:
                if signal.getsignal(number) != signal.SIG_IGN:
                    stack.enter_context(_handling(number, hold))
            yield wakeup
    finally:
        for each in sorted(set(caught), key=lambda number: number in _STOPS):
            signal.raise_signal(each)


@contextmanager
def _handling(number: int, handler: Any) -> Iterator[None]:
    previous = signal.signal(number, handler)
    try:
        yield
    finally:
        signal.signal(number, previous)


def _call(function: Callable[..., Any], *arguments: object) -> Any:
    """Call a termios function, and turn termios.error into OSError."""
    try:
        return function(*arguments)
    except termios.error as error:
        if error.args[0] == errno.EINTR:
            raise ResumedError from None
        raise OSError(*error.args) from None
