"""Write the release files."""

import argparse
import hashlib
import sys
from collections.abc import Sequence
from pathlib import Path

from chacha11.build import onbsd, products
from chacha11.files import update
from chacha11.media import archive, magtape
from chacha11.media.archive import Member
from chacha11.paths import IMAGE, SRC, TREE
from chacha11.systems.bsd211 import baseimage

KIT = "chacha11-src"
SUMS = "SHA256SUMS"


def source_kit() -> bytes:
    """A tar file of src/ for 2.11BSD, in a folder of its own."""
    licence = Member("chacha11/LICENSE", (TREE / "LICENSE").read_bytes())
    return archive.tar([licence, *onbsd.sources(SRC, "chacha11")])


def _bsd_files() -> dict[str, bytes]:
    if not baseimage.optional("leaving out the 2.11BSD disk"):
        return {}
    disk = products.bsd_disk()
    script = (IMAGE / "211bsd/chacha-211bsd.simh").read_bytes()
    return {
        disk.name: disk.read_bytes(),
        "chacha-211bsd.simh": script.replace(
            b"do 211bsd.ini\n", (IMAGE / "211bsd/211bsd.ini").read_bytes()
        ),
        "chacha-211bsd.COPYRIGHT": (IMAGE / "211bsd/disk/COPYRIGHT").read_bytes(),
    }


def write(out: Path) -> list[Path]:
    files = _bsd_files()  # first, since a download decides which assembler makes the pack
    pack, kit = products.pack(), source_kit()
    files |= {
        pack.name: pack.read_bytes(),
        "chacha-rk05.simh": (IMAGE / "pack/chacha-rk05.simh").read_bytes(),
        f"{KIT}.tar": kit,
        f"{KIT}.tap": magtape.to_tape(kit),
        "LICENSE": (TREE / "LICENSE").read_bytes(),
    }
    lines = (f"{hashlib.sha256(files[name]).hexdigest()}  {name}\n" for name in sorted(files))
    files[SUMS] = "".join(lines).encode()
    for stale in out.glob("chacha-211bsd.*"):
        if stale.name not in files:
            stale.unlink()
    for name, content in files.items():
        update(out / name, content)
    return [out / name for name in sorted(files)]


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m chacha11.dist", description=__doc__)
    parser.add_argument("out", nargs="?", type=Path, default=Path("dist"))
    out = parser.parse_args(argv).out
    return products.report(lambda: write(out))


if __name__ == "__main__":
    sys.exit(main())
