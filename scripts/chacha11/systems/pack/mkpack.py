"""Build the stand-alone pack from the assembled programs."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from chacha11.asm.aout import Aout
from chacha11.errors import Error
from chacha11.media.pack import File, Pack
from chacha11.paths import IMAGE
from chacha11.sim.machine import BUILDS

PACK_NAME = "chacha-rk05.dsk"
INSTALLED = ("chacha", "age11")
MONITOR = "1120/monitor"


def bare(programs: Path, names: Iterable[str] = ()) -> Pack:
    """A pack with the monitor, its texts, and the programs named, such as "1120/chacha"."""
    monitor = Aout.from_bytes(_read(programs / MONITOR))
    pack = Pack(monitor.text + monitor.data + bytes(monitor.bss))
    for name in names:
        pack.files[name] = File(_stripped(_read(programs / name)), 0o755)
    for name in ("help", "motd"):
        pack.files[f"doc/{name}"] = File(_read(IMAGE / "pack" / name))
    return pack


def pristine(programs: Path) -> Pack:
    """The pack as it is shipped: every installed program in every build, and no user's file."""
    return bare(programs, [f"{build}/{name}" for name in INSTALLED for build in BUILDS])


def _stripped(aout: bytes) -> bytes:
    """Without symbols, the pack is the same whichever assembler made its programs."""
    return replace(Aout.from_bytes(aout), symbols={}).to_bytes()


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise Error(f"{path}: {error.strerror}") from None
