"""The programs, ready built, for people who have a 2.11BSD of their own.

The kit is as much of a built src/ as mk/check.sh and mk/install.sh read, and a script to run them.
"""

from collections.abc import Sequence
from pathlib import Path

from chacha11.build import onbsd, products
from chacha11.host import table
from chacha11.host.paths import IMAGE, SRC, TREE
from chacha11.media import archive, magtape
from chacha11.media.archive import EPOCH, Member
from chacha11.systems.bsd211.installation import bsd_sum, undated

NAME = "chacha11-211bsd"

_SCRIPTS = (
    "advice",
    "check",
    "copy",
    "install",
    "mkdirs",
    "room",
    "ssh-setup",
    "uninstall",
    "whatis",
)
_SOURCES = (
    *(f"mk/{name}.sh" for name in _SCRIPTS),
    *("mk/whatis.awk", "programs", "lib/chacha.h", "adb/", "man/"),
)


def files(base: Path) -> dict[str, bytes]:
    """The tar file, its tape, and what sum(1) says of it."""
    packed = tar(members(base))
    return {
        f"{NAME}.tar": packed,
        f"{NAME}.tap": magtape.to_tape(packed),
        f"{NAME}.sum": f"{bsd_sum(packed)}\n".encode(),
    }


def members(base: Path) -> list[Member]:
    """The script is first, so that even a small part of the kit can say that it is cut short."""
    built, chosen = products.bsd_build(base, [onbsd.INSTALL]), table.select([onbsd.INSTALL])
    programs = {f"bin/{program.file(build)}" for program, build in chosen}
    made = (m for m in built.below("src/") if m.name in programs or m.name.startswith("obj/man/"))
    sources = (m._replace(name=m.name.removeprefix("./")) for m in onbsd.sources(SRC, "."))
    wanted = "".join(f"{build} {program.name} {program.kind}\n" for program, build in chosen)
    return [
        Member("install", (IMAGE / "211bsd/kit/install").read_bytes(), 0o755),
        Member("README", (IMAGE / "211bsd/kit/README").read_bytes()),
        Member("LICENSE", (TREE / "LICENSE").read_bytes()),
        Member("obj/wanted", wanted.encode()),
        *(member for member in sources if member.name.startswith(_SOURCES)),
        *sorted(m._replace(content=undated(m.content), mtime=EPOCH) for m in made),
    ]


def tar(contents: Sequence[Member]) -> bytes:
    """In a folder of its own, and with the sums that the script checks."""
    sums = "".join(f"{bsd_sum(member.content)} {member.name}\n" for member in contents)
    whole = [*contents, Member("SUMS", sums.encode())]
    return archive.tar(member._replace(name=f"{NAME}/{member.name}") for member in whole)
