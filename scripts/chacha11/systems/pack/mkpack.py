"""Build the stand-alone pack from the assembled programs."""

from collections.abc import Iterable
from pathlib import Path

from chacha11.asm.aout import Aout, strip
from chacha11.build import products
from chacha11.errors import Error
from chacha11.host import table
from chacha11.host.files import update
from chacha11.host.paths import IMAGE, build_dir
from chacha11.host.table import BUILDS
from chacha11.media.disks import RK05, Medium
from chacha11.media.pack import File, Pack

_FASTER = 0o1000  # in a program's mode: see monitor/shell/find.s

# chacha, for each kind of hardware. The monitor finds the board, and chooses that form by itself.
_FORMS = {"board": "chacha-board", "isa": "chacha-quarter", "isa-pairs": "chacha-pairs"}
HARDWARE_FORMS = {
    kind: program.file(program.builds[0])
    for kind, name in _FORMS.items()
    if (program := table.programs().get(name))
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
    faster = {each.file(each.faster) for each in table.programs().values() if each.faster}
    for name in names:
        mode = 0o755 | _FASTER * (name in faster)
        pack.files[name] = File(strip(_read(programs / name)), mode)
    for name in ("help", "motd"):
        pack.files[f"doc/{name}"] = File(_read(IMAGE / "pack" / name))
    return pack


def pristine(programs: Path, medium: Medium = RK05) -> Pack:
    """The pack as it is shipped: what the table of programs gives it, and no user's file."""
    shipped = table.select([medium.name])
    return bare(programs, (p.file(b) for p, b in shipped if p.kind != "monitor"), medium)


def built(*more: str, medium: Medium = RK05) -> Path:
    """A folder with today's programs for a pack, and any more that are named."""
    return products.programs(wanted=[medium.name, *more])


def disk(medium: Medium = RK05) -> Path:
    """Today's pristine pack, never to be booted in place."""
    path = build_dir() / _disk_name(medium)
    update(path, pristine(built(medium=medium), medium).to_bytes())
    return path


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise Error(f"{path}: {error.strerror}") from None
