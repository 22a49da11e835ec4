"""Run a program on the stand-alone pack, on a freshly booted 11/20 or 11/40."""

import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from chacha11.asm.aout import Aout
from chacha11.host import table
from chacha11.media.pack import Pack
from chacha11.sim.machine import Result
from chacha11.sim.simh import Console
from chacha11.systems.pack import dialogue, mkpack

if TYPE_CHECKING:
    from chacha11.hardware.console import Hardware

_FITS_48K = 41_200  # bytes of program, beside the monitor and a stack
_LARGE = {name for name, each in table.programs().items() if (each.memory or 0) > _FITS_48K}

_DISK, _READER, _PUNCH = "pack.dsk", "reader.ptr", "punch.ptp"
_STDIN, _STDOUT = ".0", ".1"
_LARGE_INPUT = 1 << 20  # its output might not fit on the pack, and goes to the punch


@dataclass(frozen=True)
class Job:
    """A machine that is running and at its prompt, and the line that will start the program.

    To get control at the program's first instruction: `console.stop()`, `break 0`,
    `console.start()`, and send `line` and a carriage return.
    """

    console: Console
    line: str
    disk: Path

    def collect(self, timeout: float = 120) -> Result:
        """Once `line` has been typed, and with the machine running: wait for the result."""
        status, messages = dialogue.wait(self.console, timeout)
        files = Pack.from_bytes(self.disk.read_bytes()).user_files()
        contents = {name: file.data for name, file in files.items()}
        contents.pop(_STDIN, None)
        stdout = contents.pop(_STDOUT, b"")
        if (punch := self.disk.with_name(_PUNCH)).exists():
            self.console.stop()
            self.console.command("detach ptp")
            stdout = punch.read_bytes()
        return Result(status, stdout, messages.removeprefix(self.line + "\n"), contents)


@dataclass(frozen=True)
class PackMachine:
    """A `Machine`. `programs` is laid out as build/; `kilobytes` overrides the size of memory.

    With `hardware`, the machine is joined to that Verilog. Without `jitter`, the monitor is told
    that it has gathered that already: so a run waits for nothing, and can be repeated.
    """

    cpu: str
    build: str
    programs: Path
    kilobytes: int | None = None
    hardware: "Hardware | None" = None
    jitter: bool = False

    def run(
        self,
        argv: Sequence[str],
        stdin: bytes = b"",
        files: Mapping[str, bytes] | None = None,
        *,
        pipe: bool = False,
        timeout: float = 120,
    ) -> Result:
        with self.boot(argv, stdin, files, pipe=pipe) as job:
            job.console.send(job.line + "\r")
            return job.collect(timeout)

    @contextmanager
    def boot(
        self,
        argv: Sequence[str],
        stdin: bytes = b"",
        files: Mapping[str, bytes] | None = None,
        *,
        pipe: bool = False,
    ) -> Iterator[Job]:
        """The first half of `run`, for a caller that wants to watch the program."""
        program = f"{self.build}/{argv[0]}"
        punch = len(stdin) > _LARGE_INPUT
        line = dialogue.command_line(
            [program, *argv[1:]], "/dev/ptr" if pipe else _STDIN, "/dev/ptp" if punch else _STDOUT
        )
        pack = mkpack.bare(self.programs, [program])
        for name, data in (files or {}).items():
            pack.put(name, data, 0o600)
        if not pipe:
            pack.put(_STDIN, stdin)
        kilobytes = self.kilobytes or (56 if argv[0] in _LARGE else 48)
        commands = dialogue.setup(self.cpu, _DISK, kilobytes, dialogue.FAST_POLL)
        with tempfile.TemporaryDirectory(prefix="chacha11-") as name:
            folder = Path(name)
            (folder / _DISK).write_bytes(pack.to_bytes())
            if pipe:
                (folder / _READER).write_bytes(stdin)
                commands += [f"attach ptr {_READER}", "deposit ptr time 1"]
            if punch:
                commands += [f"attach ptp {_PUNCH}", "deposit ptp time 1"]
            with self._console(folder, commands, program) as console:
                console.start(dialogue.BOOT)
                console.expect(b"\n" + dialogue.PROMPT)
                if not self.jitter:
                    skip_jitter(console, self.programs, kilobytes)
                yield Job(console, line, folder / _DISK)

    def _console(self, folder: Path, commands: Sequence[str], program: str) -> Console:
        if not self.hardware:
            return Console(folder, commands)
        joined = [self.programs / name for name in (mkpack.MONITOR, program)]
        return self.hardware.console(folder, commands, joined)


def skip_jitter(console: Console, programs: Path, kilobytes: int = 56) -> None:
    """As in `dialogue`, for an RK05."""
    address = Aout.from_bytes((programs / mkpack.MONITOR).read_bytes()).address
    moved = kilobytes * 1024 - address("_end")
    dialogue.skip_jitter(console, lambda name: moved + address(name))


@dataclass(frozen=True)
class Packs:
    """A `Site`. Nothing is shared: each run has a pack and a boot of its own."""

    programs: Path

    def machine(self, cpu: str, build: str) -> PackMachine:
        return PackMachine(cpu, build, self.programs)
