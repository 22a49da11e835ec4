"""The programs, for people who have one of these systems of their own."""

from chacha11.host import table
from chacha11.media import archive, tp
from chacha11.media.archive import Member
from chacha11.systems.research import install, manual

NAME = "chacha11-bin"


def files() -> dict[str, bytes]:
    """Neither has a directory in it, which tp could not make."""
    programs = install.built()
    members = [
        Member(f"{each.name}.{build}", (programs / each.file(build)).read_bytes(), 0o755)
        for each, build in table.select([install.SYSTEM])
    ]
    members += [*manual.sources(), install.licence()]
    return {f"{NAME}.tar": archive.tar(members), f"{NAME}.tp": tp.tape(members)}
