"""Waiting briefly for files that are in use."""

import time
from collections.abc import Callable
from typing import TypeVar

from chacha11.errors import Error

Result = TypeVar("Result")

TIMEOUT = 10  # seconds

_PAUSE = 0.1


class BusyError(Error):
    """Nothing has been done, and it may be tried again."""


def retried(attempt: Callable[[], Result]) -> Result:
    deadline = time.monotonic() + TIMEOUT
    while True:
        try:
            return attempt()
        except BusyError:
            if time.monotonic() > deadline:
                raise
        time.sleep(_PAUSE)
