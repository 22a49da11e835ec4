"""Find SIMH's PDP-11 simulator, and talk to its console."""

import ctypes
import os
import re
import select
import shlex
import shutil
import signal
import sys
import termios
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import pexpect

from chacha11.errors import Error
from chacha11.host.paths import tools_dir

SIM_PROMPT = b"sim> "
STOP_KEY = b"\x05"

Pattern = bytes | re.Pattern[bytes]

_FILE_ERROR = re.compile(rb"I/O error: ([^\r\n]+)")
_FILE_STOP = re.compile(rb"I/O error, PC: ")
# Events of the console's printer, the tapes and the disks. The RQ has a unit for its commands, 5 or
# 255, and another for a timer that never stops.
_TRANSFER = re.compile(r"(?m)^ +(TTO|TS|TM|RK|RL|RP|RQ unit (0|1|5|255))\b")
_FOLDED = re.compile(r"(:\t[0-7]+)\r?\n([0-7]+): thru ([0-7]+): same as above\.")
_OVERRUNS = re.compile(rb"simulator V3\.1\d")
_BURST, _TICK = 32, 500_000  # keys, 5,000 instructions apart; and instructions
_PR_SET_PDEATHSIG = 1
_TAIL_LINES = 20
_TAIL_BYTES = 8192


class SimulatorError(Error):
    """The simulator is missing, has gone, or did not say what was expected in time."""


class HostFileError(SimulatorError):
    """The host would not read or write a file of the simulator's, which has stopped."""


def failed_file(shown: bytes) -> HostFileError:
    """From the last output of a simulator that has stopped for an I/O error."""
    causes = [b"i/o error", *_FILE_ERROR.findall(shown)]
    return HostFileError(causes[-1].decode("latin-1").lower())


def failed_tape(shown: str) -> str | None:
    """Why the host would not take a magnetic tape's record. The simulator may carry on."""
    found = re.search(r"Magtape library I/O error: ([^\r\n]+)[\r\n]", shown)
    return found[1].lower() if found else None


def unfolded(shown: str) -> str:
    """What `examine` has listed, with a line for each word. SIMH 4 folds a run of equal ones."""

    def unfold(run: re.Match[str]) -> str:
        addresses = range(int(run[2], 8), int(run[3], 8) + 2, 2)
        return run[1].join(["", *(f"\n{at:o}" for at in addresses), ""])

    return _FOLDED.sub(unfold, shown)


def examined(shown: str) -> bytes:
    """The bytes of the words that `examine` has listed."""
    words = re.findall(r":\s+([0-7]+)", unfolded(shown))
    return b"".join(int(word, 8).to_bytes(2, "little") for word in words)


def typing_time(instructions: int) -> list[str]:
    """Commands that set the time from one key to the next.

    The register holds 0 in SIMH 3.8 and 5,000 in 3.12. In version 4 it counts microseconds, and
    its 1,041 are left alone.
    """
    return [f"deposit tti {only_if} time {instructions}" for only_if in (">4000", "==0")]


def install_line(package: str = "simh") -> str:
    """The command that installs a package, as Debian names it, on this host."""
    if sys.platform == "darwin":
        formulae = {"simh": "open-simh", "iverilog": "icarus-verilog"}
        return f"brew install {formulae.get(package, package)}"
    if shutil.which("dnf"):
        return f"sudo dnf install {package.removesuffix('-ice40')}"
    return f"sudo apt-get install {package}"


def find_simulator() -> Path:
    """The program that $SIMH names, or else the PDP-11 simulator on the path."""
    if named := os.environ.get("SIMH"):
        if found := shutil.which(named):
            return Path(found).absolute()
        raise SimulatorError(f"SIMH={named} is not a program; to get one: {install_line()}")
    for name in ("pdp11", "simh-pdp11", tools_dir() / "pdp11"):
        if found := shutil.which(name):
            return Path(found).absolute()
    raise SimulatorError(f"the simulator pdp11 is missing; to get it: {install_line()}")


