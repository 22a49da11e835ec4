"""run, put, get, ls and rm."""

import os
import posixpath
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from chacha11.errors import RefusedError, UsageError, file_errors
from chacha11.host import stdio
from chacha11.host.stdio import note
from chacha11.launcher import names as naming
from chacha11.launcher.receiving import Download, taken
from chacha11.launcher.sending import Upload
from chacha11.launcher.spool import spooling
from chacha11.media.magtape import records
from chacha11.sim.simh import find_simulator
from chacha11.systems.known import BY_FLAG, SYSTEMS, for_cpu
from chacha11.systems.pin import UnavailableError
from chacha11.systems.system import System
from chacha11.systems.view import File, NoFileError, View, kind, shown
from chacha11.systems.workingcopy import WorkingCopy

_DRIVES = {
    "reader": "paper tape",
    "punch": "paper tape",
    "tape": "magnetic tape",
    "line": "a second line",
}


def _named(cpu: str | None, flag: str | None) -> System | None:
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
    tape: Path | None,
    system: str | None,
    line: Path | None,
    console: Path | None,
    baud: int | None,
) -> None:
    find_simulator()
    if baud and not line:
        raise UsageError("--baud goes with --line")
    _check_ports([path for path in (line, console) if path])
    for drive, path in zip(_DRIVES, (reader, punch, tape, line), strict=True):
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
    copy.line, copy.console, copy.baud = line, console, baud or copy.baud
    with copy.opened(update=True):
        copy.run()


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


def ls(cpu: str | None, system: str | None, names: Sequence[str]) -> None:
    """As ls(1) does: first the files that are named, and then each directory under a heading."""
    names = sorted(map(naming.as_stored, names or ["."]))
    copy = choose(cpu, system)
    with copy.opened():
        view = copy.view()
        found = {name: _listable(view, name) for name in names}
        files = {name: file for name, file in found.items() if not file.is_directory}
        parts = [_lines(files)] if files else []
        for name, file in found.items():
            if file.is_directory:
                heading = [f"{name}:"] if len(found) > 1 else []
                parts.append(heading + _lines(view.children(file)))
    texts = ("".join(f"{re.sub('[^ -~]', '?', line)}\n" for line in part) for part in parts)
    stdio.show("\n".join(texts).encode())


def _listable(view: View, name: str) -> File:
    try:
        return view.find(name)
    except NoFileError:
        return view.find(name, follow=False)  # a dangling symlink


def _lines(files: Mapping[str, File]) -> list[str]:
    entries = ((name + "/" * file.is_directory, file.size) for name, file in files.items())
    return [f"{size:9} {name}" for name, size in sorted(entries)]


def put(
    cpu: str | None,
    paths: Sequence[str],
    output: str | None,
    force: bool,
    system: str | None,
) -> None:
    if "-" in paths and (not output or naming.is_folder(output)):
        raise UsageError("standard input needs a name: -o NAME")
    targets = naming.targets(paths, output)
    for target in targets:  # before choosing, which may download
        naming.new(target, (_named(cpu, system) or SYSTEMS[0]).working_copy, "choose one with -o")
    copy = choose(cpu, system)
    with spooling() as spool:
        upload = Upload(type(copy), spool)
        for path, target in zip(paths, targets, strict=True):
            upload.add(path, target)
        with copy.opened():
            view = copy.view()
            for name, file in upload.files.items():
                old = view.reach(name)
                if old and not (force or old.is_directory or file.is_directory):
                    raise UsageError(f"{name}: already exists on the PDP-11; -f replaces it")
            copy.store(upload.files, view)


def get(
    cpu: str | None,
    names: Sequence[str],
    output: str | None,
    force: bool,
    system: str | None,
) -> None:
    targets = naming.targets(names, output)
    if output is None:
        targets = ["./-" if target == "-" else target for target in targets]
    for name, target in zip(names, targets, strict=True):
        if not (naming.is_plain(name) and target):
            raise UsageError(f"{name!r}: not the name of a file on the PDP-11")
        if target != "-" and not force and os.path.isfile(target):
            raise taken(target)
    copy = choose(cpu, system)
    with spooling() as spool:
        with copy.opened():
            download = Download(copy.view(), spool, force)
            if output and naming.is_folder(output):
                download.add_folder(output)
            for name, target in zip(names, targets, strict=True):
                download.add(name, target, chosen=target == output)
            download.write_files()
        download.write_streams()


def rm(
    cpu: str | None,
    names: Sequence[str],
    recursive: bool,
    force: bool,
    system: str | None,
) -> None:
    if not names:
        if force:
            return
        raise UsageError("rm needs a name; try chacha11 rm --help")
    copy = choose(cpu, system)
    paths = {name: _removable(name, type(copy)) for name in map(naming.as_stored, names)}
    with copy.opened():
        view, to_remove = copy.view(), {}
        for name, path in paths.items():
            if not (top := view.reach(path)):
                if force:
                    continue
                raise view.error(name, "no such file")
            if name.endswith("/") and not top.is_directory:
                raise view.error(name, f"is {kind(top.mode)}, not a directory,")
            if top.is_directory and not recursive:
                raise UsageError(f"{shown(name)}: is a directory; -r removes it")
            for below, file in view.walk(path, top, view.reach(posixpath.dirname(path))):
                to_remove[f"{path}/{below}" if below else path] = file
        if to_remove:
            copy.remove(to_remove)


def _removable(name: str, copy: type[WorkingCopy]) -> str:
    if posixpath.basename(name.rstrip("/")) in (".", ".."):
        raise UsageError(f"{shown(name)}: . and .. may not be removed")
    if (path := naming.own(name, copy)) == ".":
        raise UsageError(f"{shown(name)}: your own directory may not be removed")
    return path
