"""The manual pages, as each system wants them."""

import re
from pathlib import Path

from chacha11.build import products
from chacha11.build.stamp import Stamp
from chacha11.host import scratch, table
from chacha11.host.files import update
from chacha11.host.paths import IMAGE, SRC, build_dir
from chacha11.media.archive import Member
from chacha11.systems import pin
from chacha11.systems.research.dialogue import Unix
from chacha11.systems.research.disk import Disk
from chacha11.systems.research.edition import Edition

TEXT_FOLDER = "/usr/doc"


def sources() -> list[Member]:
    """Those of the commands and their formats, in the macros that V7 has.

    The library and the programs in C are 2.11BSD's alone.
    """
    theirs = {program.name for program in table.commands("research")}
    return [
        Member(path.name, path.read_bytes().replace(b"\n.EX", b"\n.nf").replace(b"\n.EE", b"\n.fi"))
        for path in sorted(SRC.glob("man/*.[15]"))
        if path.stem in theirs
    ]


def for_man(_: Edition) -> list[Member]:
    return [page._replace(name=f"/usr/man/man{page.name[-1]}/{page.name}") for page in sources()]


def as_text(edition: Edition) -> list[Member]:
    """For V6, which has no man. Its own nroff sets them, so this may download its base image."""
    macros = (IMAGE / edition.name / "man.macros").read_bytes()
    pages = {page.name: macros + _simplified(page.content) for page in sources()}
    folder, base = build_dir() / edition.name, edition.base.ensure()
    with products.building():
        if (stamp := Stamp(folder / ".inputs", pages)).stale:
            for name, text in _set(edition, base, pages).items():
                update(folder / name, text)
            stamp.record(folder / name for name in pages)
        return [Member(f"{TEXT_FOLDER}/{name}", (folder / name).read_bytes()) for name in pages]


def _simplified(page: bytes) -> bytes:
    """V6's nroff knows no escape for a font or a minus, nor how to act after the next line."""
    page = re.sub(rb"\\f.|\\(?=-)", b"", page)
    return re.sub(rb"(?m)^\.TP.*\n.*\n", rb"\g<0>.br\n", page)


def _set(edition: Edition, base: Path, pages: dict[str, bytes]) -> dict[str, bytes]:
    disk = Disk.system(edition, pin.read(base))
    for name, page in pages.items():
        disk.put(Member(f"/tmp/{name}", page))
    with scratch.folder() as folder:
        disk.save(path := folder / "disk")
        with Unix(edition, path) as unix:
            shown = {name: unix.shell(f"nroff /tmp/{name} | cat") for name in pages}
    return {name: (text.strip("\n") + "\n").encode() for name, text in shown.items()}
