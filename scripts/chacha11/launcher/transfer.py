"""put, get, ls, rm and seed."""

import os
import posixpath
import re
import secrets
from collections.abc import Mapping, Sequence
from pathlib import Path

from chacha11.errors import UsageError
from chacha11.host import stdio
from chacha11.host.stdio import note, shown
from chacha11.launcher import names as naming
from chacha11.launcher.commands import choose, named
from chacha11.launcher.receiving import Download, taken
from chacha11.launcher.sending import Upload
from chacha11.launcher.spool import spooling
from chacha11.systems.image import Image
from chacha11.systems.known import SYSTEMS
from chacha11.systems.store import Place, Rules, Store
from chacha11.systems.view import File, NoFileError, View, kind

_SEED_BYTES = 64  # `chacha -s` wants 100 characters


def _place(cpu: str | None, system: str | None, disk: Path | None) -> Place:
    if disk is None:
        return choose(cpu, system)
    if cpu or system:
        raise UsageError("--disk takes no --system or --cpu: an image's contents tell its kind")
    return Image(disk)


def seed(disk: Path | None) -> None:
    if disk is not None:
        Image(disk).use(Store.stir_seed, changing=True)
        return
    if os.isatty(1):
        note("paste this line into chacha -s, then type ^D; use it only once")
    stdio.show(f"{secrets.token_hex(_SEED_BYTES)}\n".encode())


def ls(cpu: str | None, system: str | None, names: Sequence[str], disk: Path | None = None) -> None:
    """As ls(1) does: first the files that are named, and then each directory under a heading."""
    names = sorted(map(naming.as_stored, names or ["."]))

    def listing(store: Store) -> list[list[str]]:
        view = store.view()
        found = {name: _listable(view, name) for name in names}
        files = {name: file for name, file in found.items() if not file.is_directory}
        parts = [_lines(files)] if files else []
        for name, file in found.items():
            if file.is_directory:
                heading = [f"{name}:"] if len(found) > 1 else []
                parts.append(heading + _lines(view.children(file)))
        return parts

    parts = _place(cpu, system, disk).use(listing)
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
    disk: Path | None = None,
) -> None:
    if "-" in paths and (not output or naming.is_folder(output)):
        raise UsageError("standard input needs a name: -o NAME")
    targets = naming.targets(paths, output)
    if disk is None:  # before choosing, which may download
        for target in targets:
            rules = (named(cpu, system) or SYSTEMS[0]).working_copy.rules
            naming.new(target, rules, "choose one with -o")
    place = _place(cpu, system, disk)

    def send(store: Store) -> None:
        view = store.view()
        for name, file in upload.files.items():
            old = view.reach(name)
            if old and not (force or old.is_directory or file.is_directory):
                raise UsageError(f"{name}: already exists on the PDP-11; -f replaces it")
        store.store(upload.files, view)

    with spooling() as spool:
        upload = Upload(place.rules, spool)
        for path, target in zip(paths, targets, strict=True):
            upload.add(path, target)
        place.use(send, changing=True)


def get(
    cpu: str | None,
    names: Sequence[str],
    output: str | None,
    force: bool,
    system: str | None,
    disk: Path | None = None,
) -> None:
    targets = naming.targets(names, output)
    if output is None:
        targets = ["./-" if target == "-" else target for target in targets]
    for name, target in zip(names, targets, strict=True):
        if not (naming.is_plain(name) and target):
            raise UsageError(f"{name!r}: not the name of a file on the PDP-11")
        if target != "-" and not force and os.path.isfile(target):
            raise taken(target)
    place = _place(cpu, system, disk)

    def fetch(store: Store) -> Download:
        download = Download(store.view(), spool, force, spared=disk)
        if output and naming.is_folder(output):
            download.add_folder(output)
        for name, target in zip(names, targets, strict=True):
            download.add(name, target, chosen=target == output)
        download.write_files()
        return download

    with spooling() as spool:
        place.use(fetch).write_streams()


def rm(
    cpu: str | None,
    names: Sequence[str],
    recursive: bool,
    force: bool,
    system: str | None,
    disk: Path | None = None,
) -> None:
    if not names:
        if force:
            return
        raise UsageError("rm needs a name; try chacha11 rm --help")
    place = _place(cpu, system, disk)
    paths = {name: _removable(name, place.rules) for name in map(naming.as_stored, names)}

    def remove(store: Store) -> None:
        view, to_remove = store.view(), {}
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
            store.remove(to_remove)

    place.use(remove, changing=True)


def _removable(name: str, rules: Rules) -> str:
    if posixpath.basename(name.rstrip("/")) in (".", ".."):
        raise UsageError(f"{shown(name)}: . and .. may not be removed")
    if (path := naming.own(name, rules)) == ".":
        raise UsageError(f"{shown(name)}: your own directory may not be removed")
    return path
