"""The real chacha(1), on the stand-alone pack in SIMH, as a filter for the host.

The data goes by paper tape, and both tapes are pipes: it may have any length, and touches no disk.
The pack holds the key, so its file is unlinked before it is written, and zeroed afterwards.
The guest sees only fixed file names, never the user's.
"""

import os
import re
import select
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from io import FileIO
from pathlib import Path

import pexpect

from chacha11.errors import file_errors
from chacha11.host.streams import Source
from chacha11.media.pack import SIZE, Pack
from chacha11.sim.machine import SEED_BYTES, SEED_NAME
from chacha11.sim.simh import SIM_PROMPT, Console, Simulator, SimulatorError, find_simulator
from chacha11.systems.pack import dialogue, mkpack
from chacha11.systems.pack.machine import skip_jitter
from chacha11.systems.pack.mkpack import HARDWARE_FORMS

_MEMORY = "/dev/shm"
_TIMEOUT = 120  # seconds in which neither tape moves nor hardware works, though there is input
_PROMPT = re.compile(rb"(?m)^" + re.escape(dialogue.PROMPT))
_QUESTION = re.compile(rb"(?m)^passphrase[a-z, ]*: ")


class Guest:
    """A PDP-11 at its prompt, good for one command."""

    def __init__(
        self, console: Console, disk: FileIO, reader: FileIO, punch: FileIO, command: str
    ) -> None:
        self._console, self._disk, self._reader, self._punch = console, disk, reader, punch
        self._command = command
        self._passphrase: bytes | None = None
        self.status = 0
        self.messages: list[str] = []

    def run(
        self, arguments: Sequence[str], source: Source | None, passphrase: bytes | None = None
    ) -> Iterator[bytes]:
        """Yield chacha's output as it is punched; then `status` and `messages` are set."""
        console, self._passphrase = self._console, passphrase
        line = dialogue.command_line([self._command, *arguments], "/dev/ptr", "/dev/ptp")
        dialogue.enter(console, line)
        yield from self._move_tapes(source)
        self.messages = (console.child.before or b"").decode("latin-1").splitlines()
        dialogue.enter(console, "status")
        console.expect(_PROMPT)
        self.status = int(console.before)
        yield self._punched()  # makes room for what SIMH flushes as it stops
        console.stop()
        yield self._punched()

    def file(self, name: str) -> bytes:
        """A file as the command left it."""
        return Pack.from_bytes(os.pread(self._disk.fileno(), SIZE, 0)).get(name)

    def _move_tapes(self, source: Source | None) -> Iterator[bytes]:
        """Copy both tapes until the prompt returns. A read error does not end the tape."""
        pending, activity, since = b"", self._activity(), time.monotonic()
        while not self._at_prompt():
            if source is None:
                self._reader.close()
            inputs = [source.fileno()] if source and not pending else []
            unbounded = inputs or self._passphrase is not None  # -w has no bound
            readable, writable, _ = select.select(
                [self._console.child.child_fd, self._punch.fileno(), *inputs],
                [self._reader] if pending else [],
                [],
                None if unbounded else _TIMEOUT,
            )
            if punched := self._punch.fileno() in readable:
                yield self._punched()
            if unbounded or punched or writable or activity != self._activity():
                activity, since = self._activity(), time.monotonic()
            elif time.monotonic() - since >= _TIMEOUT:
                raise SimulatorError(f"the PDP-11 has moved no tape for {_TIMEOUT} s")
            if writable:
                with suppress(BrokenPipeError):  # the console will tell why
                    pending = pending[self._reader.write(pending) or 0 :]
            if source and source.fileno() in readable and not (pending := source.read()):
                source = None

    def _activity(self) -> tuple[bytes | None, int]:
        return self._console.child.before, self._console.operations

    def _at_prompt(self) -> bool:
        child = self._console.child
        outcome = child.expect([pexpect.TIMEOUT, _PROMPT, _QUESTION, SIM_PROMPT, pexpect.EOF], 0)
        if outcome == 2 and self._passphrase is not None:
            self._console.send(self._passphrase + b"\r")
        elif outcome > 1:
            raise SimulatorError("the simulator stopped before chacha had finished")
        return outcome == 1

    def _punched(self) -> bytes:
        return self._punch.read() or b""


@contextmanager
def boot(cpu: str, files: Mapping[str, bytes], hardware: str | None) -> Iterator[Guest]:
    """A guest whose pack holds these files and a fresh seed. `hardware` is in HARDWARE_FORMS."""
    find_simulator()
    programs = mkpack.built(*[Path(HARDWARE_FORMS[hardware]).name] if hardware else [])
    pack, command = mkpack.pristine(programs), "chacha"
    if hardware and hardware != "board":
        command = HARDWARE_FORMS[hardware]
        pack.files[command] = mkpack.bare(programs, [command]).files[command]
    simulator = _with_hardware(programs, hardware) if hardware else Console
    with ExitStack() as stack:
        with file_errors("the simulator's scratch files"):
            console, disk, reader, punch = _attach(simulator, cpu, pack.to_bytes(), stack)
            for name, content in {**files, SEED_NAME: os.urandom(SEED_BYTES)}.items():
                pack.put(name, content, 0o600)
            stack.callback(_overwrite, disk, bytes(SIZE))
            stack.callback(console.close)  # first, so that nothing is written after the zeros
            _overwrite(disk, pack.to_bytes())
        console.start(dialogue.BOOT)
        console.expect(_PROMPT)
        skip_jitter(console, programs)  # no copy of this seed is ever booted
        yield Guest(console, disk, reader, punch, command)


def _with_hardware(programs: Path, kind: str) -> Simulator:
    from chacha11.hardware.console import Hardware, JoinedConsole  # imported only when needed

    joined = [programs / name for name in (mkpack.MONITOR, HARDWARE_FORMS[kind])]
    return lambda folder, commands: JoinedConsole(folder, commands, Hardware(kind), joined)


def _attach(
    simulator: Simulator, cpu: str, image: bytes, stack: ExitStack
) -> tuple[Console, FileIO, FileIO, FileIO]:
    """Return a simulator, and our ends of its disk, reader and punch, all of them unlinked."""
    where = _MEMORY if os.access(_MEMORY, os.W_OK) else None
    with tempfile.TemporaryDirectory(prefix="chacha11-", dir=where) as name:
        folder = Path(name)
        (folder / "pack").write_bytes(image)
        os.mkfifo(folder / "reader")
        os.mkfifo(folder / "punch")
        disk = stack.enter_context(FileIO(folder / "pack", "r+"))
        punch = stack.enter_context(FileIO(folder / "punch", opener=_open_nonblocking))
        with FileIO(folder / "reader", opener=_open_nonblocking):  # a writer needs a reader
            reader = stack.enter_context(FileIO(folder / "reader", "w", opener=_open_nonblocking))
            commands = [
                *dialogue.setup(cpu, "pack", poll=dialogue.FAST_POLL),
                "attach -r ptr reader",
                "attach ptp punch",
                "deposit ptr time 1",
                "deposit ptp time 1",
            ]
            return stack.enter_context(simulator(folder, commands)), disk, reader, punch


def _open_nonblocking(path: str, flags: int) -> int:
    return os.open(path, flags | os.O_NONBLOCK)


def _overwrite(disk: FileIO, image: bytes) -> None:
    with open(disk.fileno(), "r+b", closefd=False) as file:
        file.seek(0)
        file.write(image)
