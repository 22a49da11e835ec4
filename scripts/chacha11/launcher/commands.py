"""run, put, get and ls."""

import os
import re
import stat
from collections import Counter
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from chacha11 import stdio, streams
from chacha11.errors import Error, RefusedError, UsageError, blame
from chacha11.media.archive import Member
from chacha11.media.magtape import records
from chacha11.sim.simh import find_simulator
from chacha11.systems.known import BY_FLAG, SYSTEMS, for_cpu
from chacha11.systems.known import CPUS as CPUS
from chacha11.systems.pin import UnavailableError
from chacha11.systems.system import System
from chacha11.systems.workingcopy import WorkingCopy, note

_TAPES = {"reader": "paper tape", "punch": "paper tape", "tape": "magnetic tape"}


def _named(cpu: str | None, flag: str | None) -> System | None:
    """The system that --cpu and --system ask for."""
    if not flag:
        return for_cpu(cpu) if cpu else None
    system = BY_FLAG[flag]
    if cpu and cpu not in system.boots_on:
        able = ", ".join(sorted(system.boots_on))
        raise UsageError(f"{system.title} does not run on an {cpu}, only on these: {able}")
    return system


def choose(cpu: str | None, flag: str | None = None) -> WorkingCopy:
    """The flags say which copy.  With none, it is the best system that can be had."""
    if system := _named(cpu, flag):
        return system.working_copy(cpu or system.usual_cpu)
    system = SYSTEMS[0]
    try:
        if system.base:
            system.base.ensure()
    except UnavailableError as error:
        system = SYSTEMS[-1]
        note(f"{error}; using {system.working_copy.title} on an {system.usual_cpu}")
    return system.working_copy(system.usual_cpu)


def run(
    cpu: str | None,
    reader: Path | None,
    punch: Path | None,
    tape: Path | None = None,
    system: str | None = None,
) -> None:
    find_simulator()
    for drive, path in zip(_TAPES, (reader, punch, tape), strict=True):
        if path:
            system = (_named(cpu, system) or SYSTEMS[0]).flag
            _check_drive(drive, BY_FLAG[system])
    if reader:
        reader.open("rb").close()
    if punch and os.path.lexists(punch):
        raise UsageError(f"{punch}: already exists; the punch needs a new file")
    if tape:
        _check_tape(tape)
    copy = choose(cpu, system)
    copy.reader, copy.punch, copy.tape = reader, punch, tape
    with copy.opened(update=True):
        copy.run()


def _check_drive(drive: str, chosen: System) -> None:
    able = [system for system in SYSTEMS if drive in system.working_copy.drives]
    if chosen not in able:
        titles = " or ".join(system.title for system in able)
        raise UsageError(f"{_TAPES[drive]} needs {titles}: try --system {able[0].flag}")


def _check_tape(path: Path) -> None:
    """The machine would write over any other kind of file."""
    with blame(path):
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


def ls(cpu: str | None, system: str | None = None) -> None:
    copy = choose(cpu, system)
    with copy.opened():
        entries = copy.entries()
    for name, size in entries:
        stdio.show(f"{size:9} {re.sub('[^ -~]', '?', name)}\n".encode())


def put(
    cpu: str | None,
    paths: Sequence[str],
    output: str | None,
    force: bool,
    system: str | None = None,
) -> None:
    if "-" in paths and not output:
        raise UsageError("standard input needs a name: -o NAME")
    names = _targets(paths, output)
    limit = (_named(cpu, system) or SYSTEMS[0]).working_copy.name_limit
    for name in names:
        if "/" in name or name in (".", "..") or not _is_plain(name) or len(name) > limit:
            raise UsageError(
                f"{name!r}: a name on the PDP-11 is up to {limit} characters"
                " of printable ASCII, with no slash; choose one with -o"
            )
    copy = choose(cpu, system)
    files = [_load(path, name, copy) for path, name in zip(paths, names, strict=True)]
    with copy.opened():
        present = dict(copy.entries())
        if not force and (taken := [name for name in names if name in present]):
            raise UsageError(f"{taken[0]}: already exists on the PDP-11; -f replaces it")
        copy.write(files)


def get(
    cpu: str | None,
    names: Sequence[str],
    output: str | None,
    force: bool,
    system: str | None = None,
) -> None:
    targets = _targets(names, output)
    for name, target in zip(names, targets, strict=True):
        if not (_is_plain(name) and target):
            raise UsageError(f"{name!r}: not the name of a file on the PDP-11")
        if output != "-" and not force and os.path.isfile(target):
            raise UsageError(f"{target}: already exists; -f replaces it")
    copy = choose(cpu, system)
    with copy.opened():
        files = [copy.read(name) for name in names]
    for file, target in zip(files, targets, strict=True):
        path = target if output else os.path.join(os.curdir, target)  # a file may be named -
        streams.write(path, [file.content], private=not file.mode & 0o044)


def _is_plain(name: str) -> bool:
    return bool(name) and name.isascii() and name.isprintable()


def _targets(sources: Sequence[str], output: str | None) -> list[str]:
    """What each file is to be called at the other end."""
    if output is not None:
        if len(sources) > 1:
            raise UsageError("-o takes one file at a time")
        return [output]
    names = [PurePosixPath(source).name for source in sources]
    name, count = Counter(names).most_common(1)[0]
    if count > 1:
        raise UsageError(f"{name}: two files would have this name")
    return names


def _load(path: str, name: str, copy: WorkingCopy) -> Member:
    label = streams.STANDARD_INPUT if path == "-" else path
    with blame(label), open(0 if path == "-" else path, "rb", closefd=path != "-") as file:
        status = os.fstat(file.fileno())
        content = file.read(copy.capacity + 1)
    if len(content) > copy.capacity:
        raise Error(f"{label}: too large for {copy.title}")
    mode = status.st_mode & 0o755 if stat.S_ISREG(status.st_mode) else 0o600
    return Member(name, content, mode)
