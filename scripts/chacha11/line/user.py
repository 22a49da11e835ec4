"""What the user types, and what the user is shown of the far end's bytes."""

import os
import select
from dataclasses import dataclass

from chacha11.errors import file_errors
from chacha11.host.files import write_all
from chacha11.host.streams import STANDARD_INPUT

_SANITIZED = bytes(c if 32 <= c < 127 or c in b"\t\n" else ord("?") for c in range(256))


def sanitized(text: bytes) -> bytes:
    return text.translate(_SANITIZED)


def one_line(text: bytes) -> str:
    """Make it safe for a one-line message."""
    return sanitized(text).replace(b"\n", b"?").decode()


@dataclass(frozen=True)
class Screen:
    fd: int
    name: str = "standard output"

    def show(self, text: bytes) -> None:
        self._write(sanitized(text))

    def pass_on(self, output: bytes) -> None:
        """A command's output is kept exact, unless a terminal would obey it."""
        self._write(sanitized(output) if os.isatty(self.fd) else output)

    def _write(self, data: bytes) -> None:
        with file_errors(self.name):
            write_all(self.fd, [data])


class Keyboard:
    def __init__(self, fd: int) -> None:
        self._fd = fd
        self.is_terminal = os.isatty(fd)
        self.ended = False

    def read(self, most: int, wait: float) -> bytes:
        """What is typed within so many seconds. `ended` then tells whether it met the end."""
        with file_errors(STANDARD_INPUT):
            ready = bool(select.select([self._fd], [], [], wait)[0])
            text = os.read(self._fd, most) if ready else b""
        self.ended = ready and not text
        return text
