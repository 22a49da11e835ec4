"""Build the PDP-11 programs on the host, with no need of 2.11BSD."""

from collections.abc import Sequence
from pathlib import Path

from chacha11.asm import source
from chacha11.asm.aout import Aout
from chacha11.asm.assembler import assemble
from chacha11.asm.linker import Object, link
from chacha11.asm.source import BuildError, Line
from chacha11.build import linkfiles, progress
from chacha11.build.linkfiles import USUAL_CORE
from chacha11.errors import UsageError
from chacha11.host.files import update
from chacha11.host.paths import SRC

CORES = tuple(linkfiles.cores(SRC))


class Builder:
    """Assembles and links from one source tree, doing each file's work once."""

    def __init__(self, src: Path = SRC) -> None:
        self._src = src
        self._sources: dict[str, list[Line]] = {}
        self._objects: dict[tuple[str, str], Object] = {}

    def object(self, name: str, build: str) -> Object:
        """Make dir/x.o from dir/x.m4 or dir/x.s."""
        if (name, build) not in self._objects:
            stem = name.removesuffix(".o")
            file = f"{stem}.m4" if (self._src / f"{stem}.m4").exists() else f"{stem}.s"
            files = [self._read(each) for each in (f"config/{build}.s", "defs.s", file)]
            self._objects[name, build] = assemble(files, build)
        return self._objects[name, build]

    def link(self, objects: Sequence[str], build: str) -> Aout:
        return link([self.object(name, build) for name in objects])

    def _read(self, file: str) -> list[Line]:
        if file not in self._sources:
            self._sources[file] = source.read(self._src, file)
        return self._sources[file]


def build(out: Path, src: Path = SRC, core: str = USUAL_CORE, names: Sequence[str] = ()) -> None:
    """Write out/BUILD/NAME for the programs named, or for all.  A library is only assembled."""
    known = linkfiles.names(src)
    if unknown := [name for name in names if name not in known]:
        raise UsageError(f"no program {unknown[0]}; there are: {' '.join(known)}")
    builder = Builder(src)
    jobs = [
        (each, linkfiles.read(src, name, core, each))
        for name in names or known
        for each in linkfiles.read(src, name, core).builds
    ]
    left = {(member, each) for each, program in jobs for member in program.objects}
    with progress.bar("assembling", len(left)) as advance:
        for each, program in jobs:
            try:
                for member in program.objects:
                    builder.object(member, each)
                    advance((member, each) in left)
                    left.discard((member, each))
                if not program.is_library:
                    linked = builder.link(program.objects, each)
                    update(out / each / program.name, linked.to_bytes())
            except BuildError as error:
                raise BuildError(f"{error}\ncannot build {each}/{program.name}") from None
