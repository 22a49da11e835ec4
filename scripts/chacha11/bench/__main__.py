"""Model the programs' speed.  The exit status is 1 if a figure is over its limit."""

import argparse
import os
import sys
from collections.abc import Mapping, Sequence

from chacha11.bench import hardware, jitter, mlkem, plot, ssh
from chacha11.bench.figures import Figures, gather, software_jobs
from chacha11.bench.markdown import rewritten
from chacha11.bench.tables import tables
from chacha11.bench.targets import Target, targets
from chacha11.bench.workloads import AIDS
from chacha11.build import products
from chacha11.errors import Error
from chacha11.hardware.synthesis import synthesize
from chacha11.host.paths import TREE, build_dir
from chacha11.systems.bsd211 import baseimage

_DOCS = TREE / "docs/reference"
_PARTS = ("software", "hardware", "mlkem", "ssh")


def _show(made: Mapping[str, str], page: str, write: bool) -> None:
    print(f"\nModelled from DEC's tables, not measured on hardware; see docs/reference/{page}.")
    for name, table in made.items():
        print(f"\n{name.capitalize()}\n\n{table}")
    if write:
        path = _DOCS / page
        path.write_text(rewritten(path.read_text("utf-8"), made), "utf-8")


def _software(figures: Figures, write: bool) -> list[Target]:
    waits, limits = jitter.figures(products.programs())
    _show(tables(figures) | {"jitter": waits}, "performance.md", write)
    picture = (_DOCS if write else build_dir()) / "performance.svg"
    plot.draw(figures, picture)
    print(f"\nThe plot is {picture}")
    return targets(figures) + limits


def _bench(parts: Sequence[str], write: bool) -> int:
    if os.environ.pop("CORE", "") not in ("", "fast"):
        print("CORE is ignored: the benchmark runs both cores", file=sys.stderr)
    areas, jobs, base_image = {}, [], None
    if "hardware" in parts:
        areas = {name: synthesize(aid.top) for name, aid in AIDS.items()}
        jobs += hardware.jobs()
    if "software" in parts:
        base_image = baseimage.BASE.optional("the baselines are left out")
        jobs += software_jobs()
    limits = []
    if jobs:
        figures = gather(products.programs(), base_image, jobs)
        if "software" in parts:
            limits += _software(figures, write)
        if "hardware" in parts:
            _show(hardware.tables(figures, areas), "hardware.md", write)
            limits += hardware.targets(figures, areas)
    if "mlkem" in parts:
        works = mlkem.measure(products.programs())
        _show(mlkem.tables(works), "performance.md", write)
        limits += mlkem.targets(works)
    if "ssh" in parts and (base_image := baseimage.BASE.optional("SSH is left out")):
        times = ssh.measure(base_image, products.programs())
        _show(ssh.tables(times), "performance.md", write)
        limits += ssh.targets(times)
    missed = [target for target in limits if target.missed]
    for t in missed:
        print(f"{t.name}: {t.figure:,.2f} {t.unit} is over the limit of {t.must}", file=sys.stderr)
    return 1 if missed else 0


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m chacha11.bench", description=__doc__)
    parser.add_argument("--write", action="store_true", help="update the tables in docs/")
    parser.add_argument("--only", choices=_PARTS, help="leave out the other parts")
    args = parser.parse_args(argv)
    try:
        return _bench([args.only] if args.only else _PARTS, args.write)
    except (Error, OSError) as error:
        print(error, file=sys.stderr)
        return Error.status


if __name__ == "__main__":
    sys.exit(main())
