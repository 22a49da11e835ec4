"""Build the stand-alone pack from the assembled programs."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from chacha11.asm.aout import Aout
from chacha11.build import linkfiles, products
from chacha11.errors import Error
from chacha11.host.files import update
from chacha11.host.paths import IMAGE, SRC, build_dir
from chacha11.media.disks import RK05, Medium
from chacha11.media.pack import File, Pack
from chacha11.sim.machine import BUILDS

INSTALLED = tuple(linkfiles.commands(SRC))

# chacha, for each kind of hardware. The monitor finds the board, and chooses that form by itself.
HARDWARE_FORMS = {
    "board": "1120/chacha-board",
    "isa": "1140/chacha-quarter",
    "isa-pairs": "1140/chacha-pairs",
}


def _disk_name(medium: Medium) -> str:
    return f"chacha-{medium.name}.dsk"


def _monitor(medium: Medium) -> str:
    return f"{BUILDS[0]}/{medium.monitor}"


MONITOR = _monitor(RK05)


def bare(programs: Path, names: Iterable[str] = (), medium: Medium = RK05) -> Pack:
    """A pack with the monitor, its texts, and the programs named, such as "1120/chacha"."""
    monitor = Aout.from_bytes(_read(programs / _monitor(medium)))
    pack = Pack(monitor.text + monitor.data, medium=medium)
    for name in names:
        pack.files[name] = File(_stripped(_read(programs / name)), 0o755)
    for name in ("help", "motd"):
        pack.files[f"doc/{name}"] = File(_read(IMAGE / "pack" / name))
    return pack


def pristine(programs: Path, medium: Medium = RK05) -> Pack:
    """The pack as it is shipped: the forms of each command, and no user's file.

    A disk that is too small for every build has only chacha in more than the first.
    """
    roomy = medium.builds == BUILDS
    forms = {command + ending for command in INSTALLED for ending in ("", "-compact")}
    forms |= {f"{command}-board" for command in medium.for_board}
    names = [
        f"{build}/{name}"
        for name in linkfiles.names(SRC)
        if name in forms
        for build in linkfiles.read(SRC, name, linkfiles.USUAL_CORE).builds
        if build in medium.builds and (roomy or build == BUILDS[0] or name.startswith("chacha"))
    ]
    return bare(programs, names, medium)


def disk(medium: Medium = RK05) -> Path:
    """Today's pristine pack, never to be booted in place."""
    path = build_dir() / _disk_name(medium)
    update(path, pristine(products.programs(), medium).to_bytes())
    return path


def _stripped(aout: bytes) -> bytes:
    """Without symbols, the pack is the same whichever assembler made its programs."""
    return replace(Aout.from_bytes(aout), symbols={}).to_bytes()


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise Error(f"{path}: {error.strerror}") from None
