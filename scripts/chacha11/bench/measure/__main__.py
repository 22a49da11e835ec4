"""Check the cipher as it is edited, and print its speed and size beside the last commit's.

The exit status is 1 if it is wrong, and 2 if it cannot be built.
"""

import argparse
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from chacha11.bench.measure import rfc8439, scratch
from chacha11.bench.measure.rig import CPUS, PROGRAM
from chacha11.bench.measure.scratch import Built, Tree
from chacha11.bench.measure.trial import Outcome, trial
from chacha11.build.objects import USUAL_CORE
from chacha11.build.products import chosen_core
from chacha11.errors import Error
from chacha11.host.paths import SRC

Outcomes = Mapping[bytes, Outcome]  # by a Built's image


def _edited(today: Tree, last: Tree) -> list[str]:
    """The cores to measure if none is named: the usual one, unless the edit is in others."""

    def differs(look: Callable[[Tree, str], list[bytes]], core: str) -> bool:
        return core not in last.cores or look(today, core) != look(last, core)

    others = [core for core in today.cores if core != USUAL_CORE]
    if differs(Tree.core_code, USUAL_CORE):  # it shares its quarter round
        return [USUAL_CORE, *(core for core in others if differs(Tree.core_source, core))]
    return [core for core in others if differs(Tree.core_code, core)] or [USUAL_CORE]


def _builds(tree: Tree, core: str) -> list[Built]:
    return [tree.chacha(core if core in tree.cores else USUAL_CORE, build) for build in CPUS]


def _run(now: Sequence[Built], before: Sequence[Built]) -> Outcomes:
    jobs = {built.image: (built.programs, built.build, False) for built in before}
    jobs |= {built.image: (built.programs, built.build, True) for built in now}
    pool = ProcessPoolExecutor(min(len(jobs), 4))
    try:
        return dict(zip(jobs, pool.map(trial, *zip(*jobs.values(), strict=True)), strict=True))
    finally:
        pool.shutdown(cancel_futures=True)


def _row(title: str, form: str, now: float | None, before: float | None, mark: str = "") -> str:
    def cell(figure: float | None, sign: str = "") -> str:
        return "-" if figure is None else f"{figure:{sign},{form}}"

    more = 0 if now is None or before is None else round(now, 1) - round(before, 1)
    change = cell(more, "+") if more else ""
    return f"{title:22}{cell(now):>9}{cell(before):>13}{change:>9}  {mark}".rstrip()


def _table(core: str, now: Sequence[Built], before: Sequence[Built], outcomes: Outcomes) -> None:
    print(f"{core + ' core':22}{'now':>9}{'last commit':>13}")
    for index, new in enumerate(now):
        cpu, old, outcome = CPUS[new.build], before[index] if before else None, outcomes[new.image]
        rate = outcomes[old.image].rate if old else None
        print(_row(f"{cpu} µs/byte", ".1f", outcome.rate, rate, "WRONG" * bool(outcome.wrong)))
        print(_row(f"{cpu} bytes of core", "d", new.core, old.core if old else None))
        print(_row(f"{cpu} bytes of chacha", "d", new.code, old.code if old else None))


def _verdict(now: Sequence[Built], before: Sequence[Built], outcomes: Outcomes) -> None:
    for built in before:
        if outcomes[built.image].wrong:
            print(f"The last commit's {built.build} build is wrong.")
    right = [CPUS[built.build] for built in now if not outcomes[built.image].wrong]
    if right:
        count = len(rfc8439.cases())
        print(f"RFC 8439's {count} vectors pass on the {' and the '.join(right)}.")
    faults = defaultdict(list)  # two builds are often wrong alike
    for built in now:
        outcome, name = outcomes[built.image], f"the {built.build} build"
        if built.form != PROGRAM:
            print(f"To fit the machine, {name} was run as {built.form}.")
        if outcome.untimed:
            print(f"There is no time for {name}: {outcome.untimed}.")
        if outcome.wrong:
            faults[outcome.wrong, *outcome.why].append(name)
    for (case, *why), names in faults.items():
        print(f"WRONG in {' and '.join(names)}, for {case}:", *why, sep="\n  ")


def _measure(folder: Path) -> int:
    chosen, today = chosen_core(), Tree(SRC, folder / "today")
    for core in today.cores:  # so that no error of today's is blamed on the commit
        today.core_code(core)
    cores, notes = [chosen], []
    before: dict[str, list[Built]] = {}
    try:
        last = scratch.last_commit(folder / "last")
    except Error as error:
        notes.append(f"There is nothing to compare with: {error}.")
    else:
        try:
            cores = _edited(today, last) if chosen == USUAL_CORE else cores
            before = {core: _builds(last, core) for core in cores}
        except (Error, OSError) as error:
            why = str(error).splitlines()[0]
            notes.append(f"There is nothing to compare with: the last commit does not build: {why}")
        notes += [
            f"The last commit has no {core} core, so its figures are the {USUAL_CORE} core's."
            for core in before
            if core not in last.cores
        ]
    now = {core: _builds(today, core) for core in cores}
    outcomes = _run(*([b for builds in side.values() for b in builds] for side in (now, before)))
    for core in cores:
        print(end="\n" * (core != cores[0]))
        _table(core, now[core], before.get(core, []), outcomes)
        _verdict(now[core], before.get(core, []), outcomes)
    notes += [f"make will refuse {each}" for each in today.over_limits(chosen)]
    for note in notes:
        print(note)
    return int(any(outcomes[built.image].wrong for builds in now.values() for built in builds))


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m chacha11.bench.measure", description=__doc__)
    parser.parse_args(argv)
    try:
        with tempfile.TemporaryDirectory(prefix="chacha11-") as name:
            return _measure(Path(name))
    except (Error, OSError) as error:
        print(*dict.fromkeys(str(error).splitlines()), sep="\n", file=sys.stderr)
        return getattr(error, "status", Error.status)
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
