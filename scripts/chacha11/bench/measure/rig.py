"""Run a cipher that may trap, halt or never end. Each run is stepped, and so has a limit."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from chacha11.asm.aout import Aout
from chacha11.bench.measure.rfc8439 import Case
from chacha11.errors import Error
from chacha11.media.pack import Pack
from chacha11.sim import record
from chacha11.sim.simh import SIM_PROMPT, SimulatorError
from chacha11.sim.trace import HISTORY, Trace
from chacha11.systems.pack import dialogue
from chacha11.systems.pack.machine import Job, PackMachine
from chacha11.systems.pack.watch import KILOBYTES, load, routine

CPUS = {"1120": "11/20", "1140": "11/40"}  # by build
PROGRAM = "chacha"

_TRAPS = {0o4: "a bus error", 0o10: "an illegal instruction", 0o14: "an unexpected trap"}
_STEPS, _STEPS_A_BYTE = 1_000_000, 10_000  # the small core takes an 11/20 about 450
_TIMEOUT = 10  # seconds, for a monitor that a program has written over
_NOTICE = re.compile(r"^step \d+\n|\n(Step expired|Breakpoint).*\n")


class FaultError(Error):
    """The program did not run to its end. The message has no subject: "halts in ..."."""


class Rig:
    """A booted pack that has a build's chacha, and the files for these cases.

    After a FaultError it is of no more use.
    """

    def __init__(self, job: Job, program: Aout, lines: Mapping[Case, str]) -> None:
        self.console, self.program = job.console, program
        self.is_traced_whole = True
        self._disk, self._lines = job.disk, lines
        self._left, self._printed = 0, ""
        self._histories: list[bytes] = []
        self._traps: dict[int, str] = {}

    def start(self, case: Case) -> None:
        """Stop before the program's first instruction."""
        console = self.console
        console.command("break 0")
        console.start()
        console.send(self._lines[case] + "\r")
        try:
            console.expect(SIM_PROMPT, timeout=_TIMEOUT)
        except SimulatorError:
            raise FaultError("writes over the monitor") from None
        console.command("nobreak all")
        self._traps = {console.examine(f"{vector:o}"): name for vector, name in _TRAPS.items()}
        for address in *self._traps, self.program.address("sys_exit"):
            console.command(f"break {address:o}")
        self._left, self._histories = _STEPS + _STEPS_A_BYTE * len(case.text), []
        self._printed, self.is_traced_whole = "", True

    def run_to(self, address: int, traced: int = 0) -> bool:
        """False if the program exits first. Up to `traced` instructions are kept for `trace`."""
        console, end = self.console, self.program.address("sys_exit")
        console.command(f"break {address:o}")
        limit = self._left
        while self._left > 0:
            steps = min(self._left, traced, HISTORY) or self._left
            if traced:
                console.command(f"set cpu history={HISTORY}")  # which also empties it
            shown = console.command(f"step {steps}")
            if traced:
                self._histories.append(record.history(console))
                console.command("set cpu history=0")
                traced -= steps
            else:
                self.is_traced_whole = False
            pc = console.examine("pc")
            self._printed += _NOTICE.sub("", shown)
            if pc in self._traps:
                back = console.examine(f"{console.examine('sp') & 0o177776:o}")
                raise FaultError(f"gets {self._traps[pc]}, {self._place(back)}")
            if pc in (address, end):
                if address != end:
                    console.command(f"nobreak {address:o}")
                return pc == address
            if "Step expired" not in shown:
                how = "halts" if "HALT instruction" in shown else "stops the machine"
                raise FaultError(f"{how}, {self._place(pc)}")
            self._left -= steps
        raise FaultError(f"has not ended after {limit:,} instructions, {self._place(pc)}")

    def trace(self) -> Trace:
        """Of the program's own instructions, since `start`."""
        whole = Trace.read(self._histories)
        return whole[whole.pc < len(self.program.text)]

    def finish(self, traced: int = 0) -> bytes:
        """Run to the end, and give the output."""
        self.run_to(self.program.address("sys_exit"), traced)
        if status := self.console.examine("r0"):
            said = "".join(filter(str.isprintable, self._printed.strip()))[:80]
            raise FaultError(f"exits with status {status}{': ' * bool(said)}{said}")
        self.console.command("nobreak all")
        shown = ""
        for _ in range(100):
            shown += _NOTICE.sub("", self.console.command("step 20000"))
            if shown.endswith(dialogue.PROMPT.decode()):
                return self._output()
        raise FaultError("writes over the monitor")

    def run(self, case: Case, traced: int = 0) -> bytes:
        self.start(case)
        return self.finish(traced)

    def _output(self) -> bytes:
        try:
            return Pack.from_bytes(self._disk.read_bytes()).files["out"].data
        except (Error, KeyError):
            raise FaultError("writes over the monitor") from None

    def _place(self, pc: int) -> str:
        name = routine(self.program, pc)
        start = self.program.symbols.get(name)
        if not start or not start.value <= pc <= len(self.program.text):
            return f"at {pc:06o}, outside its code"
        return f"near {name}+0{pc - start.value:o}"


@contextmanager
def booted(programs: Path, build: str, *cases: Case) -> Iterator[Rig]:
    files: dict[str, bytes] = {}
    lines: dict[Case, str] = {}
    for n, case in enumerate(cases):
        files |= {f"key{n}": f"{case.key.hex()}\n".encode(), f"in{n}": case.text}
        flags = f"-k key{n} -n {case.nonce.hex()} -c {case.counter}"
        lines[case] = f"{build}/{PROGRAM} {flags} <in{n} >out"
    with PackMachine(CPUS[build], build, programs, KILOBYTES).boot([PROGRAM], files=files) as job:
        job.console.stop()
        yield Rig(job, load(programs, build, PROGRAM), lines)
