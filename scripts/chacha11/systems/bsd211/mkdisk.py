"""Make the 2.11BSD disk from the base image, and bring a working copy of it up to date."""

import textwrap
from pathlib import Path

from chacha11.build import products
from chacha11.build.stamp import Stamp
from chacha11.errors import Error
from chacha11.files import replacing
from chacha11.media import archive, bsdfs
from chacha11.media.archive import EPOCH, Member
from chacha11.paths import IMAGE, TREE, build_dir
from chacha11.systems import pin
from chacha11.systems.bsd211 import baseimage
from chacha11.systems.bsd211.dialogue import TAPE, Bsd, CommandError

DISK_NAME = "chacha-211bsd.dsk"

_OURS = "usr/local/lib/chacha"

_ARCHIVE_MAGIC = b"!<arch>\n"
_ARCHIVE_HEADER, _ARCHIVE_DATE, _ARCHIVE_SIZE = 60, slice(16, 28), slice(48, 58)


class NoRoomError(Error):
    """The programs could not all be installed."""


def pristine() -> Path:
    """Today's disk, never to be booted in place. May download the base image."""
    disk, installed = build_dir() / DISK_NAME, _todays()
    with products.building():
        build(disk, baseimage.ensure(), installed)
    return disk


def _todays() -> list[Member]:
    return products.bsd_build(baseimage.ensure()).installed()


def build(disk: Path, base: Path, installed: list[Member]) -> None:
    """Write the disk, unless the one that is there is what this would make."""
    image = pin.read(base)
    extras = [Member(p.name, p.read_bytes()) for p in sorted((IMAGE / "211bsd/disk").glob("[!.]*"))]
    inputs = {"base": image, "kit": _kit(installed), "extras": archive.tar(extras)}
    inputs["cleaner"] = Path(bsdfs.__file__).read_bytes()
    if not (stamp := Stamp(disk.with_name(f".{disk.name}.sums"), inputs)).stale:
        return
    with replacing(disk) as partial:
        partial.write_bytes(image)
        with Bsd(partial) as bsd:
            upgrade(bsd, installed)
            bsd.put(extras, "/tmp/extras")
            bsd.shell("(cd /tmp/extras && sh -e setup.sh) && rm -r /tmp/extras")
            bsd.halt()
        partial.write_bytes(bsdfs.cleaned(partial.read_bytes(), bsdfs.clock(image)))
    stamp.record([disk])


def upgrade(bsd: Bsd, installed: list[Member] | None = None) -> bool:
    """Install those of the files, by default today's, that are missing or differ. Tells whether
    there were any. Nothing else on the disk is touched."""
    wanted = archive.untar(_kit(_todays() if installed is None else installed))
    present = {
        member[:3]  # all but its date
        for names in textwrap.wrap(
            " ".join(member.name for member in wanted), 180, break_on_hyphens=False
        )
        for member in archive.untar(bsd.with_tape(f"(cd / && tar cf {TAPE} {names}; :)"))
    }
    if not (stale := [member for member in wanted if member[:3] not in present]):
        return False
    try:
        bsd.with_tape(f"(cd / && tar xpf {TAPE})", archive.tar(stale))
    except CommandError as error:
        raise NoRoomError(f"cannot install the new programs; is the disk full? {error}") from None
    return True


def _kit(installed: list[Member]) -> bytes:
    """A tar file of the installed files that does not depend on when they were built."""
    members = [m._replace(content=_undated(m.content), mtime=EPOCH) for m in sorted(installed)]
    return archive.tar([*members, Member(f"{_OURS}/LICENSE", (TREE / "LICENSE").read_bytes())])


def _undated(content: bytes) -> bytes:
    """A library's members all get one date, just after the file's, or ld asks for ranlib."""
    if not content.startswith(_ARCHIVE_MAGIC):
        return content
    result, at = bytearray(content), len(_ARCHIVE_MAGIC)
    while at < len(result):
        header = memoryview(result)[at : at + _ARCHIVE_HEADER]
        header[_ARCHIVE_DATE] = b"%-12d" % (EPOCH + 1)
        size = int(bytes(header[_ARCHIVE_SIZE]))
        at += _ARCHIVE_HEADER + size + size % 2
    return bytes(result)
