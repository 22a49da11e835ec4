"""A command that runs for the far end."""

import os
import select
import signal
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from chacha11.line.messages import DATA, EMPTY, STATUS, WARNING

_KILLED = 128


class Command:
    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdout and process.stderr
        self._process = process
        self._letters = {process.stdout.fileno(): DATA, process.stderr.fileno(): WARNING}

    def poll(self, most: int, wait: float) -> bytes:
        """The reply to a poll. The status comes after the end of both outputs."""
        while self._letters:
            if not (ready := select.select(self._letters, [], [], wait)[0]):
                return EMPTY
            letter = self._letters.pop(ready[0])
            if output := os.read(ready[0], most):
                self._letters[ready[0]] = letter  # now the last, so that neither starves the other
                return letter + output
        try:
            status = self._process.wait(wait)
        except subprocess.TimeoutExpired:
            return EMPTY
        return STATUS + bytes([status if status >= 0 else _KILLED - status])


@contextmanager
def running(command: bytes, directory: Path) -> Iterator[Command]:
    """In a session of its own, which keeps it off the line. If it is abandoned, it is killed."""
    with subprocess.Popen(
        [b"/bin/sh", b"-c", command],
        cwd=directory,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
    ) as process:
        try:
            yield Command(process)
        finally:
            if process.returncode is None:
                with suppress(OSError):
                    os.killpg(process.pid, signal.SIGKILL)
