"""Take traces and memory dumps from a simulator that is stopped at `sim>`."""

import re
from collections.abc import Iterator
from pathlib import Path

from chacha11.sim.simh import Console, SimulatorError, examined
from chacha11.sim.trace import HISTORY, Trace

# Three times the longest run in the benchmark.
MAX_INSTRUCTIONS = 60_000_000


def record(console: Console, until: str = "Breakpoint") -> Trace:
    """Run on, and trace, until the console shows `until`."""
    return Trace.read(histories(console, until))


def memory(console: Console, size: int) -> bytes:
    """The first `size` bytes of memory."""
    found = examined(_output(console, "examine", f"0-{size - 2:o}").decode())
    if len(found) != size:
        raise SimulatorError(f"the simulator did not show {size} bytes of memory")
    return found


def listing(console: Console) -> dict[int, str]:
    """The instructions of the program that is running, by virtual address."""
    shown = _output(console, "examine", "-m -v 0-157776").decode()
    return {int(at, 8): text for at, text in re.findall(r"([0-7]+):\t(.*)", shown)}


def registers(console: Console) -> list[int]:
    """r0 to r5, and sp."""
    return [console.examine(name) for name in ("r0", "r1", "r2", "r3", "r4", "r5", "sp")]


def history(console: Console) -> bytes:
    """What has been executed since `set cpu history`, for Trace.read."""
    return _output(console, "show", "cpu history")


def histories(console: Console, until: str = "Breakpoint") -> Iterator[bytes]:
    """The parts of `record`, for a caller that joins several."""
    shown = ""
    for _ in range(MAX_INSTRUCTIONS // HISTORY):
        console.command(f"set cpu history={HISTORY}")  # which also empties it
        printed = console.command(f"step {HISTORY}")
        yield history(console)
        guest, expired, _rest = printed.partition("\nStep expired")
        shown += guest
        if until in shown:
            console.command("set cpu history=0")
            return
        if not expired:
            raise SimulatorError(f"the traced program stopped: {printed.strip()}")
    raise SimulatorError(f"the traced program ran on past {MAX_INSTRUCTIONS:,} instructions")


def _output(console: Console, command: str, arguments: str) -> bytes:
    """What a command prints, by way of a file: the terminal is far slower."""
    file = Path(str(console.child.cwd)) / "output"
    console.command(f"{command} @{file.name} {arguments}")
    try:
        return file.read_bytes()
    finally:
        file.unlink()
