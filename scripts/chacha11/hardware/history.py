"""Trace a machine that is joined to the Verilog."""

from collections.abc import Iterator
from pathlib import Path

from chacha11.hardware.console import JoinedConsole
from chacha11.hardware.device import Usage
from chacha11.hardware.fittings import Access, Operation
from chacha11.sim.record import MAX_INSTRUCTIONS
from chacha11.sim.simh import SIM_PROMPT, SimulatorError
from chacha11.sim.trace import HEADING, HISTORY, HistoryFormatError

# SIMH goes through its whole history to show it or to empty it, and both are done at every stop.
_LENGTH = 4096
_FILE = "history"


class Recorder:
    """Gathers what the Verilog does while `histories` are taken."""

    def __init__(self) -> None:
        self.operations: list[Operation] = []
        self.usage = Usage()

    def histories(self, console: JoinedConsole) -> Iterator[bytes]:
        """As `record.histories`, with each access to the board in its place."""
        file, before = Path(str(console.child.cwd)) / _FILE, console.usage
        file.write_bytes(HEADING)
        console.command(f"set cpu history={_LENGTH}")
        lines: list[bytes] = []
        count = given = 0
        questions = [f"show @{_FILE} cpu history", "set cpu history"]
        for stop, served in enumerate(console.stops(_LENGTH, questions)):
            lines.append(_take(file))
            count += lines[-1].count(b"\n")
            lines += [_line(each) for each in served if isinstance(each, Access)]
            self.operations += [each for each in served if isinstance(each, Operation)]
            if count > given + HISTORY:
                yield HEADING + b"".join(lines)
                lines, given = [], count
            if max(count, (stop - console.operations) * _LENGTH) > MAX_INSTRUCTIONS:
                raise SimulatorError(
                    f"the traced program ran on past {MAX_INSTRUCTIONS:,} instructions"
                )
        console.expect(SIM_PROMPT)
        if b"Breakpoint" not in console.before:
            raise console.failure("the traced program stopped")
        console.command("set cpu history=0")
        after = console.usage
        self.usage += Usage(
            after.bus_cycles - before.bus_cycles, after.microseconds - before.microseconds
        )
        yield HEADING + b"".join(lines)


def _take(file: Path) -> bytes:
    history = file.read_bytes()
    file.unlink()
    if not history.startswith(HEADING):
        raise HistoryFormatError
    return history.removeprefix(HEADING)


def _line(access: Access) -> bytes:
    shown = f"{access.pc:06o} {access.psw:06o}|{access.src:06o} {access.dst:06o}  {access.text}\n"
    return shown.encode()
