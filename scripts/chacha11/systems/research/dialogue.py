"""One of these systems in SIMH: boot it, and type commands."""

import re
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Self

from chacha11.errors import Error
from chacha11.paths import IMAGE
from chacha11.sim.simh import Console, SimulatorError
from chacha11.systems.research.edition import Edition

PROMPT = b"# "
PANIC = re.compile(rb"(panic: [ -~]*)\r?\n")

_DONE = b"<done>\r\n" + PROMPT
_SWAP_BYTES = 10 << 20  # an RL02; SIMH asks a question about an empty one
_TYPING_TIME = 10000  # as for 2.11BSD


def stopped_by(edition: Edition, panic: re.Match[bytes] | None) -> SimulatorError:
    """From a match of PANIC, if there was one."""
    cause = f": {panic[1].decode()}" if panic else ""
    return SimulatorError(f"{edition.title} has stopped{cause}")


class Unix:
    """Disks, booted in place to root's single-user shell. Use it in a `with` statement.

    Between calls the simulator stands at `sim>`. The `home` disk is attached, but not mounted.
    """

    def __init__(
        self, edition: Edition, system: Path, home: Path | None = None, cpu: str | None = None
    ) -> None:
        self.edition = edition
        self.interrupt = b"\x7f" if edition.teletype else b"\x03"
        with ExitStack() as stack:
            self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory("", "chacha11-")))
            (self.folder / "machine.ini").symlink_to(IMAGE / edition.name / f"{edition.name}.ini")
            (self.folder / "system.dsk").symlink_to(system.absolute())
            setup = ["set noasynch", f"set cpu {cpu or edition.cpus[0]}", "do machine.ini"]
            setup += [f"deposit sr {edition.switches:o}", f"attach {edition.drive} system.dsk"]
            if home:
                (self.folder / "home.dsk").symlink_to(home.absolute())
                setup.append(f"attach {edition.home.drive} home.dsk")
            if edition.swap:
                with (self.folder / "swap.dsk").open("wb") as swap:
                    swap.truncate(_SWAP_BYTES)
                setup.append(f"attach {edition.swap} swap.dsk")
            self.console = stack.enter_context(Console(self.folder, setup))
            (self.folder / "swap.dsk").unlink(missing_ok=True)  # it may come to hold a key
            self._idle_typing_time = self.console.command("examine tti time").split()[-1]
            self.console.guard_keys()
            self._boot()
            self._cleanup = stack.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """End the simulator at once."""
        self._cleanup.close()

    def halt(self) -> None:
        """Write everything out, and end the simulator."""
        self.shell("sync; sync")
        self.finish_transfers()
        self.console.quit()

    def finish_transfers(self) -> None:
        """At `sim>`: let the writes end, which sync(2) only starts. A busy system gets a moment."""
        deadline = time.monotonic() + 2
        while not self.console.is_idle() and time.monotonic() < deadline:
            self.console.command("step 20000")

    @contextmanager
    def running(self) -> Iterator[Console]:
        """Let the machine run, for a dialogue at its terminal that ends at the shell's prompt."""
        self.console.command(f"deposit tti ==0 time {_TYPING_TIME}")
        self.console.start()
        try:
            yield self.console
        finally:
            if self.console.child.isalive():
                self.console.stop()
                self.console.command(f"deposit tti time {self._idle_typing_time}")

    def shell(self, line: str, timeout: float = 120) -> str:
        """Type a command, and return what it shows. V6's shell cannot tell whether it failed."""
        with self.running() as console:
            console.send(f"{line}; echo '<do''ne>'\r")
            console.expect(b"ne>'\r\n")
            self._await(_DONE, timeout)
            return console.before.decode("latin-1").replace("\r", "")

    def quietly(self, line: str) -> None:
        """Type a command that says nothing unless it fails."""
        if shown := self.shell(line):
            raise Error(f"{line!r} failed under {self.edition.title}: {shown.strip()}")

    def _boot(self) -> None:
        console = self.console
        console.command(f"deposit tti ==0 time {_TYPING_TIME}")
        # V7's boot block has no prompt, and misses a key that comes before it is listening.
        for line in "break 0", f"boot {self.edition.drive}", "nobreak 0", "step 100000":
            console.command(line)
        console.start()
        first, *others = self.edition.setup  # the first may come back in upper case
        for prompt, answer in *self.edition.boot, (PROMPT, first):
            self._await(prompt)
            console.send(answer + "\r")
        self._await(b"\n" + PROMPT)
        console.stop()
        console.command(f"deposit tti time {self._idle_typing_time}")
        for line in others:
            self.quietly(line)

    def _await(self, text: bytes, timeout: float | None = None) -> None:
        if self.console.expect(text, PANIC, timeout=timeout):
            raise stopped_by(self.edition, self.console.match)
