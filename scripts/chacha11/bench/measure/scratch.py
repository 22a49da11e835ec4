"""Build chacha in a scratch folder, from the sources as they are or as last committed."""

import subprocess
from dataclasses import dataclass, replace
from pathlib import Path

from chacha11.asm.aout import Aout
from chacha11.asm.source import BuildError
from chacha11.bench.measure.rig import CPUS, PROGRAM
from chacha11.build import onhost
from chacha11.build.objects import cores, objects
from chacha11.errors import Error
from chacha11.host import table
from chacha11.host.files import update
from chacha11.host.paths import TREE
from chacha11.host.table import BUILDS, Program
from chacha11.media import archive

_FITS = 49_100  # bytes of program, beside the monitor and a stack
_SMALLER = "chacha-compact"


@dataclass(frozen=True)
class Built:
    """One build of chacha, with one core."""

    programs: Path  # laid out as build/
    build: str
    core: int  # bytes of code and tables
    code: int  # bytes of the whole program's code
    image: bytes  # with its monitor's: all that decides what it does
    form: str  # what was linked, which is PROGRAM unless that is too large for the machine


class Tree:
    """A folder of sources. Nothing is written in it."""

    def __init__(self, src: Path, out: Path) -> None:
        self.src, self._out = src, out
        self._builder, self._table = onhost.Builder(src), table.programs(src)
        self.cores = cores(src)

    def core_source(self, core: str) -> list[bytes]:
        return [path.read_bytes() for path in self.src.glob(f"prim/chacha/core_{core}.*[4s]")]

    def core_code(self, core: str) -> list[bytes]:
        made = (self._builder.object(f"prim/chacha/core_{core}", build) for build in CPUS)
        return [each.text + each.data for each in made]

    def chacha(self, core: str, build: str) -> Built:
        folder, form = self._out / core, self._program(PROGRAM)
        linked = whole = self._link(form, build, core)
        if onhost.memory(linked) > _FITS:
            form = self._program(_SMALLER)
            linked = self._link(replace(form, words=(*form.words, f"CORE={core}")), build, core)
        if onhost.memory(linked) > _FITS:
            needs = onhost.memory(whole)
            raise BuildError(f"{build}/{PROGRAM} needs {needs:,} bytes, and cannot be run")
        monitor = self._link(self._program("monitor"), BUILDS[0], core)
        update(folder / BUILDS[0] / "monitor", monitor.to_bytes())
        update(folder / build / PROGRAM, linked.to_bytes())
        size = len(self.core_code(core)[list(CPUS).index(build)])
        image = monitor.to_bytes() + linked.to_bytes()
        return Built(folder, build, size, len(whole.text), image, form.name)

    def over_limits(self, core: str) -> list[str]:
        """What `make` will refuse, of the programs that hold a core."""
        found = []
        for program in self._table.values():
            if not program.memory or program.kind == "hardware" or not onhost.can_link(program):
                continue
            for build in program.builds:
                names = objects(self.src, program, build, core)
                if not any(name.stem.startswith("prim/chacha/core_") for name in names):
                    continue
                name, limit = program.file(build), program.memory
                try:
                    linked = self._builder.link_as(program, names)
                    if (over := onhost.memory(linked) - limit) > 0:
                        found.append(f"{name}: it is {over:,} bytes over its limit of {limit:,}")
                except BuildError as error:
                    found.append(f"{name}: {str(error).splitlines()[0]}")
        return found

    def _program(self, name: str) -> Program:
        if name not in self._table:
            raise BuildError(f"programs: there is no {name}")
        return self._table[name]

    def _link(self, program: Program, build: str, core: str) -> Aout:
        return self._builder.link(objects(self.src, program, build, core))


def last_commit(folder: Path) -> Tree:
    """Raises an Error that says why there is none. git is only read."""

    def git(failure: str, *words: str) -> bytes:
        try:
            done = subprocess.run(["git", *words], cwd=TREE, capture_output=True)
        except FileNotFoundError:
            raise Error("git is not installed") from None
        if done.returncode:
            raise Error(failure)
        return done.stdout

    git("git finds no repository here that it can use", "rev-parse", "--git-dir")
    git("there is no commit yet", "rev-parse", "--verify", "HEAD")
    for member in archive.untar(git("the last commit has no src/", "archive", "HEAD", "src")):
        (folder / member.name).parent.mkdir(parents=True, exist_ok=True)
        (folder / member.name).write_bytes(member.content)
    if not (folder / "src/programs").exists():
        raise Error("the last commit has no src/programs")
    return Tree(folder / "src", folder / "programs")
