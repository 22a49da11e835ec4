"""Run every job of the benchmark, and turn the counts into figures."""

from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from tqdm import tqdm

from chacha11.bench import baselines
from chacha11.bench.timing import MODELS, microseconds
from chacha11.bench.workloads import (
    AGE_FILTERS,
    AGE_JOBS,
    FILTERS,
    FORM_JOBS,
    FORMS,
    HANDSHAKES,
    LINE_FILES,
    SIG_JOBS,
    TALK,
    Cost,
    Job,
    measure,
)
from chacha11.build.onhost import Builder
from chacha11.host.table import programs as table_of_programs
from chacha11.sim.machine import BUILDS
from chacha11.sim.trace import Tally, difference

# Both are whole numbers of buffers and of sealed messages, so their difference is a fair sample.
SHORT, LONG = 4096, 16384
NOTE = 100  # a short message
TYPED = 80  # a line of talk
ITERATIONS = 1000  # of a passphrase

PLOTTED = ("sealing", "opening", "ChaCha20")
LENGTHS = (64, 256, 1024, 4096, 16384, 65536)


@dataclass(frozen=True)
class Figures:
    """Times are in microseconds."""

    costs: dict[Job, Cost]
    baselines: dict[str, Tally]  # for LONG - SHORT bytes; empty without 2.11BSD

    def total(self, job: Job, cpu: str) -> float:
        """The time of the program's own instructions."""
        return microseconds(self.costs[job.on(cpu)].user, MODELS[cpu])

    def marginal(self, work: str, build: str, cpu: str, system: bool = False) -> float:
        """What one more byte costs the program, or else the monitor."""
        short, long = (self.costs[Job(work, build, length).on(cpu)] for length in (SHORT, LONG))
        more = (
            difference(long.system, short.system) if system else difference(long.user, short.user)
        )
        return per_byte(more, cpu)

    def in_form(self, work: str, form: str, build: str, cpu: str) -> float:
        """`marginal`, for a form of chacha on the machine that otherwise runs `build`."""
        return self.marginal(f"{work}, {form}", form_build(form, build), cpu)

    def extra(self, work: str, plain: str, build: str, cpu: str) -> float:
        """What one more byte costs a job, beyond what it costs a plainer one."""
        return self.marginal(work, build, cpu) - self.marginal(plain, build, cpu)

    def note(self, work: str, build: str, cpu: str) -> float:
        """The whole job, on a short message."""
        return self.total(Job(work, build, NOTE), cpu)

    def poly1305(self, build: str, cpu: str) -> float:
        """For each byte of one message, with the set-up and the driver."""
        return self.total(Job("Poly1305", build, SHORT), cpu) / SHORT

    def x25519(self, build: str, cpu: str) -> float:
        """In seconds."""
        return self.total(Job("X25519", build), cpu) / 1e6

    def pbkdf2(self, build: str, cpu: str) -> float:
        """In seconds."""
        return self.total(Job("PBKDF2", build, ITERATIONS), cpu) / 1e6

    def handshake(self, work: str, build: str, cpu: str) -> float:
        """In seconds, with all else that it takes to put an empty file."""
        return self.total(Job(work, build), cpu) / 1e6

    def typed_line(self, build: str, cpu: str) -> float:
        """In milliseconds, with the reply: a talk of one line, less a talk of none."""
        return (self.total(Job(TALK, build, TYPED), cpu) - self.total(Job(TALK, build), cpu)) / 1e3

    def characters(self) -> float:
        """On the line, both ways, for one more byte of a file."""
        short, long = (self.costs[Job(LINE_FILES[0], BUILDS[0], n)] for n in (SHORT, LONG))
        return (long.traffic - short.traffic) / (LONG - SHORT)


def form_build(form: str, build: str) -> str:
    """A tape has only one."""
    builds = table_of_programs()[form].builds
    return build if build in builds else builds[0]


def per_byte(more: Tally, cpu: str) -> float:
    """From the steps that LONG bytes take beyond SHORT."""
    return microseconds(more, MODELS[cpu]) / (LONG - SHORT)


def code_size(name: str, build: str, start: str = "") -> int:
    """The bytes of code and tables in an object, from the routine `start` onward if given."""
    code = Builder().object(name, build)
    return len(code.text) + len(code.data) - (code.globals[start].value if start else 0)


def software_jobs() -> list[Job]:
    jobs = [Job(work, build, NOTE) for work in (*AGE_JOBS, *SIG_JOBS) for build in BUILDS]
    jobs += [Job(work, build) for work in HANDSHAKES for build in BUILDS]
    jobs += [Job("PBKDF2", build, ITERATIONS) for build in BUILDS]
    jobs += [Job("X25519", build) for build in BUILDS]
    jobs += [Job(work, "1140", length) for length in reversed(LENGTHS) for work in PLOTTED]
    rated = [*FILTERS, *AGE_FILTERS, "SHA-256", "SHA-512", *LINE_FILES]
    jobs += [Job(work, b, length) for length in (LONG, SHORT) for work in rated for b in BUILDS]
    jobs += [Job(TALK, build, length) for length in (TYPED, 0) for build in BUILDS]
    jobs += [Job("Poly1305", build, SHORT) for build in BUILDS]
    jobs += [Job(work, build, NOTE) for work in PLOTTED for build in BUILDS]
    jobs += [
        Job(f"{work}, {form}", build, length)
        for length in (LONG, SHORT)
        for form in FORMS
        for work in FORM_JOBS
        for build in dict.fromkeys(form_build(form, build) for build in BUILDS[:2])
    ]
    return jobs + [job.on("11/40") for job in jobs]


def gather(programs: Path, base_image: Path | None, jobs: Sequence[Job] = ()) -> Figures:
    """Run these jobs, or else the software's, on every processor of the host."""
    jobs = list(dict.fromkeys(jobs or software_jobs()))
    pool = ProcessPoolExecutor()
    try:
        in_c = pool.submit(baselines.measure, base_image, SHORT, LONG) if base_image else None
        costs = pool.map(partial(measure, programs), jobs)
        shown = tqdm(costs, "tracing", len(jobs), leave=False, unit="run", disable=None)
        return Figures(dict(zip(jobs, shown, strict=True)), in_c.result() if in_c else {})
    finally:
        pool.shutdown(cancel_futures=True)
