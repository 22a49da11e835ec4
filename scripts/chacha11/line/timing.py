"""The waits of line11(5), in seconds."""

import time
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Timing:
    timeout: float = 180  # for the answer to one frame
    silence: float = 3  # before a first repeat
    longest_for_hello: float = 10
    longest_for_request: float = 60
    prompt_repeat: float = 1  # what an immediate resend takes off the time-out
    poll_interval: float = 1  # how long to wait for data to send
    clock: Callable[[], float] = time.monotonic
