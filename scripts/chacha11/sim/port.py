"""A serial port for other programs on the host: a pseudo-terminal with a name of our choosing."""

import os
import tty
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from chacha11.errors import file_errors


@contextmanager
def port(path: Path) -> Iterator[int]:
    """Gives our end, which never blocks. Programs may open and close `path` as they please."""
    with ExitStack() as stack:
        with file_errors(path):
            ours, theirs = os.openpty()
            stack.callback(os.close, ours)
            stack.callback(os.close, theirs)  # held, or its last user would hang it up
            os.set_blocking(ours, False)
            os.fchmod(theirs, 0o600)
            tty.setraw(theirs)
            path.symlink_to(device := os.ttyname(theirs))
        try:
            yield ours
        finally:
            with suppress(OSError):
                if os.readlink(path) == device:
                    path.unlink()
