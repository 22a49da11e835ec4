"""Build the programs, the disks or the release files. The Makefile calls this."""

import argparse
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from chacha11.build import onhost, products, release
from chacha11.build.linkfiles import USUAL_CORE
from chacha11.errors import Error
from chacha11.host.paths import build_dir
from chacha11.sim.machine import BUILDS
from chacha11.systems.bsd211 import mkdisk
from chacha11.systems.bsd211.machine import sandbox
from chacha11.systems.known import SYSTEMS
from chacha11.systems.pack import mkpack


def report(work: Callable[[], Iterable[Path]]) -> int:
    """Print the paths that `work` made, or its error, and give the exit status."""
    return _guarded(lambda: print(*map(os.path.relpath, work()), sep="\n"))


def _guarded(work: Callable[[], int | None]) -> int:
    try:
        return work() or 0
    except (Error, OSError) as error:
        print(error, file=sys.stderr)
        return getattr(error, "status", Error.status)


def _disks(downloaded: bool) -> int:
    """The first system must be had. Any other is left out if its base image is missing."""
    asked = (system for system in SYSTEMS if bool(system.base) == downloaded)
    systems = (system for system in asked if system is SYSTEMS[0] or release.available(system))
    return report(lambda: [disk for system in systems for disk in system.disks()])


def _dist(out: Path) -> int:
    return report(lambda: release.write(out))


def _try(script: str, files: Sequence[Path], build: str, stdin: Path | None) -> int:
    contents = {path.name: path.read_bytes() for path in files}
    typed = stdin.read_bytes() if stdin else b""
    with sandbox(products.programs()) as bsd:
        result = bsd.sh(script, typed, contents, build=build)
    sys.stdout.buffer.write(result.stdout)
    sys.stderr.write(result.stderr)
    return result.status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m chacha11.build", description=__doc__)
    targets = parser.add_subparsers(title="targets", metavar="TARGET")

    def target(name: str, summary: str, work: Callable[..., int | None]) -> argparse.ArgumentParser:
        sub = targets.add_parser(name, help=summary, description=summary)
        sub.set_defaults(work=work)
        return sub

    target("programs", "the programs (the default)", lambda: report(lambda: [products.programs()]))
    target("standalone", "the disks and tapes that need no download", lambda: _disks(False))
    target("unix", "the disks that do", lambda: _disks(True))
    target("pack", "only the RK05 pack", lambda: report(lambda: [mkpack.disk()]))
    target("image", "only the 2.11BSD disk", lambda: report(lambda: [mkdisk.pristine()]))

    add = target("dist", "the release files", _dist).add_argument
    add("out", nargs="?", type=Path, default=Path("dist"))

    add = target("host", "some programs, by the host assembler", onhost.build).add_argument
    add("names", nargs="*", metavar="NAME", help="of src/link/NAME.mk (default: all)")
    add("--core", choices=onhost.CORES, default=USUAL_CORE)
    add("--out", type=Path, default=build_dir(), help="default: %(default)s")

    add = target("try", "run a script under a throw-away 2.11BSD", _try).add_argument
    add("script", help="for the Bourne shell")
    add("files", nargs="*", type=Path, help="to put in its directory")
    add("--build", choices=BUILDS, default="eis", help="first on its path")
    add("--stdin", type=Path, metavar="FILE")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    arguments = vars(
        _parser().parse_args(list(sys.argv[1:] if argv is None else argv) or ["programs"])
    )
    work = arguments.pop("work")
    return _guarded(lambda: work(**arguments))
