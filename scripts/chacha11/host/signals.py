"""Terminating signals: defer them until the PDP-11's disk is safe, or raise an exception."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

_TERMINATING = (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM)
_caught: list[int] = []


def pending() -> bool:
    """Whether a signal is being deferred."""
    return bool(_caught)


@contextmanager
def deferred() -> Iterator[None]:
    """The first such signal inside the block takes effect after it."""
    previous = {
        number: signal.signal(number, lambda number, _: _caught.append(number))
        for number in _TERMINATING
        if signal.getsignal(number) != signal.SIG_IGN
    }
    try:
        yield
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)
        caught = _caught[:1]
        _caught.clear()
        for each in caught:
            signal.raise_signal(each)


@contextmanager
def interrupting() -> Iterator[None]:
    """Raise KeyboardInterrupt for each of them. One that is ignored stays so, for nohup."""
    caught = [number for number in _TERMINATING if signal.getsignal(number) != signal.SIG_IGN]
    before = {number: signal.signal(number, signal.default_int_handler) for number in caught}
    try:
        yield
    finally:
        for number, handler in before.items():
            if signal.getsignal(number) != signal.SIG_IGN:
                signal.signal(number, handler)
