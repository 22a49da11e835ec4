"""Build and install the programs inside 2.11BSD, by way of the expect script."""

import itertools
import shutil
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from chacha11.build import linkfiles, progress
from chacha11.build.linkfiles import USUAL_CORE
from chacha11.build.stamp import Stamp
from chacha11.errors import Error, blame
from chacha11.host.files import update
from chacha11.host.paths import IMAGE, SRC, TREE, tools_dir
from chacha11.media import archive, magtape
from chacha11.media.archive import EPOCH, Member
from chacha11.sim.machine import BUILDS
from chacha11.sim.simh import find_simulator, install_line, spawn
from chacha11.systems import pin
from chacha11.systems.bsd211 import namecache

SCRIPT = TREE / "scripts/build.exp"

_TITLE = "building under 2.11BSD"


@dataclass(frozen=True)
class Build:
    """What a build leaves in its folder."""

    folder: Path

    @property
    def made(self) -> Path:
        """A tar file of the objects, the programs and what was installed."""
        return self.folder / "made.tar"

    @property
    def inputs(self) -> Path:
        """The build's stamp."""
        return self.folder / "inputs.json"

    def below(self, prefix: str) -> list[Member]:
        """The files of `made` whose names have a prefix, without it."""
        return [
            member._replace(name=member.name.removeprefix(prefix))
            for member in archive.untar(self.made.read_bytes())
            if member.name.startswith(prefix)
        ]

    def programs(self) -> dict[str, bytes]:
        """Each program, by BUILD/NAME."""
        return {m.name: m.content for m in self.below("src/bin/") if not m.name.endswith(".a")}

    def installed(self) -> list[Member]:
        """What `make install` wrote, with paths from the root."""
        return self.below("root/")


def sources(folder: Path, prefix: str) -> list[Member]:
    """The files of a source tree that are of use on a PDP-11: all but the Verilog."""
    members = archive.gather(folder, prefix)
    return [member for member in members if not member.name.startswith(f"{prefix}/hardware/")]


def build(folder: Path, base: Path, src: Path = SRC, core: str = USUAL_CORE) -> Build:
    """Bring the build in `folder` up to date. Nothing boots if it already is."""
    result = Build(folder)
    members = sources(src, "src")
    inputs = {member.name: member.content for member in members}
    inputs |= {"core": core.encode(), "base": base.read_bytes(), "script": SCRIPT.read_bytes()}
    stamp = Stamp(result.inputs, inputs)
    if not stamp.stale:
        return result

    if not (stamp.changed("base") or stamp.lost_inputs()):
        # Dates tell the guest's make what changed: old sources, then objects, then new sources.
        members = [
            member._replace(mtime=EPOCH + 2 * stamp.changed(member.name)) for member in members
        ]
        members += [m._replace(name=f"src/{m.name}", mtime=EPOCH + 1) for m in result.below("src/")]

    if not progress.wanted():
        print(_TITLE, file=sys.stderr)
    pieces = _pieces(src, core) if progress.wanted() else {}
    left = set[str]().union(*pieces.values())
    with (
        progress.bar(_TITLE, len(left) * 11 // 10 + 1) as advance,  # and the way back by tape
        tempfile.TemporaryDirectory(prefix="chacha11-") as name,
    ):

        def made(piece: str) -> None:
            done = left & pieces.get(piece, set())
            left.difference_update(done)
            advance(len(done))

        work = Path(name)
        system = pin.read(base)
        with blame(work.parent):
            shutil.copy(IMAGE / "211bsd/211bsd.ini", work)
            (work / "system.dsk").write_bytes(system)
            namecache.mend(work / "system.dsk")
            (work / "scratch.dsk").touch()  # or SIMH 4 would write all of it at once
            (work / "in.tap").write_bytes(magtape.to_tape(archive.tar(members)))
        _run_script(work, core, made)
        update(result.made, magtape.from_tape((work / "out.tap").read_bytes()))
    stamp.record([result.made])
    return result


def find_expect() -> str:
    if not (expect := shutil.which("expect") or shutil.which(tools_dir() / "expect")):
        raise Error(f"expect is missing; to get it: {install_line('expect')}")
    return expect


def _pieces(src: Path, core: str) -> dict[str, set[str]]:
    """For each thing that the script may report as made, all the work that is then behind it."""
    pieces = {name: {name} for name in ("boot", "install")}
    for name, each in itertools.product(linkfiles.names(src), BUILDS):
        with suppress(Error):  # 2.11BSD's make will say what is wrong
            program = linkfiles.read(src, name, core, each)
            objects = {f"obj/{each}/{o}" for o in program.objects if each in program.builds}
            pieces |= {piece: {piece} for piece in (*objects, f"obj/{each}/{name}.list")}
            pieces[f"bin/{each}/{name}"] = {f"bin/{each}/{name}", *objects}
    return pieces


def _run_script(work: Path, core: str, made: Callable[[str], None]) -> None:
    report = ["echo"] if progress.wanted() else []
    script = spawn([find_expect(), "-f", SCRIPT, find_simulator(), core, *report], work)
    output = ""
    try:
        while line := script.readline().decode(errors="replace").replace("\r", ""):
            if line.startswith("made "):
                made(line.split()[-1])
            else:
                output += line
        script.wait()
    finally:
        script.close()
    if script.exitstatus != 0:
        raise Error(output.rstrip() or "the expect script failed")
