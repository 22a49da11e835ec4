"""Up-to-date programs, by either assembler, in a checkout or an installed package."""

import os
import shutil
from collections.abc import Collection
from contextlib import AbstractContextManager
from pathlib import Path

from chacha11 import asm
from chacha11.build import objects, onbsd, onhost
from chacha11.build.stamp import Stamp
from chacha11.errors import UsageError
from chacha11.host import table
from chacha11.host.files import file_lock, update
from chacha11.host.paths import INSTALLED, SRC, build_dir
from chacha11.host.table import BUILDS, KINDS
from chacha11.systems.bsd211 import baseimage

_ASSEMBLER = [
    *Path(asm.__file__).parent.glob("*.py"),
    Path(onhost.__file__),
    Path(objects.__file__),
]


def building() -> AbstractContextManager[None]:
    """Wait until no other process is at work in the build folder."""
    return file_lock(build_dir() / ".lock")


def chosen_core() -> str:
    core, known = os.environ.get("CORE") or objects.USUAL_CORE, objects.cores(SRC)
    if core not in known:
        raise UsageError(f"CORE={core}: the cores are {' and '.join(known)}")
    return core


def bsd_build(base: Path, wanted: Collection[str]) -> onbsd.Build:
    """Nobody edits an installed package's sources, so there the host may assemble them."""
    head_start = INSTALLED and bool(shutil.which("m4"))
    with building():
        return onbsd.build(build_dir() / "bsd", base, SRC, chosen_core(), wanted, head_start)


def _host_programs(wanted: Collection[str]) -> dict[str, bytes]:
    """Each program by BUILD/NAME, assembled again only if a source or the assembler changed."""
    folder, core = build_dir() / "host", chosen_core()
    inputs = {member.name: member.content for member in onbsd.sources(SRC, "src")}
    inputs |= {str(path): path.read_bytes() for path in _ASSEMBLER} | {"core": core.encode()}
    files = [folder / p.file(build) for p, build in table.select(wanted) if onhost.can_link(p)]
    with building():
        if (stamp := Stamp(folder / ".inputs", inputs)).stale:
            shutil.rmtree(folder, ignore_errors=True)
        if not all(map(Path.exists, files)):
            onhost.build(folder, core=core, wanted=wanted)
            stamp.record(folder.glob("*/*"))
        return {str(path.relative_to(folder)): path.read_bytes() for path in folder.glob("*/*")}


def programs(out: Path | None = None, wanted: Collection[str] = KINDS) -> Path:
    """A folder that holds BUILD/NAME: from 2.11BSD's as and ld if the base image is here.

    It has at least the programs that table.select gives, and none that is out of date.
    """
    out = out or build_dir()
    base = baseimage.BASE.find()
    made = bsd_build(base, wanted).programs() if base else _host_programs(wanted)
    for name, content in made.items():
        update(out / name, content)
    for build in BUILDS:
        for path in (out / build).glob("[!.]*"):
            if f"{build}/{path.name}" not in made:
                path.unlink(missing_ok=True)
    return out
