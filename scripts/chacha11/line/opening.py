"""Open the line, and find which of standard input, output and error share it."""

import errno
import os
import termios
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

import serial

from chacha11.errors import Error, UsageError, file_errors
from chacha11.line import holders, terminal
from chacha11.line.ports import TICK, DescriptorPort, Port, SerialPort

USUAL_SPEED = 9600


@contextmanager
def opened(name: str | None, speed: int | None) -> Iterator[Port]:
    with ExitStack() as stack:
        if name is None:
            yield _standard(speed, stack)
        elif "://" in name:
            yield _serial(name, speed, stack)
        else:
            yield _device(name, speed, stack)


def _standard(speed: int | None, stack: ExitStack) -> Port:
    port = DescriptorPort(0, 1)
    if os.isatty(0):
        port = stack.enter_context(terminal.raw_mode(0, 1, speed))
    errors_too = os.path.sameopenfile(2, 1) or terminal.is_same(2, 0)
    port.carries = frozenset({0, 1, 2} if errors_too else {0, 1})
    return port


def _device(name: str, speed: int | None, stack: ExitStack) -> Port:
    """It stays open throughout, since a last close would make a modem hang up."""
    with file_errors(name):
        try:
            fd = os.open(name, os.O_RDWR | os.O_NOCTTY | os.O_NONBLOCK)
        except OSError as error:
            if error.errno == errno.EBUSY:
                raise holders.busy(name) from None
            raise
    stack.callback(os.close, fd)
    if not os.isatty(fd):
        raise Error(f"{name}: not a terminal")
    carries = frozenset(standard for standard in (0, 1, 2) if terminal.is_same(fd, standard))
    if not (carries or terminal.foreground(fd)):
        holders.claim(name, fd)
        stack.callback(_restore_modes, fd, termios.tcgetattr(fd))
        return _serial(name, speed, stack)
    port = stack.enter_context(terminal.raw_mode(fd, fd, speed))
    port.carries = carries
    return port


def _restore_modes(fd: int, modes: list[Any]) -> None:
    """Restore them only when the last frame has gone out at the call's speed."""
    with suppress(termios.error):
        termios.tcsetattr(fd, termios.TCSADRAIN, modes)


def _serial(name: str, speed: int | None, stack: ExitStack) -> Port:
    with file_errors(name):
        try:
            port = serial.serial_for_url(name, speed or USUAL_SPEED, timeout=TICK)
        except serial.SerialException as error:
            cause = error.__context__
            if "://" in name and isinstance(cause, serial.SerialException | TypeError | KeyError):
                raise UsageError(f"{name}: bad URL; one is socket://HOST:PORT") from None
            raise cause if isinstance(cause, OSError) else error from None  # in fewer words
        except ValueError as error:
            raise UsageError(f"{name}: {str(error).lower()}") from None
    return SerialPort(stack.enter_context(port))
