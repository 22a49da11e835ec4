"""Up-to-date programs, by either assembler, in a checkout or an installed package."""

import os
import shutil
from contextlib import AbstractContextManager
from pathlib import Path

from chacha11 import asm
from chacha11.build import linkfiles, onbsd, onhost
from chacha11.build.stamp import Stamp
from chacha11.errors import UsageError
from chacha11.host.files import update, waiting_turn
from chacha11.host.paths import SRC, build_dir
from chacha11.sim.machine import BUILDS
from chacha11.systems.bsd211 import baseimage

_ASSEMBLER = [
    *Path(asm.__file__).parent.glob("*.py"),
    Path(onhost.__file__),
    Path(linkfiles.__file__),
]


def building() -> AbstractContextManager[None]:
    """Wait until no other process is at work in the build folder."""
    return waiting_turn(build_dir() / ".lock")


def _core() -> str:
    core = os.environ.get("CORE") or linkfiles.USUAL_CORE
    if core not in onhost.CORES:
        raise UsageError(f"CORE={core}: the cores are {' and '.join(onhost.CORES)}")
    return core


def bsd_build(base: Path) -> onbsd.Build:
    with building():
        return onbsd.build(build_dir() / "bsd", base, core=_core())


def _host_programs() -> dict[str, bytes]:
    """Each program by BUILD/NAME, assembled again only if a source or the assembler changed."""
    folder, core = build_dir() / "host", _core()
    inputs = {member.name: member.content for member in onbsd.sources(SRC, "src")}
    inputs |= {str(path): path.read_bytes() for path in _ASSEMBLER} | {"core": core.encode()}
    with building():
        if (stamp := Stamp(folder / ".inputs", inputs)).stale:
            shutil.rmtree(folder, ignore_errors=True)
            onhost.build(folder, core=core)
            stamp.record(folder.glob("*/*"))
        return {str(path.relative_to(folder)): path.read_bytes() for path in folder.glob("*/*")}


def programs(out: Path | None = None) -> Path:
    """A folder that holds BUILD/NAME: from 2.11BSD's as and ld if the base image is here."""
    out = out or build_dir()
    base = baseimage.BASE.find()
    made = bsd_build(base).programs() if base else _host_programs()
    for name, content in made.items():
        update(out / name, content)
    for build in BUILDS:
        for path in (out / build).glob("[!.]*"):
            if f"{build}/{path.name}" not in made:
                path.unlink(missing_ok=True)
    return out
