"""Give SIMH many commands at once, and separate its output from the simulated machine's."""

import os
import re
import secrets
import select
import time
from collections.abc import Sequence
from dataclasses import dataclass

from chacha11.sim.simh import SIM_PROMPT, SimulatorError, unfolded

_STOP = re.compile(rb"(?s)(.*)(\r\n([^\r\n]+), PC: ([0-7]+)[^\r\n]*\r\n)")
_VALUE = re.compile(r"(?m)^(\w+):\t([0-7]+)")


@dataclass(frozen=True)
class Stop:
    """The end of a run."""

    printed: bytes  # by the machine
    message: bytes  # by SIMH
    reason: bytes
    pc: int
    values: dict[str, int]  # what was examined then

    @property
    def at_breakpoint(self) -> bool:
        return self.reason.endswith(b"Breakpoint")

    @property
    def expired(self) -> bool:
        return self.reason.endswith(b"Step expired")


class Batch:
    """The terminal `fd` of a simulator at `sim>`, where nothing else may be typed meanwhile."""

    def __init__(self, fd: int, timeout: float) -> None:
        self._fd, self._timeout = fd, timeout
        self._mark = secrets.token_hex(8)  # which the machine cannot print
        self._received = bytearray()
        self._prompts_due = 0  # prompts that come before the machine's output

    def ask(self, lines: Sequence[str]) -> dict[str, int]:
        """The values that these commands show, by register, or by address in octal."""
        return _values(self._exchange(lines))

    def launch(self, lines: Sequence[str]) -> None:
        """Only the last of these sets the machine going, and the others print nothing."""
        self._prompts_due = len(lines) - 1
        self._write(lines)

    def may_have_stopped(self, timeout: float) -> int | None:
        """Listen once. Gives the pc, if what has come ends like SIMH's message of a stop."""
        self._transfer(b"", timeout)
        found = self._received.endswith(SIM_PROMPT) and _STOP.fullmatch(
            self._received[: -len(SIM_PROMPT)]
        )
        return int(found[4], 8) if found else None

    def stop(self, questions: Sequence[str]) -> Stop:
        """Call after the machine stops. Only the last stop message in the output is SIMH's own."""
        shown, *answers = self._exchange(questions).rsplit(SIM_PROMPT, len(questions) + 1)
        *complaints, shown = shown.split(SIM_PROMPT, self._prompts_due)
        found = _STOP.fullmatch(shown)
        if any(complaints) or not found:
            said = (b"".join(complaints) or shown).decode("latin-1").strip()
            raise SimulatorError(f"the simulator says: {said.splitlines()[0]}")
        return Stop(found[1], found[2], found[3], int(found[4], 8), _values(b"".join(answers)))

    def _exchange(self, lines: Sequence[str]) -> bytes:
        self._write([*lines, f"echo {self._mark}"])
        end, deadline = f"{self._mark}\r\n".encode() + SIM_PROMPT, time.monotonic() + self._timeout
        while not self._received.endswith(end):
            self._transfer(b"", self._until(deadline))
        received = bytes(self._received[: -len(end)])
        self._received.clear()
        return received

    def _write(self, lines: Sequence[str]) -> None:
        """SIMH reads no more while its prompts are unread, so this listens as it types."""
        rest, deadline = "\n".join([*lines, ""]).encode(), time.monotonic() + self._timeout
        os.set_blocking(self._fd, False)
        try:
            while rest:
                rest = rest[self._transfer(rest, self._until(deadline)) :]
        finally:
            os.set_blocking(self._fd, True)

    def _until(self, deadline: float) -> float:
        if (left := deadline - time.monotonic()) < 0:
            raise SimulatorError(f"the simulator has not answered for {self._timeout:g} s")
        return left

    def _transfer(self, data: bytes, timeout: float) -> int:
        """Read what there is, and write what will go. Gives the number of bytes written."""
        readable, writable, _ = select.select([self._fd], [self._fd] if data else [], [], timeout)
        try:
            if readable:
                if not (more := os.read(self._fd, 1 << 16)):
                    raise EOFError
                self._received += more
            return os.write(self._fd, data) if writable else 0
        except BlockingIOError:
            return 0
        except (EOFError, OSError):
            raise SimulatorError("the simulator has gone") from None


def _values(shown: bytes) -> dict[str, int]:
    found = _VALUE.findall(unfolded(shown.replace(SIM_PROMPT, b"").decode("latin-1")))
    return {name: int(value, 8) for name, value in found}
