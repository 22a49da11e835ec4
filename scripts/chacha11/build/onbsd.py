"""Build and install the programs inside 2.11BSD, by way of the expect script."""

import shutil
import sys
import tempfile
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from chacha11.build import onhost, progress
from chacha11.build.objects import USUAL_CORE, objects
from chacha11.build.stamp import Stamp
from chacha11.errors import Error, file_errors
from chacha11.host import table
from chacha11.host.files import update
from chacha11.host.paths import IMAGE, SRC, TREE, tools_dir
from chacha11.host.table import KINDS
from chacha11.media import archive, magtape
from chacha11.media.archive import EPOCH, Member
from chacha11.sim.simh import find_simulator, install_line, spawn
from chacha11.systems import pin
from chacha11.systems.bsd211 import namecache

SCRIPT = TREE / "scripts/build.exp"

INSTALL = "211bsd"  # in the table of programs; to want it is to want `make install`

_TITLE = "building under 2.11BSD"
_STEPS, _BOOT, _FILES = 1000, 50, 850  # of the bar; the rest is for installing, and the tape


@dataclass(frozen=True)
class Build:
    """What a build leaves in its folder."""

    folder: Path

    @property
    def made(self) -> Path:
        """A tar file of the objects, the programs and what was installed."""
        return self.folder / "made.tar"

    @cached_property
    def members(self) -> list[Member]:
        return archive.untar(self.made.read_bytes())

    @property
    def inputs(self) -> Path:
        """The build's stamp."""
        return self.folder / "inputs.json"

    def below(self, prefix: str) -> list[Member]:
        """The files of `made` whose names have a prefix, without it."""
        return [
            member._replace(name=member.name.removeprefix(prefix))
            for member in self.members
            if member.name.startswith(prefix)
        ]

    def programs(self) -> dict[str, bytes]:
        """Each program, by BUILD/NAME."""
        return {m.name: m.content for m in self.below("src/bin/") if not m.name.endswith(".a")}

    def installed(self) -> list[Member]:
        """What `make install` wrote, with paths from the root."""
        return self.below("root/")

    def intermediates(self, src: Path = SRC, core: str = USUAL_CORE) -> list[Member]:
        """What `make install` left in bin/ and obj/, with which it need redo only what changes."""
        names = {"obj/names.old", "obj/sums"}
        for program, each in table.select([INSTALL], src):
            names |= {f"{top}/{program.file(each)}" for top in ("bin", "obj/lists", "obj/checked")}
            names |= {name.file for name in objects(src, program, each, core)}
        return [m for m in self.below("src/") if m.name in names or m.name.startswith("obj/man/")]


def sources(folder: Path, prefix: str) -> list[Member]:
    """The files of a source tree that are of use on a PDP-11: all but the Verilog."""
    return [member for member in archive.gather(folder, prefix) if not member.name.endswith(".v")]


def build(
    folder: Path,
    base: Path,
    src: Path = SRC,
    core: str = USUAL_CORE,
    wanted: Collection[str] = (*KINDS, INSTALL),
    head_start: bool = False,
) -> Build:
    """Bring what table.select gives up to date in `folder`. Nothing boots if it already is.

    With `head_start`, the host assembles all that it can, which is much the faster.
    """
    last = Build(folder)
    members = sources(src, "src")
    inputs = {member.name: member.content for member in members}
    inputs |= {"core": core.encode(), "base": base.read_bytes(), "script": SCRIPT.read_bytes()}
    stamp = Stamp(last.inputs, inputs)
    files = {program.file(each) for program, each in table.select(wanted, src)}
    is_installed = not stamp.stale and bool(last.installed())
    install = INSTALL in wanted and not is_installed
    if not (stamp.stale or install) and files <= {m.name for m in last.below("src/bin/")}:
        return last

    if not (stamp.changed("base") or (head_start and stamp.stale)):
        # Sums may agree by chance, so a changed source is also dated after all that was made.
        members = [m._replace(mtime=EPOCH + 2 * stamp.changed(m.name)) for m in members]
        members += [m._replace(mtime=EPOCH + 1) for m in last.members if m.name.startswith("src/")]
    if head_start:
        made = onhost.made(src, core, wanted) | {"obj/given": b""}  # see mk/stale.sh
        members += [
            Member(f"src/{name}", data, 0o755 if name.startswith("bin/") else 0o644)
            for name, data in made.items()
        ]
    if is_installed:
        members += [m for m in last.members if m.name.startswith("root/")]

    if not progress.wanted():
        print(_TITLE, file=sys.stderr)
    with (
        progress.bar(_TITLE, _STEPS) as advance,
        tempfile.TemporaryDirectory(prefix="chacha11-") as name,
    ):
        work = Path(name)
        system = pin.read(base)
        with file_errors(work.parent):
            shutil.copy(IMAGE / "211bsd/211bsd.ini", work)
            (work / "system.dsk").write_bytes(system)
            namecache.mend(work / "system.dsk")
            (work / "scratch.dsk").touch()  # or SIMH 4 would write all of it at once
            (work / "in.tap").write_bytes(magtape.to_tape(archive.tar(members)))
        _run_script(work, core, " ".join(wanted), install, advance)
        update(last.made, magtape.from_tape((work / "out.tap").read_bytes()))
    stamp.record([last.made])
    return Build(folder)


def find_expect() -> str:
    if not (expect := shutil.which("expect") or shutil.which(tools_dir() / "expect")):
        raise Error(f"expect is missing; to get it: {install_line('expect')}")
    return expect


def _run_script(
    work: Path, core: str, wanted: str, install: bool, advance: Callable[[int], object]
) -> None:
    targets = "all" if not install else "install" if wanted == INSTALL else "all install"
    argv: list[str | Path] = [find_expect(), "-f", SCRIPT, find_simulator(), core, wanted, targets]
    script = spawn([*argv, *["echo"] * progress.wanted()], work)
    steps: Iterator[int] = iter(())
    output = ""
    try:
        while line := script.readline().decode(errors="replace").replace("\r", ""):
            match line.split():
                case ["making", count]:
                    n = int(count)
                    steps = ((i + 1) * _FILES // n - i * _FILES // n for i in range(n))
                case ["made", piece]:
                    advance(_BOOT if piece == "boot" else next(steps, 0))
                case _:
                    output += line
        script.wait()
    finally:
        script.close()
    if script.exitstatus != 0:
        raise Error(output.rstrip() or "the expect script failed")
