"""Write the release files."""

import hashlib
import re
from pathlib import Path

from chacha11.build import onbsd
from chacha11.build.signing import SigningKey
from chacha11.host.files import update
from chacha11.host.paths import IMAGE, SRC, TREE
from chacha11.media import archive, magtape
from chacha11.media.archive import Member
from chacha11.systems.bsd211 import baseimage
from chacha11.systems.bsd211 import kit as bsd_kit
from chacha11.systems.known import SYSTEMS
from chacha11.systems.research import kit
from chacha11.systems.system import System

KIT = "chacha11-src"
VERILOG_KIT = "chacha11-verilog"
SUMS = "SHA256SUMS"
SIGNATURE = f"{SUMS}.sig"

_VERILOG_TEXTS = "LICENSE", "docs/reference/hardware.md"


def source_kit() -> bytes:
    """A tar file of src/ for 2.11BSD, in a folder of its own."""
    licence = Member("chacha11/LICENSE", (TREE / "LICENSE").read_bytes())
    return archive.tar([licence, *onbsd.sources(SRC, "chacha11")])


def verilog_kit() -> bytes:
    """A tar file of src/hardware/ and its texts, in a folder of its own, laid out as here."""
    texts = [Member(f"{VERILOG_KIT}/{name}", (TREE / name).read_bytes()) for name in _VERILOG_TEXTS]
    return archive.tar([*texts, *archive.gather(SRC / "hardware", f"{VERILOG_KIT}/src/hardware")])


def _script(system: System, disk: Path) -> bytes:
    """The disk's SIMH file, with any file that it would `do` written out."""
    folder = IMAGE / system.name
    script = (folder / f"{disk.stem}.simh").read_bytes()
    return re.sub(rb"(?m)^do (.*)\n", lambda do: (folder / do[1].decode()).read_bytes(), script)


def available(system: System) -> bool:
    """Whether it has disks, and they can be made. A missing base image is reported."""
    if not system.released:
        return False
    return not system.base or bool(system.base.optional(f"leaving out the {system.title} disk"))


def contents() -> dict[str, bytes]:
    """Every file that the sums cover."""
    # First, since a download decides which assembler makes the programs.
    systems = [system for system in SYSTEMS if available(system)]
    base = baseimage.BASE.optional(f"leaving out the kit {bsd_kit.NAME}.tar")
    sources = source_kit()
    files = kit.files() | {
        f"{KIT}.tar": sources,
        f"{KIT}.tap": magtape.to_tape(sources),
        f"{VERILOG_KIT}.tar": verilog_kit(),
        "LICENSE": (TREE / "LICENSE").read_bytes(),
    }
    files |= bsd_kit.files(base) if base else {}
    for system in systems:
        for disk in system.disks():
            files |= {disk.name: disk.read_bytes(), f"{disk.stem}.simh": _script(system, disk)}
        files |= {f"chacha-{system.name}.{path.name}": path.read_bytes() for path in system.notices}
    return files


def write(out: Path, key: SigningKey | None = None) -> list[Path]:
    """Nothing is built for a key that cannot sign, and nothing written until it has signed."""
    if key:
        key.check()
    files = contents()
    lines = (f"{hashlib.sha256(files[name]).hexdigest()}  {name}\n" for name in sorted(files))
    files[SUMS] = "".join(lines).encode()
    if key:
        files[SIGNATURE] = key.sign(files[SUMS])
    if not (out / SUMS).is_file() or (out / SUMS).read_bytes() != files[SUMS]:
        (out / SIGNATURE).unlink(missing_ok=True)
    for stem in bsd_kit.NAME, *(f"chacha-{system.name}" for system in SYSTEMS):
        for stale in out.glob(f"{stem}.*"):
            if stale.name not in files:
                stale.unlink()
    for name, content in files.items():
        update(out / name, content)
    return [out / name for name in sorted(files)]
