"""The tables of docs/reference/performance.md."""

from collections.abc import Callable, Sequence
from functools import partial

from chacha11.bench import paper
from chacha11.bench.figures import LONG, NOTE, Figures, code_size, form_build, per_byte
from chacha11.bench.markdown import Row, table
from chacha11.bench.profile import shares
from chacha11.bench.rows import MACHINES, ROWS
from chacha11.bench.targets import Target
from chacha11.bench.timing import MODELS
from chacha11.bench.workloads import FORM_JOBS, FORMS, LINE_FILES, Job
from chacha11.build.objects import objects
from chacha11.host.paths import SRC
from chacha11.host.table import programs
from chacha11.sim.machine import BUILDS

_PROFILED = {
    "ChaCha20, 16 KB": Job("ChaCha20", "1140", LONG),
    "sealing, 16 KB": Job("sealing", "1140", LONG),
    f"sealing, {NOTE} bytes": Job("sealing", "1140", NOTE),
    "X25519": Job("X25519", "1140"),
    "X25519, EIS": Job("X25519", "eis"),
    "signing, EIS": Job("signing", "eis", NOTE),
}


def tables(figures: Figures, targets: Sequence[Target] = ()) -> dict[str, str]:
    """Each table under its name.  The manual has all but that of the targets."""
    made = {
        "speed": _by_machine(figures, "µs/byte"),
        "text": _by_machine(figures, "extra µs/byte"),
        "start-up": _by_machine(figures, "ms"),
        "public keys": _by_machine(figures, "seconds"),
        "line": _by_machine(figures, "line11"),
        "line's traffic": _traffic(figures),
        "published": _published(figures),
        "system time": _system(figures),
        "size": _size(figures),
        "small memories": _forms(figures),
        "profile": _profile(figures),
        "lower bound": _bound(figures),
        "rotations": _rotations(),
    }
    if figures.baselines:
        made["baselines"] = _baselines(figures)
    if targets:
        made["targets"] = _targets(targets)
    return made


def _across(name: str, figure: Callable[[str, str], float]) -> Row:
    return [name, *(figure(build, cpu) for build, cpu in MACHINES.values())]


def _by_machine(f: Figures, unit: str) -> str:
    rows = [_across(name, partial(figure, f)) for name, figure in ROWS[unit].items()]
    return table([unit, *MACHINES], rows)


def _traffic(f: Figures) -> str:
    rows: list[Row] = [
        ["bytes for each character, both ways counted", f"{1 / f.characters():.3f}"],
        ["bytes a second at 9,600 baud, if neither end took any time", 960 / f.characters()],
    ]
    for name in "11/20", "11/40":
        ends = sum(f.marginal(work, *MACHINES[name]) for work in LINE_FILES) / 1e6
        rows.append([f"and between two of the {name}", 1 / (f.characters() / 960 + ends)])
    return table(["a file on the line", ""], rows)


def _published(f: Figures) -> str:
    rows: list[Row] = [
        [cpu, f"{1e6 / 1024 / f.marginal('ChaCha20', '1140', cpu):.2f}", f"{theirs:.2f}"]
        for cpu, theirs in paper.PUBLISHED_KIB.items()
    ]
    return table(["ChaCha20, KiB/s", "ours", "the published estimate"], rows)


def _targets(targets: Sequence[Target]) -> str:
    rows: list[Row] = [[t.name, t.unit, t.figure, t.must, t.verdict] for t in targets]
    return table(["what", "unit", "figure", "limit", "verdict"], rows, (0, 1, 4))


def _system(f: Figures) -> str:
    works = "ChaCha20", "sealing", "opening"
    rows = [_across(work, partial(f.marginal, work, system=True)) for work in works]
    return table(["monitor's µs/byte", *MACHINES], rows)


def _size(f: Figures) -> str:
    rows: list[Row] = [
        [name, *(code_size(f"prim/chacha/core_{core}", build, start) for build in BUILDS)]
        for name, core, start in (
            ("fast core", "fast", ""),
            ("medium core", "medium", ""),
            ("small core", "small", ""),
            ("small core's permutation", "small", "chacha_permute"),
        )
    ]
    rows.append(["Poly1305", *map(_poly1305_size, BUILDS)])
    works = {"chacha": "sealing", "chacha-small": "ChaCha20, small core", "age11": "age11 -e"}
    for program, work in works.items():
        costs = [f.costs[Job(work, build, LONG)] for build in BUILDS]
        rows += [
            [f"{program}: code", *(cost.text for cost in costs)],
            [f"{program}: data and buffers", *(cost.data + cost.bss for cost in costs)],
            [f"{program}: stack", *(cost.stack for cost in costs)],
            [f"{program}: all memory", *(c.text + c.data + c.bss + c.stack for c in costs)],
        ]
    return table(["bytes", *BUILDS], rows)


def _forms(f: Figures) -> str:
    rows: list[Row] = []
    for form in FORMS:
        for name in "11/20", "11/40":
            build, cpu = MACHINES[name]
            cost = f.costs[Job(f"{FORM_JOBS[0]}, {form}", form_build(form, build), LONG)]
            rates = (f.in_form(work, form, build, cpu) for work in FORM_JOBS)
            rows.append([f"`{form}`", name, cost.text, cost.data + cost.bss, *rates])
    heading = ["form", "on an", "code", "data and buffers", "ChaCha20", "sealing", "opening"]
    return table(heading, rows, (0, 1))


def _poly1305_size(build: str) -> int:
    names = objects(SRC, programs()["chacha"], build)
    return sum(code_size(*name) for name in names if name.stem.startswith("prim/poly1305/"))


def _profile(f: Figures) -> str:
    rows: list[Row] = []
    for title, job in _PROFILED.items():
        for index, row in enumerate(shares(f.costs[job].routines, MODELS["11/40"])):
            rows.append(["" if index else title, *row])
    return table(["on an 11/40", "routine", "ms", "%"], rows, (0, 1))


def _baselines(f: Figures) -> str:
    cpus = {"11/40, EIS": "11/40", "11/40, EIS, MMU": "11/40+MMU", "11/70": "11/70"}
    ours = f.marginal("ChaCha20", "eis", "11/40")
    rows: list[Row] = [
        [name, *(per_byte(more, cpu) for cpu in cpus.values()), per_byte(more, "11/40") / ours]
        for name, more in f.baselines.items()
    ]
    return table(["µs/byte", *cpus, "times our ChaCha20, on the 11/40"], rows)


def _bound(f: Figures) -> str:
    parts = paper.floor()
    bound = sum(count * each for _, count, each in parts) / 64
    rows: list[Row] = [[name, n, f"{each:.2f}", n * each / 64, ""] for name, n, each in parts]
    for name, rate in (
        ("the bound", bound),
        ("chacha, as a whole program", f.marginal("ChaCha20", "1140", "11/40")),
        ("the published estimate", paper.PUBLISHED),
    ):
        rows.append([f"**{name}**", "", "", rate, f"{rate / bound:.2f}"])
    return table(["plain 11/40", "in a block", "µs each", "µs/byte", "times the bound"], rows)


def _rotations() -> str:
    rows: list[Row] = [
        [f"{cpu}, by {places}", *(f"{paper.price(way.code, cpu):.2f}" for way in ways)]
        for cpu in ("11/40", "11/70")
        for places, ways in paper.ROTATIONS.items()
    ]
    return table(["µs", "without EIS", "ASHC, one spare register", "ASHC, two spare"], rows)
