"""The chacha11 command."""

import argparse
import os
import signal
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn

from chacha11.errors import Error, UsageError
from chacha11.host import stdio
from chacha11.host.paths import data_dir, version
from chacha11.host.stdio import note
from chacha11.launcher import commands, convert, pair, transfer
from chacha11.sim.secondline import BAUDS, USUAL_BAUD
from chacha11.systems.known import BY_FLAG, CPUS, SYSTEMS
from chacha11.systems.pack.system import PACK

_SYSTEM_HELP = (
    f"which working copy (default: {SYSTEMS[0].title} if it is cached or can be downloaded,"
    f" or else {SYSTEMS[-1].title} on an {SYSTEMS[-1].usual_cpu})"
)
_CPU_HELP = "the model; with no --system, " + ", ".join(
    f"{' or '.join(sorted(system.cpus))} means {system.title}"
    for system in sorted(SYSTEMS, key=lambda system: system.cpus)
    if system.cpus
)
_DISK_HELP = "use this image of the pack, V6 or 2.11BSD in place of a working copy"
_ENVIRONMENT = """environment:
  OFFLINE=1        download nothing
  BSD_IMAGE=path   another 2.11BSD base image, or none; likewise V6_IMAGE,
                   V7_IMAGE and BSD29_IMAGE
  SIMH=path        another PDP-11 simulator
"""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message}; try {self.prog} --help")

    def _print_message(self, message: str, file: object = None) -> None:
        stdio.show(message.encode(errors="surrogateescape"))  # argparse would ignore a failure


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="chacha11",
        description="Modern encryption for the PDP-11: boot one, and exchange files with it.",
        epilog=f"{_ENVIRONMENT}\nYour files are kept in {data_dir()}.".replace("%", "%%"),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"chacha11 {version()}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(action: Callable[..., None], summary: str) -> argparse.ArgumentParser:
        sub = subparsers.add_parser(action.__name__, help=summary, description=summary)
        sub.set_defaults(action=action)
        sub.add_argument("--system", choices=BY_FLAG, type=str.lower, help=_SYSTEM_HELP)
        sub.add_argument("--cpu", choices=CPUS, help=_CPU_HELP)
        return sub

    run = command(commands.run, "boot the working copy; ^E leaves it")
    run.epilog = "If standard input is not a terminal, its lines are typed at the PDP-11."
    run.add_argument("--reader", type=Path, metavar="FILE", help="the paper tape in /dev/ptr")
    run.add_argument("--punch", type=Path, metavar="FILE", help="a new file for /dev/ptp")
    run.add_argument(
        "--tape", type=Path, metavar="FILE", help="the SIMH magnetic tape in /dev/rmt0, old or new"
    )
    run.add_argument(
        "--line", type=Path, metavar="PATH", help="make PATH a serial port, joined to /dev/tty1"
    )
    run.add_argument(
        "--console",
        type=Path,
        metavar="PATH",
        help="make PATH a serial port that shares the console",
    )
    run.add_argument(
        "--ssh",
        action="store_true",
        help="be ssh's ProxyCommand: serve one connection to 2.11BSD on standard input and output",
    )

    summary = "boot two scratch packs, joined by a line; ^T moves between them"
    two = subparsers.add_parser("pair", help=summary, description=summary)
    two.set_defaults(action=pair.pair)
    two.epilog = "If standard input is not a terminal, its lines are typed at the PDP-11s."
    two.add_argument(
        "--cpu",
        action="append",
        choices=sorted(PACK.boots_on),
        help=f"the model of both, or given twice of each (default: {PACK.usual_cpu})",
    )

    for sub in (run, two):
        sub.add_argument(
            "--baud",
            type=int,
            choices=BAUDS,
            metavar="N",
            help=f"the line's speed, from {BAUDS[0]} to {BAUDS[-1]} (default: {USUAL_BAUD});"
            f" above {BAUDS[0]} the PDP-11's clock gains in proportion",
        )

    put = command(transfer.put, "copy files and directories to the working copy")
    put.add_argument("paths", nargs="+", metavar="FILE", help="- is standard input")
    put.add_argument(
        "-o", "--output", metavar="NAME", help="its name on the PDP-11; DIR/ puts all into DIR"
    )

    get = command(transfer.get, "copy files and directories from the working copy")
    get.add_argument("names", nargs="+", metavar="NAME")
    get.add_argument(
        "-o",
        "--output",
        metavar="FILE",
        help="its name here; DIR/ puts all into DIR, and - is standard output",
    )

    for sub in (put, get):
        sub.add_argument("-f", "--force", action="store_true", help="replace a file that exists")

    ls = command(transfer.ls, "list the working copy's files, with their sizes")
    ls.add_argument("names", nargs="*", metavar="NAME", help="a directory or a file")

    rm = command(transfer.rm, "remove files from the working copy")
    rm.add_argument("names", nargs="*", metavar="NAME")
    rm.add_argument(
        "-r", "-R", "--recursive", action="store_true", help="remove directories, and all in them"
    )
    rm.add_argument("-f", "--force", action="store_true", help="pass over a name that is missing")

    for sub in (put, get, ls, rm):
        sub.add_argument("--disk", type=Path, metavar="FILE", help=_DISK_HELP)
        sub.epilog = "The machine may be running, but V6, V7 and 2.9BSD then allow only get and ls."

    summary = "print a line of this computer's randomness, to paste into chacha -s"
    seed = subparsers.add_parser("seed", help=summary, description=summary)
    seed.set_defaults(action=transfer.seed)
    seed.add_argument(
        "--disk", type=Path, metavar="FILE", help="instead, give an image a seed, or stir its seed"
    )

    subparsers.add_parser("crypt", help="seal, open and make keys, as chacha(1) does")
    subparsers.add_parser("line", help="call or answer on an encrypted line, as line11(1) does")

    summary = "turn bytes into a SIMH magnetic tape image, or back"
    tape = subparsers.add_parser("tape", help=summary, description=summary)
    tape.set_defaults(action=convert.convert)
    tape.add_argument("source", nargs="?", default="-", metavar="FILE", help="or standard input")
    tape.add_argument("-d", dest="decode", action="store_true", help="from an image to its bytes")
    tape.add_argument("-o", "--output", default="-", metavar="FILE", help="or standard output")
    tape.add_argument("--skip", type=int, metavar="N", help="with -d, pass over N files first")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    stdio.reserve_fds()
    try:
        # These two are imported only now, since no other command needs their libraries.
        if words[:1] == ["crypt"]:
            from chacha11 import crypt

            return crypt.main(words[1:])
        if words[:1] == ["line"]:
            from chacha11 import line

            return line.main(words[1:])
        arguments = vars(_parser().parse_args(words))
        arguments.pop("action")(**arguments)
    except Error as error:
        note(str(error))
        return error.status
    except BrokenPipeError:
        return _die_by_signal(signal.SIGPIPE)
    except OSError as error:
        note(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        return Error.status
    except KeyboardInterrupt:
        return _die_by_signal(signal.SIGINT)
    return 0


def _die_by_signal(number: int) -> int:
    """Die silently of this signal, so that the calling shell sees it."""
    signal.signal(number, signal.SIG_DFL)
    os.kill(os.getpid(), number)
    return 128 + number
