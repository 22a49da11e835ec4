"""The board and the new instructions beside the software, on an 11/40: hardware.md's tables."""

from collections.abc import Callable, Mapping

from chacha11.bench.figures import LENGTHS, LONG, SHORT, Figures
from chacha11.bench.markdown import Row, table
from chacha11.bench.targets import Target
from chacha11.bench.timing import MODELS, microseconds
from chacha11.bench.workloads import AIDED_JOBS, AIDS, Cost, Job
from chacha11.hardware.synthesis import Result

SOFTWARE, BOARD = "software", "the board"
BOARD_MEGAHERTZ = 20

_CPU = MODELS["11/40"]
_WAYS = (SOFTWARE, *AIDS)
_BY_LENGTH = ("ChaCha20", "sealing")

# In µs/byte, for each of AIDED_JOBS.
_LIMITS = {
    "register pairs": (91.7, 237.6, 171.2),
    "quarter round": (27.7, 171.5, 105.1),
    BOARD: (1.5, 5.1, 3.9),
}


def _job(work: str, way: str, length: int) -> Job:
    if way == SOFTWARE:
        return Job(work, "1140", length)
    return Job(f"{work}, {way}", AIDS[way].program.parent.name, length)


def jobs() -> list[Job]:
    """The longest first."""
    return [
        _job(work, way, length)
        for length in reversed(LENGTHS)
        for way in _WAYS
        for work in (AIDED_JOBS if length in (SHORT, LONG) else _BY_LENGTH)
    ]


def _in_program(cost: Cost) -> float:
    return microseconds(cost.user, _CPU)


def _time(cost: Cost) -> float:
    """The processor does nothing else while the hardware works."""
    return _in_program(cost) + cost.hardware.microseconds


def _marginal(f: Figures, work: str, way: str, measure: Callable[[Cost], float] = _time) -> float:
    short, long = (measure(f.costs[_job(work, way, length)]) for length in (SHORT, LONG))
    return (long - short) / (LONG - SHORT)


def tables(f: Figures, areas: Mapping[str, Result]) -> dict[str, str]:
    """`areas` are by the names in AIDS."""
    return {"speed and area": _summary(f, areas), "lengths": _lengths(f), "parts": _parts(f)}


def _summary(f: Figures, areas: Mapping[str, Result]) -> str:
    rows: list[Row] = []
    for way in _WAYS:
        rates = [_marginal(f, work, way) for work in AIDED_JOBS]
        gain = _marginal(f, AIDED_JOBS[0], SOFTWARE) / rates[0]
        a = areas.get(way)
        size: Row = [a.cells, a.flip_flops, a.rams, a.megahertz] if a else [""] * 4
        rows.append([way, *(f"{rate:.2f}" for rate in rates), gain, *size])
    sizes = ["logic cells", "flip-flops", "block RAMs", "MHz"]
    return table(["µs/byte on an 11/40", *AIDED_JOBS, "ChaCha20's gain", *sizes], rows)


def _lengths(f: Figures) -> str:
    rows: list[Row] = [
        [f"{work}, {way}", *(_time(f.costs[_job(work, way, n)]) / 1e3 for n in LENGTHS)]
        for work in _BY_LENGTH
        for way in _WAYS
    ]
    lengths = [f"{n // 1024} KB" if n >= 1024 else f"{n} bytes" for n in LENGTHS]
    return table(["a whole run, ms", *lengths], rows)


def _parts(f: Figures) -> str:
    measures: dict[str, Callable[[Cost], float]] = {
        "ordinary instructions": lambda cost: cost.user.total(),
        "their µs": _in_program,
        "the hardware's bus cycles": lambda cost: cost.hardware.bus_cycles,
        "its µs": lambda cost: cost.hardware.microseconds,
        "the monitor's µs, apart": lambda cost: microseconds(cost.system, _CPU),
    }
    rows: list[Row] = [
        [f"{work}, {way}", *(f"{_marginal(f, work, way, each):.2f}" for each in measures.values())]
        for work in _BY_LENGTH
        for way in AIDS
    ]
    return table(["for each byte", *measures], rows)


def targets(f: Figures, areas: Mapping[str, Result]) -> list[Target]:
    return [
        *(
            Target(f"{work}, {way}", "µs/byte", _marginal(f, work, way), limit)
            for way, limits in _LIMITS.items()
            for work, limit in zip(AIDED_JOBS, limits, strict=True)
        ),
        Target("the board's clock", "ns", 1e3 / areas[BOARD].megahertz, 1e3 / BOARD_MEGAHERTZ),
    ]
