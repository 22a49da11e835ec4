"""Run chacha from a paper tape, on a freshly loaded machine."""

import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from chacha11.errors import Error, UsageError
from chacha11.sim.machine import BUILDS, SEED_NAME, Result
from chacha11.sim.simh import Console
from chacha11.systems.pack import dialogue
from chacha11.systems.pack.mktape import Tape

_READER, _PUNCH = "reader.ptr", "punch.ptp"


@dataclass(frozen=True)
class TapeJob:
    """As machine.Job."""

    console: Console
    line: str
    punch: Path

    def collect(self, timeout: float = 120) -> Result:
        status, messages = dialogue.wait(self.console, timeout)
        self.console.stop()
        self.console.command("detach ptp")
        return Result(status, self.punch.read_bytes(), messages.removeprefix(self.line + "\n"), {})


@dataclass(frozen=True)
class TapeMachine:
    """A `Machine` with the least memory that will do, whose input is always the reader.

    Its only files are the key, as a line of hex, and the seed, and neither is given back.
    """

    cpu: str
    tape: Tape
    programs: Path
    build: str = BUILDS[0]

    def run(
        self,
        argv: Sequence[str],
        stdin: bytes = b"",
        files: Mapping[str, bytes] | None = None,
        *,
        pipe: bool = True,
        timeout: float = 120,
    ) -> Result:
        with self.boot(argv, stdin, files) as job:
            job.console.send(job.line + "\r")
            return job.collect(timeout)

    @contextmanager
    def boot(
        self, argv: Sequence[str], stdin: bytes = b"", files: Mapping[str, bytes] | None = None
    ) -> Iterator[TapeJob]:
        """The first half of `run`, for a caller that wants to watch the program."""
        files = files or {}
        if others := files.keys() - {"key", SEED_NAME}:
            raise UsageError(f"{min(others)}: a tape has no such file")
        commands = [
            *dialogue.processor(self.cpu, self.tape.kilobytes, dialogue.FAST_POLL),
            f"load {self.tape.file}",
            *self._seeding(files.get(SEED_NAME, b"")),
            *(f"attach ptr {_READER}", "deposit ptr time 1"),
            *(f"attach ptp {_PUNCH}", "deposit ptp time 1"),
        ]
        with tempfile.TemporaryDirectory(prefix="chacha11-") as name:
            folder = Path(name)
            (folder / self.tape.file).write_bytes(self.tape.punched(self.programs))
            (folder / _READER).write_bytes(stdin)
            with Console(folder, commands) as console:
                console.start("go")
                console.expect(b"\n" + dialogue.PROMPT)
                dialogue.skip_jitter(console, self.tape.linked(self.programs).address)
                if "key" in files:
                    _type_key(console, files["key"])
                line = dialogue.command_line(argv, "/dev/ptr", "/dev/ptp")
                yield TapeJob(console, line, folder / _PUNCH)

    def _seeding(self, seed: bytes) -> list[str]:
        """Nothing that can be typed gives a seed of one's own choice."""
        linked = self.tape.linked(self.programs)
        places = enumerate(seed, linked.address("tape_seed"))
        lines = [f"deposit -b {at:o} {byte:o}" for at, byte in places]
        return [*lines, f"deposit {linked.address('tape_seed_missing'):o} 0"] if seed else []


def _type_key(console: Console, digits: bytes) -> None:
    console.send(b"key\r" + 2 * (digits.strip() + b"\r"))
    status, messages = dialogue.wait(console)
    if status:
        raise Error(messages)
