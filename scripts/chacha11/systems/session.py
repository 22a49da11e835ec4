"""A user's session at the console of a Unix, with an optional magnetic tape."""

import itertools
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from chacha11.errors import Error, file_errors
from chacha11.host import scratch
from chacha11.host.files import fsync_path
from chacha11.sim.keyboard import END_OF_FILE, INTERRUPT, RESUME
from chacha11.sim.simh import Console, HostFileError
from chacha11.sim.terminal import Terminal
from chacha11.systems import busy
from chacha11.systems.booted import Booted

LOGGED_OUT = b"\1\2\1\2\1\1\2\1\2\2\2\1\1\2\2\1"  # is printed when the user's shell has ended

_LOGOUT_TIMEOUT = 5  # seconds for that; more than pass between a session's syncs


def load_tape(console: Console, folder: Path, drive: str, path: Path) -> None:
    """`folder` is the simulator's. A file that cannot be written is a tape with no write ring."""
    with file_errors(path):
        if not path.exists():
            path.touch(0o600)
    (folder / "user.tap").symlink_to(path.absolute())
    ring = "" if os.access(path, os.W_OK) else "-r "
    console.command(f"attach {ring}{drive} user.tap")


def enter(system: Booted, line: str) -> None:
    """At `sim>`: type the command that starts the session, of which the user sees nothing."""
    scratch.remove(system.folder)  # all is attached, and a kill would leave it
    console = system.console
    console.command("set tto 7b")  # let escape sequences through
    console.start()
    console.send(line)
    console.expect(line.encode())
    console.send("\r")


def interact(console: Console, terminal: Terminal, tape: Path | None) -> None:
    """Relay until the user leaves, then log them out. The simulator is left at `sim>`."""
    with connected(console, terminal, tape):
        terminal.interact()
        terminal.finish_visit(busy.TIMEOUT)
        _log_out(terminal)


@contextmanager
def connected(console: Console, terminal: Terminal, tape: Path | None) -> Iterator[None]:
    """As the terminal's own, but an error of the host's that is the tape's names that."""
    try:
        with terminal.connected():
            yield
    except HostFileError:
        if not (tape and terminal.tape_fault):
            raise
        console.close()
        raise Error(f"{tape}: {terminal.tape_fault}") from None


def raise_errors(terminal: Terminal, tape: Path | None) -> None:
    """Once the machine is safe, raise what went wrong with the tape or the user's terminal."""
    if tape:
        if terminal.tape_fault:
            raise Error(f"{tape}: {terminal.tape_fault}")
        with file_errors(tape):
            fsync_path(tape)
    terminal.report()


def _log_out(terminal: Terminal) -> None:
    """End whatever is running, and then the shell."""
    deadline = time.monotonic() + _LOGOUT_TIMEOUT
    for keys in itertools.cycle((RESUME + INTERRUPT, END_OF_FILE, END_OF_FILE)):
        if terminal.over or time.monotonic() > deadline:
            return
        terminal.type(keys)
        terminal.listen(0.1)
