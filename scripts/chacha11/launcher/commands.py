"""run, and the choice of a working copy."""

import os
from collections.abc import Sequence
from pathlib import Path

from chacha11.errors import RefusedError, UsageError, file_errors
from chacha11.host.stdio import note
from chacha11.media.magtape import records
from chacha11.sim.simh import find_simulator
from chacha11.systems.bsd211.system import BSD211
from chacha11.systems.known import BY_FLAG, SYSTEMS, for_cpu
from chacha11.systems.pin import UnavailableError
from chacha11.systems.system import System
from chacha11.systems.workingcopy import WorkingCopy

_DRIVES = {
    "reader": "paper tape",
    "punch": "paper tape",
    "tape": "magnetic tape",
    "line": "a second line",
}


def named(cpu: str | None, flag: str | None) -> System | None:
    """The system that --cpu and --system ask for."""
    if not flag:
        return for_cpu(cpu) if cpu else None
    system = BY_FLAG[flag]
    if cpu and cpu not in system.boots_on:
        able = ", ".join(sorted(system.boots_on))
        raise UsageError(f"{system.title} does not run on an {cpu}, only on these: {able}")
    return system


def choose(cpu: str | None, flag: str | None) -> WorkingCopy:
    """The working copy that the flags name; by default, that of the best available system."""
    if system := named(cpu, flag):
        return system.working_copy(cpu or system.usual_cpu)
    system = SYSTEMS[0]
    try:
        if system.base:
            system.base.ensure()
    except UnavailableError as error:
        system = SYSTEMS[-1]
        note(f"{error}; using {system.working_copy.rules.title} on an {system.usual_cpu}")
    return system.working_copy(system.usual_cpu)


def run(
    cpu: str | None,
    reader: Path | None,
    punch: Path | None,
    tape: Path | None,
    system: str | None,
    line: Path | None,
    console: Path | None,
    baud: int | None,
    ssh: bool = False,
) -> None:
    if ssh:
        others = {"reader": reader, "punch": punch, "line": line, "console": console, "baud": baud}
        _check_ssh(named(cpu, system), [flag for flag, value in others.items() if value])
        system = BSD211.flag
    find_simulator()
    if baud and not line:
        raise UsageError("--baud goes with --line")
    _check_ports([path for path in (line, console) if path])
    for drive, path in zip(_DRIVES, (reader, punch, tape, line), strict=True):
        if path:
            system = (named(cpu, system) or SYSTEMS[0]).flag
            _check_drive(drive, BY_FLAG[system])
    if reader:
        reader.open("rb").close()
    if punch and os.path.lexists(punch):
        raise UsageError(f"{punch}: already exists; the punch needs a new file")
    if tape:
        _check_tape(tape)
    copy = choose(cpu, system)
    copy.reader, copy.punch, copy.tape = reader, punch, tape
    copy.line, copy.console, copy.baud = line, console, baud or copy.baud
    copy.ssh = ssh
    copy.run()


def _check_ssh(chosen: System | None, flags: Sequence[str]) -> None:
    if chosen not in (None, BSD211):
        able = " or ".join(sorted(BSD211.boots_on))
        raise UsageError(f"--ssh needs {BSD211.title}, on an {able}")
    if flags:
        raise UsageError(f"--{flags[0]} does not go with --ssh")
    if os.isatty(0) or os.isatty(1):
        example = "ssh -o ProxyCommand='chacha11 run --ssh' root@pdp11"
        raise UsageError(f"--ssh is not for a terminal, but for: {example}")


def _check_drive(drive: str, chosen: System) -> None:
    able = [system for system in SYSTEMS if drive in system.working_copy.drives]
    if chosen not in able:
        titles = " or ".join(system.title for system in able)
        raise UsageError(f"{_DRIVES[drive]} needs {titles}: try --system {able[0].flag}")


def _check_ports(paths: Sequence[Path]) -> None:
    if len(set(map(os.path.realpath, paths))) < len(paths):
        raise UsageError("--line and --console need different names")
    for path in paths:
        if os.path.lexists(path):
            raise UsageError(f"{path}: already exists; a port needs a new name")
        with file_errors(path):
            path.parent.stat()


def _check_tape(path: Path) -> None:
    """Refuse a file that is not a tape image, since the PDP-11 would overwrite it."""
    with file_errors(path):
        if not path.exists():
            path.parent.stat()
            return
        if not path.is_file():
            raise UsageError(f"{path}: a tape image must be a plain file")
        with path.open("rb") as image:
            try:
                next(records(image), None)
            except RefusedError as cause:
                raise UsageError(f"{path}: {cause}; chacha11 tape makes one") from None
