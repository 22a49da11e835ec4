"""Watch a program run on the pack or a tape, from its first instruction to its exit call."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from chacha11.asm.aout import Aout
from chacha11.asm.symbols import TEXT
from chacha11.errors import Error
from chacha11.hardware.console import Hardware, JoinedConsole
from chacha11.hardware.device import Usage
from chacha11.hardware.fittings import Operation
from chacha11.hardware.history import Recorder
from chacha11.sim.instruction import SP, parse
from chacha11.sim.machine import BUILDS, Result
from chacha11.sim.record import histories
from chacha11.sim.simh import SIM_PROMPT, Console
from chacha11.sim.trace import Trace
from chacha11.systems.pack.machine import Job, PackMachine
from chacha11.systems.pack.mktape import TAPES
from chacha11.systems.pack.tapemachine import TapeJob, TapeMachine

KILOBYTES = 56

_TAPES = {tape.program: tape for tape in TAPES}


@dataclass(frozen=True)
class Command:
    """The arguments of `Machine.run`. A program such as tape-16k stands for that tape's chacha.

    On the pack, `typed` is waiting at the console when the program starts, and the machine may
    have `hardware`.
    """

    argv: Sequence[str]
    stdin: bytes = b""
    files: Mapping[str, bytes] = field(default_factory=dict)
    pipe: bool = False
    typed: bytes = b""
    hardware: Hardware | None = None


@dataclass(frozen=True)
class Run:
    """The instructions of a program, and apart from them those of the monitor.

    `user` has the accesses to a board. The new instructions are not in it, but in `extension`.
    `usage` is the hardware's, during what was traced.
    """

    program: Aout
    user: Trace
    system: Trace
    result: Result
    extension: Sequence[Operation] = ()
    usage: Usage = field(default_factory=Usage)

    def stack(self) -> int:
        """The bytes of stack that the program used.  It starts with `mov sp,r1`."""
        decoded = [parse(text) for text in self.user.texts]
        seen = [
            values[np.array([getattr(i, side).register == SP for i in decoded])[self.user.code]]
            for side, values in (("src", self.user.src), ("dst", self.user.dst))
        ]
        lowest = min(values[values != 0].min(initial=seen[0][0]) for values in seen)
        return int(seen[0][0] - lowest) + 2


def load(programs: Path, build: str, name: str) -> Aout:
    """A program from a folder laid out as build/."""
    return Aout.from_bytes((programs / build / name).read_bytes())


def routine(program: Aout, address: int) -> str:
    """The nearest global name at or before an address in the text."""
    starts = {value: name for name, (kind, value) in program.symbols.items() if kind == TEXT}
    return starts.get(max((start for start in starts if start <= address), default=0), "start")


@contextmanager
def started(programs: Path, build: str, command: Command) -> Iterator[Job | TapeJob]:
    """Stopped before the program's first instruction, with a breakpoint at its exit call."""
    cpu, (name, *arguments) = "11/20" if build == BUILDS[0] else "11/40", command.argv
    program = load(programs, build, name)
    booted: AbstractContextManager[Job | TapeJob]
    if name in _TAPES:
        entry = program.address("main")
        tape = TapeMachine(cpu, _TAPES[name], programs)
        booted = tape.boot(["chacha", *arguments], command.stdin, command.files)
    else:
        entry = 0
        pack = PackMachine(cpu, build, programs, KILOBYTES, command.hardware)
        booted = pack.boot(command.argv, command.stdin, command.files, pipe=command.pipe)
    with booted as job:
        job.console.stop()
        job.console.command(f"break {entry:o}")
        job.console.start()
        job.console.send(job.line + "\r")
        job.console.expect(SIM_PROMPT)
        job.console.command(f"nobreak {entry:o}")
        job.console.command(f"break {_exit_call(program, name):o}")
        if command.typed:
            _type_ahead(job.console, load(programs, BUILDS[0], "monitor"), command.typed)
        yield job


def _exit_call(program: Aout, name: str) -> int:
    return program.address("exit_clean" if name in _TAPES else "sys_exit")


def _type_ahead(console: Console, monitor: Aout, keys: bytes) -> None:
    """Straight into the monitor's ring, since a machine that is stepped takes no keys."""
    moved = KILOBYTES * 1024 - monitor.address("_end")
    ring = console.examine(f"{moved + monitor.address('kbd_ring'):o}")
    counter = f"{moved + monitor.address('kbd_typed'):o}"
    before = console.examine(counter)
    for number, key in enumerate(keys, before):
        at = ring + number % monitor.address("RING")
        word = console.examine(f"{at & ~1:o}") | key << 8 * (at & 1)
        console.command(f"deposit {at & ~1:o} {word:o}")
    console.command(f"deposit {counter} {before + len(keys):o}")


def finish(job: Job | TapeJob) -> Result:
    """Let a program that is stopped at its exit call end."""
    job.console.command("nobreak all")
    job.console.start()
    return job.collect()


def _stepping_over(console: Console, entries: Sequence[int], recorder: Recorder) -> Iterator[bytes]:
    while True:
        for entry in entries:
            console.command(f"break {entry:o}")
        if isinstance(console, JoinedConsole):
            yield from recorder.histories(console)
        else:
            yield from histories(console)
        if console.examine("pc") not in entries:
            return
        for entry in entries:
            console.command(f"nobreak {entry:o}")
        back = console.examine(f"{console.examine('sp'):o}")
        for line in f"break {back:o}", "cont", f"nobreak {back:o}":
            console.command(line)


def watch(programs: Path, build: str, command: Command, over: Sequence[str] = ()) -> Run:
    """Trace one command, but not its calls of the routines in `over`.

    What it writes on the console meanwhile is not kept.
    """
    program = load(programs, build, command.argv[0])
    entries, recorder = [program.address(name) for name in over], Recorder()
    with started(programs, build, command) as job:
        trace = Trace.read(_stepping_over(job.console, entries, recorder))
        if job.console.examine("pc") != _exit_call(program, command.argv[0]):
            raise Error(f"the trace of {command.argv[0]} stopped before its exit call")
        result = finish(job)
    on_tape = command.argv[0] in _TAPES
    own = trace.pc < (program.address("trap_check_intr") if on_tape else len(program.text))
    return Run(program, trace[own], trace[~own], result, recorder.operations, recorder.usage)
