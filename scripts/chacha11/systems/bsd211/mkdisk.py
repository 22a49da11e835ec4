"""Make the 2.11BSD disk from the base image, and bring a working copy of it up to date."""

from collections.abc import Callable
from pathlib import Path

from chacha11.build import onbsd, products, progress
from chacha11.build.stamp import Stamp
from chacha11.host.files import atomic_path
from chacha11.host.paths import IMAGE, SRC, TREE, build_dir
from chacha11.media import archive, bsdfs, bsdgrow
from chacha11.media.archive import EPOCH, Member
from chacha11.systems import pin
from chacha11.systems.bsd211 import baseimage, delivery, installation, namecache, screen, sourcetree
from chacha11.systems.bsd211.dialogue import Bsd

DISK_NAME = "chacha-211bsd.dsk"

# These bear on the disk's bytes.
_MAKERS = (bsdfs, bsdgrow, delivery, installation, namecache, sourcetree)


def pristine(installed: list[Member] | None = None) -> Path:
    """Today's disk, never to be booted in place. A caller that has `todays` may pass that."""
    disk, installed = build_dir() / DISK_NAME, installed or todays()
    with products.building():
        build(disk, baseimage.BASE.ensure(), installed)
    return disk


def todays() -> list[Member]:
    """What `make install` writes, with its objects. May download the base image."""
    built = products.bsd_build(baseimage.BASE.ensure(), [onbsd.INSTALL])
    made = built.intermediates(core=products.chosen_core())
    return built.installed() + [m._replace(name=f"{sourcetree.HOME}/{m.name}") for m in made]


def build(disk: Path, base: Path, installed: list[Member]) -> None:
    """Write the disk, unless the one that is there is what this would make."""
    kit = _kit(with_sources(installed))
    extras = [Member(p.name, p.read_bytes()) for p in sorted((IMAGE / "211bsd/disk").glob("[!.]*"))]
    inputs = {"base": base.read_bytes(), "kit": archive.tar(kit), "extras": archive.tar(extras)}
    inputs |= {maker.__name__: Path(str(maker.__file__)).read_bytes() for maker in _MAKERS}
    if not (stamp := Stamp(disk.with_name(f".{disk.name}.sums"), inputs)).stale:
        return
    image = pin.read(base)
    with progress.bar("making the 2.11BSD disk", 5) as advance, atomic_path(disk) as partial:
        partial.write_bytes(bsdgrow.grown(image))
        namecache.mend(partial)
        with Bsd(partial) as bsd:
            advance(1)
            _install(bsd, kit, advance)
            bsd.put(extras, "/tmp/extras")
            bsd.shell("(cd /tmp/extras && sh -e setup.sh) && rm -r /tmp/extras")
            bsd.halt()
            advance(1)
        partial.write_bytes(bsdfs.cleaned(partial.read_bytes(), bsdfs.clock(image)))
    stamp.record([disk])


def upgrade(bsd: Bsd, installed: list[Member] | None = None) -> bool:
    """Install those of the files, by default today's with the sources, that are missing or differ.
    Tells whether there were any. What the user has made is kept, and a line says so."""
    return _install(bsd, _kit(with_sources(todays()) if installed is None else installed))


def _install(
    bsd: Bsd, kit: list[Member], advance: Callable[[int], object] = lambda done: None
) -> bool:
    tree = f"{sourcetree.HOME}/"
    inside = [m._replace(name=m.name.removeprefix(tree)) for m in kit if m.name.startswith(tree)]
    made = [member for member in inside if member.name.startswith(("bin/", "obj/"))]
    sources = {m.name: m.content for m in inside if not m.name.startswith(("bin/", "obj/"))}
    others = [member for member in kit if not member.name.startswith(tree)]
    outside = (m.name for m in others if not m.name.startswith(f"{installation.HOME}/"))
    present = delivery.read(bsd, [installation.HOME, tree + delivery.RECORD, *outside])
    changed = installation.upgrade(bsd, others, present)
    advance(1)
    if sources:
        record = delivery.Record.read(present.get(tree + delivery.RECORD))
        if sourcetree.upgrade(bsd, sources, record):
            sourcetree.provide_objects(bsd, made)
            changed = True
    advance(1)
    return changed


def with_sources(installed: list[Member]) -> list[Member]:
    """All that the disk gets, given what `make install` writes."""
    tree = sourcetree.HOME
    return [*onbsd.sources(SRC, tree), _licence(tree), *screen.files(), *installed]


def _licence(folder: str) -> Member:
    return Member(f"{folder}/LICENSE", (TREE / "LICENSE").read_bytes())


def _kit(installed: list[Member]) -> list[Member]:
    """The files as they are shipped, which does not depend on when they were built."""
    files = {member.name: member for member in [*installed, _licence(installation.HOME)]}
    files.pop(installation.MADE, None)  # it stands for a `make install` of the user's
    return sorted(
        file._replace(content=installation.undated(file.content), mtime=EPOCH)
        for file in files.values()
    )
