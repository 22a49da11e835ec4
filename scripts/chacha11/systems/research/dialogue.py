"""One of these systems in SIMH: boot it, and type commands."""

import re
import time
from pathlib import Path

from chacha11.errors import Error
from chacha11.host import scratch
from chacha11.host.paths import IMAGE
from chacha11.sim.simh import Console, Simulator, SimulatorError
from chacha11.systems.booted import Booted
from chacha11.systems.research.edition import Edition

PROMPT = b"# "

_PANIC = re.compile(rb"panic: ([ -~]*)\r?\n")
_DONE = b"<done>\r\n" + PROMPT
_SWAP_BYTES = 10 << 20  # an RL02; SIMH asks a question about an empty one


def stopped_by(edition: Edition, panic: bytes | None) -> SimulatorError:
    """From the reason for a panic, if there was one."""
    cause = "" if panic is None else f": panic: {panic.decode('latin-1')}"
    return SimulatorError(f"{edition.title} has stopped{cause}")


class Unix(Booted):
    """A disk, booted in place to root's single-user shell. `home` is attached, but not mounted."""

    def __init__(
        self,
        edition: Edition,
        system: Path,
        home: Path | None = None,
        cpu: str | None = None,
        simulator: Simulator = Console,
    ) -> None:
        self.edition = edition
        self.interrupt = edition.driver.interrupt
        # The swap disk may come to hold a key, so its file is unlinked once booted.
        with scratch.folder() as folder, (folder / "swap").open("wb") as swap:
            swap.truncate(_SWAP_BYTES)
            drives = {
                edition.drive: system,
                edition.home.drive: home,
                edition.swap: Path(swap.name),
            }
            disks = {drive: path for drive, path in drives.items() if drive and path}
            setup = [
                f"set cpu {cpu or edition.cpus[0]}",
                "do ini",
                f"deposit sr {edition.switches:o}",
            ]
            setup += [f"attach {drive} {drive}" for drive in disks]
            super().__init__(
                disks | {"ini": IMAGE / edition.name / f"{edition.name}.ini"}, setup, simulator
            )

    def finish_transfers(self) -> None:
        """At `sim>`: let the writes end, which sync(2) only starts. A busy system gets a moment."""
        deadline = time.monotonic() + 2
        while not self.console.is_idle() and time.monotonic() < deadline:
            self.console.command("step 20000")

    def shell(self, line: str, timeout: float = 120) -> str:
        """Type a command, and return what it shows. V6's shell cannot tell whether it failed.

        The line's echo is not waited for, since another process may print in the middle of it.
        """
        with self.running() as console:
            console.send(f"{line}; echo '<do''ne>'\r")
            self._await(_DONE, timeout)
            shown = console.before.decode("latin-1").replace("\r", "")
        return shown.split("ne>'\n", 1)[-1]

    def quietly(self, line: str) -> None:
        """Type a command that says nothing unless it fails."""
        if shown := self.shell(line):
            raise Error(f"{line!r} failed under {self.edition.title}: {shown.strip()}")

    def _boot(self) -> None:
        # V7's boot block has no prompt, and misses a key that comes before it is listening.
        for line in "break 0", f"boot {self.edition.drive}", "nobreak 0", "step 100000":
            self.console.command(line)
        first, *others = self.edition.setup  # the first may come back in upper case
        with self.running() as console:
            for prompt, answer in *self.edition.boot, (PROMPT, first):
                self._await(prompt)
                console.send(answer + "\r")
            self._await(b"\n" + PROMPT)
        for line in others:
            self.quietly(line)

    def _await(self, text: bytes, timeout: float | None = None) -> None:
        if self.console.expect(text, _PANIC, timeout=timeout):
            assert self.console.match
            raise stopped_by(self.edition, self.console.match[1])
