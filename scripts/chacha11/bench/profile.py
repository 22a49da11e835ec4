"""Show where a program's modelled time goes, by routine or by instruction."""

import argparse
import sys
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from chacha11.asm.aout import Aout
from chacha11.bench.markdown import Row
from chacha11.bench.timing import MODELS, Model, microseconds, models_for
from chacha11.build import products
from chacha11.errors import Error
from chacha11.sim.machine import BUILDS
from chacha11.sim.trace import Tally
from chacha11.systems.pack.watch import Command, Run, routine, watch

_LEAST_SHARE = 0.02


def by_routine(program: Aout, tally: Tally) -> dict[str, Tally]:
    """Divide the steps among the global names.  A routine's callees are not counted in it."""
    parts: dict[str, Tally] = defaultdict(Counter)
    for (address, done), count in tally.items():
        parts[routine(program, address)][address, done] = count
    return dict(parts)


def shares(routines: Mapping[str, Tally], model: Model) -> list[Row]:
    """The routines that matter, and then the rest, in milliseconds and percent."""
    times = {name: microseconds(part, model) for name, part in routines.items()}
    total = sum(times.values())
    shown = {name: time for name, time in times.items() if time >= _LEAST_SHARE * total}
    lines = [(f"`{name}`", shown[name]) for name in sorted(shown, key=lambda n: -shown[n])]
    lines.append(("the rest", total - sum(shown.values())))
    return [[name, time / 1000, 100 * time / total] for name, time in lines]


def _print_routines(run: Run, parts: dict[str, Tally], model: Model, per: int) -> None:
    times = {name: microseconds(part, model) for name, part in parts.items()}
    total = sum(times.values())
    print(f"{'µs':>14} {'%':>6} {'instructions':>13}  routine")
    for name in sorted(times, key=lambda name: -times[name]):
        share = 100 * times[name] / total
        print(f"{times[name] / per:14,.2f} {share:6.1f} {parts[name].total():13,}  {name}")
    print(f"{total / per:14,.2f} {100:6.1f} {len(run.user):13,}  the program")
    system = microseconds(run.system.tally(), model)
    print(f"{system / per:14,.2f} {'':6} {len(run.system):13,}  the monitor, apart")


def _print_instructions(name: str, part: Tally, model: Model, per: int) -> None:
    lines: dict[tuple[int, str], Tally] = defaultdict(Counter)
    for (address, done), count in part.items():
        lines[address, done.instruction.text][address, done] = count
    print(f"\n{'µs':>14} {'each':>6} {'executed':>13}  {name}")
    for (address, text), line in sorted(lines.items()):
        time, count = microseconds(line, model), line.total()
        print(f"{time / per:14,.2f} {time / count:6.2f} {count:13,}  {address:06o}  {text}")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m chacha11.bench.profile", description=__doc__)
    add = parser.add_argument
    add("--build", choices=BUILDS, default="1140", help="default: %(default)s")
    add("--cpu", choices=MODELS, help="whose times to use (default: the build's own)")
    add("--programs", type=Path, metavar="DIR", help="laid out as build/ (default: build it)")
    add("--stdin", type=Path, metavar="FILE")
    add("--file", type=Path, action="append", default=[], help="put it on the pack; repeatable")
    add("--per", type=int, default=1, metavar="N", help="divide times by N bytes or calls")
    add("--list", action="append", default=[], metavar="ROUTINE", help="show each instruction")
    add("argv", nargs="+", metavar="WORD", help="after --, the program and its arguments")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    parser = _parser()
    args = parser.parse_args(argv)
    cpu = args.cpu or next(iter(models_for(args.build)))
    if cpu not in models_for(args.build):
        parser.error(f"the {args.build} build is not for an {cpu}")
    if args.per < 1:
        parser.error("--per must be at least 1")
    try:
        stdin = args.stdin.read_bytes() if args.stdin else b""
        command = Command(args.argv, stdin, {path.name: path.read_bytes() for path in args.file})
        run = watch(args.programs or products.programs(), args.build, command)
        parts = by_routine(run.program, run.user.tally())
        print(f"{args.build}/{args.argv[0]}, modelled on an {cpu}: exit status", end=" ")
        print(f"{run.result.status}, {len(run.result.stdout):,} bytes written")
        _print_routines(run, parts, MODELS[cpu], args.per)
        for name in args.list:
            if name not in parts:
                raise Error(f"no routine {name} was executed")
            _print_instructions(name, parts[name], MODELS[cpu], args.per)
    except (Error, OSError) as error:
        print(error, file=sys.stderr)
        return Error.status
    return 0


if __name__ == "__main__":
    sys.exit(main())
