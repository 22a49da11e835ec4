"""The programs, for people who have one of these systems of their own."""

from chacha11.build import linkfiles, products
from chacha11.host.paths import SRC
from chacha11.media import archive, tp
from chacha11.media.archive import Member
from chacha11.systems.research import install, manual

NAME = "chacha11-bin"

_BUILDS = "1140", "eis"  # every machine that runs Unix has XOR


def files() -> dict[str, bytes]:
    """Neither has a directory in it, which tp could not make."""
    programs = products.programs()
    members = [
        Member(f"{name}.{build}", (programs / build / name).read_bytes(), 0o755)
        for name in linkfiles.commands(SRC)
        for build in _BUILDS
    ]
    members += [*manual.sources(), install.licence()]
    return {f"{NAME}.tar": archive.tar(members), f"{NAME}.tp": tp.tape(members)}
