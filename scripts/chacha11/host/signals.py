"""The signals that end a program: put off until the PDP-11's disk is safe, or made to clean up."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

_ENDING = (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM)
_caught: list[int] = []


def pending() -> bool:
    """Has the user asked to leave?"""
    return bool(_caught)


@contextmanager
def deferred() -> Iterator[None]:
    """The first such signal inside the block takes effect after it."""
    usual = {
        number: signal.signal(number, lambda number, _: _caught.append(number))
        for number in _ENDING
        if signal.getsignal(number) != signal.SIG_IGN
    }
    try:
        yield
    finally:
        for number, handler in usual.items():
            signal.signal(number, handler)
        caught = _caught[:1]
        _caught.clear()
        for each in caught:
            signal.raise_signal(each)


@contextmanager
def interrupting() -> Iterator[None]:
    """Let a hang-up or a kill clean up as ^C does. One that is ignored stays so, for nohup."""
    caught = [number for number in _ENDING if signal.getsignal(number) != signal.SIG_IGN]
    before = {number: signal.signal(number, signal.default_int_handler) for number in caught}
    try:
        yield
    finally:
        for number, handler in before.items():
            if signal.getsignal(number) != signal.SIG_IGN:
                signal.signal(number, handler)
