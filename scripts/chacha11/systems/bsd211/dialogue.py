"""2.11BSD in SIMH: boot it, type commands, move files by tape, halt."""

import re
import shlex
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from chacha11.errors import Error, file_errors
from chacha11.host.paths import IMAGE
from chacha11.media import archive, magtape
from chacha11.media.archive import Member
from chacha11.sim.keyboard import INTERRUPT, QUIT
from chacha11.sim.simh import Console, Simulator, SimulatorError, failed_tape
from chacha11.systems.booted import Booted

CPUS = ("11/73", "11/70")
PROMPT = b"<ready> "
PANIC = re.compile(rb"(panic: [ -~]*)(?s:.*)syncing disks[^\n]*\n")
TAPE = "/dev/rts0"  # the TS11, which /dev/rmt0 is not on every system

_PATH = "/bin:/sbin:/usr/sbin:/etc:/usr/ucb:/usr/bin:/usr/new:/usr/local"
_STATUS = re.compile(rb"status=(\d+)\.\r\n" + PROMPT)
_STEP_NOTICE = re.compile(r"^step \d+\n|\nStep expired.*\n")
_LONGEST_LINE = 254  # a terminal holds 255 unread characters
_RECOVERY_TIMEOUT = 10  # seconds


class CommandError(Error):
    """A shell command under 2.11BSD failed."""


def stopped_by(panic: re.Match[bytes]) -> SimulatorError:
    """From a match of PANIC."""
    return SimulatorError(f"2.11BSD has stopped: {panic[1].decode()}")


class Bsd(Booted):
    """A disk, booted in place to root's single-user shell. Only `halt` saves its state."""

    def __init__(
        self,
        disk: Path,
        cpu: str = CPUS[0],
        commands: Sequence[str] = (),
        simulator: Simulator = Console,
    ) -> None:
        links = {"system.dsk": disk, "211bsd.ini": IMAGE / "211bsd/211bsd.ini"}
        setup = [f"set cpu {cpu}", "do 211bsd.ini", "attach rq0 system.dsk"]
        super().__init__(links, [*setup, *commands], simulator)

    def halt(self) -> None:
        """Write the root file system out, and end the simulator. Unmount any other first."""
        self.shell("sync")
        self.console.start()
        self.console.send("/sbin/halt -q\r")
        self.console.expect(b"-q\r\n")
        self._step_until("halting")
        self.console.quit()

    @contextmanager
    def running(self) -> Iterator[Console]:
        with super().running() as console:
            try:
                yield console
            except SimulatorError:
                self._recover()
                raise

    def shell(self, line: str, timeout: float = 120) -> str:
        """Type a command that must succeed, and return what it shows on the terminal."""
        typed = f"{line}; echo status=$?'.'"
        if len(typed) > _LONGEST_LINE or not (typed.isascii() and typed.isprintable()):
            raise Error(f"cannot type this at 2.11BSD's console: {line!r}")
        with self.running() as console:
            console.send(typed + "\r")
            console.expect(b"$?'.'\r\n")
            found = console.expect(_STATUS, PROMPT, PANIC, timeout=timeout)
            match = console.match
            assert match
            if found == 2:
                console.stop()  # so that SIMH writes out what the kernel has saved
                console.close()
                raise stopped_by(match)
            output = console.before.decode("latin-1").replace("\r", "")
            succeeded = found == 0 and match[1] == b"0"
        if not succeeded:
            raise CommandError(f"{line!r} failed under 2.11BSD: {output.strip()}")
        return output

    def with_tape(self, line: str, data: bytes = b"", timeout: float = 120) -> bytes:
        """Run `shell` with `data` on the tape, and return what the tape holds afterwards."""
        with self._tape(data) as file:
            self._use_tape(line, timeout)
            return magtape.from_tape(file.read())

    @contextmanager
    def _tape(self, data: bytes) -> Iterator[BinaryIO]:
        path = self.folder / "tape"
        try:
            with file_errors(self.folder.parent), path.open("wb") as blank:
                blank.write(magtape.to_tape(data))
            with path.open("rb") as file:
                self.console.command("attach ts0 tape")
                path.unlink()  # now nothing is left of it, however this process ends
                yield file
        finally:
            path.unlink(missing_ok=True)

    def _use_tape(self, line: str, timeout: float) -> None:
        """If the host has no room for the tape, that is the error, whatever the command says."""
        shown = ""
        try:
            shown = self.shell(line, timeout)
        except CommandError as error:
            shown = str(error)
            raise
        finally:
            if self.console.child.isalive():
                self.console.command("detach ts0")
            if cause := failed_tape(shown):
                raise Error(f"{self.folder.parent}: {cause}")

    def put(self, members: Iterable[Member], directory: str = "/") -> None:
        """Write files, making any directory that they need."""
        where = shlex.quote(directory)
        self.shell(f"test -d {where} || mkdir -p {where}")
        self.with_tape(f"(cd {where} && tar xpmf {TAPE})", archive.tar(members))

    def get(self, *names: str, directory: str = "/") -> dict[str, bytes]:
        """Read files, and all the files below any name that is a directory."""
        line = f"(cd {shlex.quote(directory)} && tar cf {TAPE} {shlex.join(names)})"
        return {member.name: member.content for member in archive.untar(self.with_tape(line))}

    def _boot(self) -> None:
        console = self.console
        console.start("boot rq0")
        console.expect(re.compile(rb"[\r\n]: "))
        console.send("\r")
        console.expect(b"user mem")  # init's first words go to /usr/adm/messages, if that is there
        self._step_until("# ")
        self.shell(f"PS1='<rea''dy> '; PATH={_PATH}; export PATH; umask 022")
        self.shell(f"test -r {TAPE} || mknod {TAPE} c 8 0")

    def _step_until(self, text: str) -> None:
        """Step until `text` is printed, and end at `sim>`. Stepping shortens the guest's sleeps."""
        self.console.stop()
        deadline = time.monotonic() + self.console.timeout
        shown = ""
        while text not in shown:
            if time.monotonic() > deadline:
                raise SimulatorError(f"2.11BSD did not say {text!r}; its last lines:{shown[-800:]}")
            shown += _STEP_NOTICE.sub("", self.console.command("step 400000"))

    def _recover(self) -> None:
        """After a time-out, get the shell back, so that one hung program spoils nothing else."""
        if not self.console.child.isalive():
            return
        for key in INTERRUPT, QUIT:  # the second is for a program that ignores the first
            self.console.send(key)
            with suppress(SimulatorError):
                self.console.expect(PROMPT, timeout=_RECOVERY_TIMEOUT)
                break
        self.console.send("stty echo -raw -cbreak; echo 'ba''ck'\n")
        self.console.expect(b"back\r\n" + PROMPT, timeout=_RECOVERY_TIMEOUT)
