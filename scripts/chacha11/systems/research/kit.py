"""The programs, for people who have one of these systems of their own."""

from chacha11.build import products
from chacha11.media import archive, tp
from chacha11.systems.research import install, manual

NAME = "chacha11-bin"

_CPU = "11/40"  # what is fastest there runs under Unix on any


def files() -> dict[str, bytes]:
    """Neither has a directory in it, which tp could not make."""
    members = [*install.commands(products.programs(), _CPU), *manual.sources(), install.licence()]
    return {f"{NAME}.tar": archive.tar(members), f"{NAME}.tp": tp.tape(members)}
