"""Standard input, output and error, when they are closed or cannot be written."""

import io
import os
import sys
from contextlib import suppress

from chacha11.errors import file_errors
from chacha11.host.files import write_all


class _Messages(io.FileIO):
    """There is nowhere to report a failure of standard error."""

    def write(self, data: bytes) -> int:  # type: ignore[override]
        with suppress(OSError):
            write_all(self.fileno(), [data])
        return len(data)


def reserve_fds() -> None:
    """If descriptor 0, 1 or 2 is closed, keep open(2) from reusing it. Any use still fails."""
    for fd, wrong_way in enumerate((os.O_WRONLY, os.O_RDONLY, os.O_RDONLY)):
        try:
            os.fstat(fd)
        except OSError:
            os.set_inheritable(os.open(os.devnull, wrong_way), True)
    if sys.stderr is sys.__stderr__:
        messages = _Messages(2, "w", closefd=False)
        sys.stderr = io.TextIOWrapper(messages, errors="backslashreplace", write_through=True)
    if sys.stdout is None:
        sys.stdout = io.TextIOWrapper(io.FileIO(1, "w", closefd=False))


def show(data: bytes) -> None:
    """Write to standard output. A closed pipe raises BrokenPipeError, as in any filter."""
    try:
        write_all(1, [data])
    except BrokenPipeError:
        raise
    except OSError:
        with file_errors("standard output"):
            raise


def note(message: str) -> None:
    print(f"chacha11: {message}", file=sys.stderr)


def shown(name: str) -> str:
    """Make a name safe for a one-line message."""
    return "".join(each if each.isprintable() else "?" for each in name)
