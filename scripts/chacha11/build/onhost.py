"""Build the PDP-11 programs on the host, with no need of 2.11BSD."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from chacha11.asm import source
from chacha11.asm.aout import Aout
from chacha11.asm.assembler import assemble
from chacha11.asm.linker import Object, link
from chacha11.asm.source import BuildError, Line
from chacha11.build import progress
from chacha11.build.objects import USUAL_CORE, ObjectName, objects
from chacha11.host import table
from chacha11.host.files import update
from chacha11.host.paths import SRC
from chacha11.host.table import BUILDS, KINDS, Program


class Builder:
    """Assembles and links from one source tree, doing each file's work once."""

    def __init__(self, src: Path = SRC) -> None:
        self._src = src
        self._sources: dict[tuple[str, str | None], list[Line]] = {}
        self._objects: dict[tuple[str, str], Object] = {}

    def object(self, stem: str, config: str) -> Object:
        """From STEM.m4 or STEM.s, for a build or a platform. A platform has every PDP-11."""
        if (stem, config) not in self._objects:
            build, platform = (config, None) if config in BUILDS else (None, config)
            head = [*[f"config/{build}.s"] * bool(build), "defs.s", "workspace.s"]
            file = f"{stem}.m4" if (self._src / f"{stem}.m4").exists() else f"{stem}.s"
            files = [*map(self._read, head), self._read(file, platform)]
            self._objects[stem, config] = assemble(files, build or BUILDS[0])
        return self._objects[stem, config]

    def link(self, names: Sequence[ObjectName]) -> Aout:
        return link([self.object(*name) for name in names])

    def link_as(self, program: Program, names: Sequence[ObjectName]) -> Aout:
        return self.link_split(names) if program.is_split else self.link(names)

    def link_split(self, names: Sequence[ObjectName]) -> Aout:
        """As mk/split.sh does: the data begins with a copy of the text from outside prim/."""
        copied = [self.object(*name) for name in names if not name.stem.startswith("prim/")]
        others = [self.object(*name) for name in names if name.stem.startswith("prim/")]
        size = sum(len(each.text) for each in copied)
        room = Line("mk/split.sh", 1, f".globl split_copy; .data; split_copy: .=.+{size}.")
        blank = link([assemble([[room]], BUILDS[0]), *copied, *others], split=True)
        return replace(blank, data=blank.text[:size] + blank.data[size:])

    def _read(self, file: str, platform: str | None = None) -> list[Line]:
        if (file, platform) not in self._sources:
            self._sources[file, platform] = source.read(self._src, file, platform)
        return self._sources[file, platform]


def can_link(program: Program) -> bool:
    """A library and C are left to 2.11BSD."""
    return program.kind != "library" and not program.is_c


def build(
    out: Path, src: Path = SRC, core: str = USUAL_CORE, wanted: Collection[str] = KINDS
) -> None:
    """Write out/BUILD/NAME for the programs that table.select gives, as far as it can link them."""
    for name, content in made(src, core, wanted).items():
        if name.startswith("bin/"):
            update(out / name.removeprefix("bin/"), content)


def made(src: Path, core: str, wanted: Collection[str]) -> dict[str, bytes]:
    """Those programs, their objects and the lists of those, as src/Makefile leaves them."""
    builder, files = Builder(src), {}
    chosen = [(program, each) for program, each in table.select(wanted, src) if not program.is_c]
    jobs = [(program, each, objects(src, program, each, core)) for program, each in chosen]
    total = len({name for _, _, names in jobs for name in names})
    with progress.bar("assembling", total) as advance:
        for program, each, names in jobs:
            try:
                for name in names:
                    if name.file not in files:
                        files[name.file] = builder.object(*name).to_bytes()
                        advance(1)
                if can_link(program):
                    linked = _within_limit(program, builder.link_as(program, names))
                    files[f"bin/{program.file(each)}"] = linked.to_bytes()
                    listing = " ".join(name.file.removeprefix("obj/") for name in names)
                    files[f"obj/lists/{program.file(each)}"] = f"{listing}\n".encode()
            except BuildError as error:
                raise BuildError(f"{error}\ncannot build {program.file(each)}") from None
    return files


def memory(linked: Aout) -> int:
    """The bytes that count toward a program's limit."""
    return (0 if linked.split else len(linked.text)) + len(linked.data) + linked.bss


def _within_limit(program: Program, linked: Aout) -> Aout:
    if program.memory and (over := memory(linked) - program.memory) > 0:
        raise BuildError(f"{program.place}: it is {over} bytes over its limit of {program.memory}")
    return linked
