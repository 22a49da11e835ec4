"""Up-to-date programs and pristine disks, in a checkout or an installed package."""

import argparse
import hashlib
import os
import shutil
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from chacha11.build import onbsd, onhost
from chacha11.errors import Error, UsageError
from chacha11.files import update, waiting_turn
from chacha11.media import archive
from chacha11.paths import SRC, build_dir
from chacha11.sim.machine import BUILDS
from chacha11.systems.bsd211 import baseimage, mkdisk
from chacha11.systems.bsd211.dialogue import Bsd
from chacha11.systems.pack import mkpack


def _core() -> str:
    core = os.environ.get("CORE") or onhost.USUAL_CORE
    if core not in onhost.CORES:
        raise UsageError(f"CORE={core}: the cores are {' and '.join(onhost.CORES)}")
    return core


def _bsd_build(base: Path) -> onbsd.Build:
    with waiting_turn(build_dir() / ".lock"):
        return onbsd.build(build_dir() / "bsd", base, core=_core())


def _host_programs() -> dict[str, bytes]:
    """Each program by BUILD/NAME, assembled again only if a source or the assembler changed."""
    folder, core = build_dir() / "host", _core()
    inputs = hashlib.sha256(core.encode() + archive.tar(onbsd.sources(SRC, "src")))
    for module in sorted(Path(__file__).parents[1].rglob("*.py")):
        inputs.update(module.read_bytes())
    record = folder / ".inputs"
    with waiting_turn(build_dir() / ".lock"):
        if not record.exists() or record.read_bytes() != inputs.digest():
            shutil.rmtree(folder, ignore_errors=True)
            onhost.build(folder, core=core)
            update(record, inputs.digest())
        return {str(path.relative_to(folder)): path.read_bytes() for path in folder.glob("*/*")}


def programs(out: Path | None = None) -> Path:
    """A folder that holds BUILD/NAME: from 2.11BSD's as and ld if the base image is here."""
    out = out or build_dir()
    base = baseimage.find()
    made = _bsd_build(base).programs() if base else _host_programs()
    for name, content in made.items():
        update(out / name, content)
    for build in BUILDS:
        for path in (out / build).glob("[!.]*"):
            if f"{build}/{path.name}" not in made:
                path.unlink(missing_ok=True)
    return out


def pack() -> Path:
    """The pristine stand-alone pack, never to be booted in place."""
    disk = build_dir() / mkpack.PACK_NAME
    update(disk, mkpack.pristine(programs()).to_bytes())
    return disk


def bsd_disk() -> Path:
    """The pristine 2.11BSD disk, never to be booted in place. May download the base image."""
    base = baseimage.ensure()
    disk = build_dir() / mkdisk.DISK_NAME
    installed = _bsd_build(base).installed()
    with waiting_turn(build_dir() / ".lock"):
        mkdisk.build(disk, base, installed)
    return disk


def upgrade(bsd: Bsd) -> bool:
    """Give a booted working copy today's programs and manual. Tells whether it lacked them."""
    return mkdisk.upgrade(bsd, _bsd_build(baseimage.ensure()).installed())


_TARGETS: dict[str, Callable[[], Path]] = {"programs": programs, "pack": pack, "image": bsd_disk}


def report(work: Callable[[], Iterable[Path]]) -> int:
    """Print the paths that `work` made, or its error, and give the exit status."""
    try:
        print(*map(os.path.relpath, work()), sep="\n")
    except (Error, OSError) as error:
        print(error, file=sys.stderr)
        return getattr(error, "status", Error.status)
    return 0


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m chacha11.products", description=__doc__)
    parser.add_argument("target", nargs="?", choices=_TARGETS, default="programs")
    target = _TARGETS[parser.parse_args(argv).target]
    return report(lambda: [target()])


if __name__ == "__main__":
    sys.exit(main())
