"""Build the programs, the disks or the release files. The Makefile calls this."""

import argparse
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from chacha11.build import products, release
from chacha11.build.signing import SigningKey
from chacha11.errors import Error
from chacha11.sim.machine import BUILDS
from chacha11.systems.bsd211.machine import sandbox
from chacha11.systems.known import SYSTEMS


def _report(paths: Iterable[Path]) -> None:
    print(*map(os.path.relpath, paths), sep="\n")


def _guarded(work: Callable[[], int | None]) -> int:
    try:
        return work() or 0
    except (Error, OSError) as error:
        print(error, file=sys.stderr)
        return getattr(error, "status", Error.status)


def _disks(downloaded: bool) -> None:
    """The first system must be had. Any other is left out if its base image is missing."""
    asked = (system for system in SYSTEMS if bool(system.base) == downloaded)
    systems = (system for system in asked if system is SYSTEMS[0] or release.available(system))
    _report([disk for system in systems for disk in system.disks()])


def _dist() -> None:
    named = os.environ.get("SIGN_KEY")
    key = SigningKey(Path(os.path.expanduser(named))) if named else None
    _report(release.write(Path("dist"), key))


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
    targets = parser.add_subparsers(title="targets", metavar="TARGET", required=True)

    def target(name: str, summary: str, work: Callable[..., int | None]) -> argparse.ArgumentParser:
        sub = targets.add_parser(name, help=summary, description=summary)
        sub.set_defaults(work=work)
        return sub

    target("standalone", "the disks and tapes that need no download", lambda: _disks(False))
    target("unix", "the disks that do", lambda: _disks(True))
    target("dist", "the release files, signed by any key in $SIGN_KEY", _dist)

    add = target("try", "run a script under a throw-away 2.11BSD", _try).add_argument
    add("script", help="for the Bourne shell")
    add("files", nargs="*", type=Path, help="to put in its directory")
    add("--build", choices=BUILDS, default=BUILDS[-1], help="first on its path")
    add("--stdin", type=Path, metavar="FILE")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    arguments = vars(_parser().parse_args(argv))
    work = arguments.pop("work")
    return _guarded(lambda: work(**arguments))