def spawn(
    argv: Sequence[str | Path],
    cwd: Path,
    first: Callable[[], None] = lambda: None,
    needs: Sequence[int] = (),
) -> "pexpect.spawn[bytes]":
    """Start a program that cannot outlive this process.

    Its controlling terminal is a pty that only we hold, so however we end, it gets a hang-up.
    A running SIMH 4 survives that, so on Linux SIGKILL follows.
    The new process calls `first` before the program, with the descriptors that it `needs`.
    """

    class Spawn(pexpect.spawn):  # type: ignore[type-arg]
        def _spawnpty(self, args: list[str], **how: Any) -> Any:
            return super()._spawnpty(args, pass_fds=needs, **how)  # type: ignore[misc]

    def prepare() -> None:
        first()
        _die_with_parent()

    child: pexpect.spawn[bytes] = Spawn(
        shlex.join(map(str, argv)),
        cwd=str(cwd),
        timeout=None,
        echo=False,
        maxread=1 << 16,
        preexec_fn=prepare,
        use_poll=True,
    )
    child.delaybeforesend = None
    child.delayafterread = None
    child.ptyproc.delayafterclose = 0  # type: ignore[attr-defined]
    return child


def _die_with_parent() -> None:
    signal.signal(signal.SIGHUP, signal.SIG_DFL)  # even under nohup
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


class Console:
    """A running simulator, to be used in a `with` statement.

    It starts in `cwd`, at the `sim>` prompt, and is given `commands` one by one. SIMH cannot
    quote a file name, so attach files by plain names relative to `cwd`.
    """

    operations = 0  # the instructions that have been done outside SIMH, by a subclass

    def __init__(self, cwd: Path, commands: Sequence[str] = (), timeout: float = 60) -> None:
        self.timeout = timeout
        self.before = b""  # what the last expect() passed over
        self.match: re.Match[bytes] | None = None  # and what it found
        self._tail = b""
        self._in_bursts = False
        self.child = self._spawn(cwd)
        try:
            self.expect(SIM_PROMPT)
            self._banner = self.before
            self._prepare()
            for line in commands:
                self.command(line)
        except BaseException:
            self.close()
            raise

    def _spawn(self, cwd: Path) -> "pexpect.spawn[bytes]":
        return spawn([find_simulator()], cwd)

    def _prepare(self) -> None:
        """At the first `sim>` prompt: whatever a subclass must do before the caller's commands."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def send(self, data: bytes | str) -> None:
        """Type at the console."""
        rest = data.encode() if isinstance(data, str) else data
        if self._in_bursts and self.is_running():
            while rest and self._await_no_keys():
                if not self.is_running():
                    return  # SIMH would take the rest for a command
                rest = rest[self.child.send(rest[:_BURST]) :]
        while rest:
            rest = rest[self.child.send(rest) :]

    def guard_keys(self) -> None:
        """Before the boot of a system that is slow to take a key from the keyboard.

        SIMH 3.12 looks for a key soon after the last, and also at each tick of the clock, when it
        overwrites one that has yet to be taken. So it gets bursts, which fit between two ticks.
        """
        if _OVERRUNS.search(self._banner):
            self.command(f"deposit clk time {_TICK}")
            self._in_bursts = True

    def is_running(self) -> bool:
        """Whether the machine has the terminal, and not the `sim>` prompt."""
        return bool(termios.tcgetattr(self.child.child_fd)[6][termios.VINTR] == STOP_KEY)

    def has_keys(self) -> bool:
        """Whether the running machine has yet to take something that was typed."""
        with self._their_end() as theirs:
            return bool(select.select([theirs], [], [], 0)[0])

    @contextmanager
    def _their_end(self) -> Iterator[int]:
        theirs = os.open(self._terminal, os.O_RDONLY | os.O_NOCTTY)
        try:
            yield theirs
        finally:
            os.close(theirs)

    @cached_property
    def _terminal(self) -> bytes:
        ptsname = ctypes.CDLL(None).ptsname  # os has it only from Python 3.13
        ptsname.restype = ctypes.c_char_p
        return bytes(ptsname(self.child.child_fd))

    def _await_no_keys(self) -> bool:
        """False after a second: the simulator may be waiting for its output to be read."""
        deadline = time.monotonic() + 1
        while self.has_keys():
            if time.monotonic() > deadline:
                return False
            time.sleep(0.002)
        time.sleep(0.002)  # for the look that follows the last key
        return True

    def expect(self, *patterns: Pattern, timeout: float | None = None) -> int:
        """Wait for literal bytes or a compiled expression, and return the index of what came."""
        compiled = [re.compile(re.escape(p)) if isinstance(p, bytes) else p for p in patterns]
        limit = self.timeout if timeout is None else timeout
        try:
            index = self.child.expect_list([*compiled, _FILE_STOP], timeout=limit)
        except pexpect.TIMEOUT:
            raise self.failure(f"no {compiled[0].pattern!r} within {limit:g} s") from None
        except pexpect.EOF:
            raise self.failure("the simulator has gone") from None
        assert isinstance(self.child.match, re.Match)
        self.before, self.match = self.child.before or b"", self.child.match
        self._tail = (self._tail + self.before + self.match[0])[-_TAIL_BYTES:]
        if index == len(compiled):
            self.close()
            raise failed_file(self._tail)
        return index

    def command(self, line: str, timeout: float | None = None) -> str:
        """At the `sim>` prompt: give a command, and return what it prints before the next one."""
        self.send(line + "\n")
        self.expect(SIM_PROMPT, timeout=timeout)
        return self.before.decode("latin-1").replace("\r", "")

    def examine(self, place: str) -> int:
        """At the `sim>` prompt: a register, or the word at an octal address."""
        return int(self.command(f"examine {place}").split()[-1], 8)

    def memory(self, start: int, size: int) -> bytes:
        """At the `sim>` prompt: bytes from a physical address on."""
        shown = self.command(f"examine {start & ~1:o}-{(start + size - 1) & ~1:o}")
        return examined(shown)[start & 1 :][:size]

    def is_idle(self) -> bool:
        """At the `sim>` prompt: whether the CPU waits, and not for a transfer or its interrupt."""
        if not self.examine("wait") or _TRANSFER.search(self.command("show queue")):
            return False
        return not (self.examine("ireq[4]") or self.examine("ireq[5]"))

    def start(self, line: str = "cont") -> None:
        """At the `sim>` prompt: give a command that sets the machine going, such as `boot rk0`."""
        self.send(line + "\n")
        # SIMH drops what is typed before it has taken the terminal over, so wait for that.
        fd, deadline = self.child.child_fd, time.monotonic() + self.timeout
        while not self.is_running() and time.monotonic() < deadline:
            if select.select([fd], [], [], 0.0002)[0]:
                break

    def stop(self) -> None:
        """Stop the running machine and wait for `sim>`, where it costs the host nothing."""
        self.send(STOP_KEY)
        self.expect(SIM_PROMPT)

    def interrupt(self) -> None:
        """Have the machine stop, unless it has.  Typing ^E would discard output on its way."""
        # As it stops, SIMH discards the keys that it has not taken. But that misses any that the
        # host's kernel has yet to hand over, and those would be read at `sim>` as commands.
        with suppress(OSError, termios.error), self._their_end() as theirs:  # it may have gone
            termios.tcflush(theirs, termios.TCIFLUSH)
        # At `sim>` a SIGINT is fatal, so the simulator is held while we look where it is.
        self.child.kill(signal.SIGSTOP)
        try:
            if self.is_running():
                self.child.kill(signal.SIGINT)
        finally:
            self.child.kill(signal.SIGCONT)

    def quit(self) -> None:
        """At the `sim>` prompt: leave, so that every attached file is written out."""
        self.send("quit\n")
        try:
            self.child.expect(pexpect.EOF, timeout=self.timeout)
        except pexpect.TIMEOUT:
            raise self.failure("the simulator did not quit") from None
        finally:
            self.close()

    def close(self) -> None:
        """End the simulator at once, as a power cut would."""
        if self.child.isalive():
            self.child.kill(signal.SIGKILL)
            self.child.wait()
        self.child.close()

    def failure(self, what: str) -> SimulatorError:
        """An error that shows the console's last lines."""
        text = (self._tail + (self.child.before or b"")[-_TAIL_BYTES:]).decode("latin-1")
        lines = re.sub(r"[^\n\t -~]", "", text).splitlines()[-_TAIL_LINES:]
        return SimulatorError("\n    ".join([f"{what}; the console's last lines:", *lines]))


# Console, or what stands in for it, given the folder and the commands.
Simulator = Callable[[Path, Sequence[str]], Console]
