"""The table of programs, src/programs; and which of their builds suits which processor."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

from chacha11.errors import UsageError
from chacha11.host.paths import SRC

KINDS = ("command", "form", "library", "internal", "monitor", "tape", "test", "example", "hardware")
SPLIT, MIX = "-split", "-mix"  # the ends of the names of forms that stand in for their commands


@dataclass(frozen=True)
class Program:
    """A row. The table's heading describes the columns."""

    name: str
    kind: str
    builds: tuple[str, ...]
    systems: dict[str, tuple[str, ...]]  # and the builds that each gets
    faster: str | None
    memory: int | None
    words: tuple[str, ...]
    place: str  # for an error

    @property
    def is_c(self) -> bool:
        return any(word.startswith("bsd/") for word in self.words)

    @property
    def is_split(self) -> bool:
        return self.name.endswith(SPLIT)

    def file(self, build: str) -> str:
        """Its path in a folder laid out as build/."""
        return f"{build}/{self.name}{'.a' * (self.kind == 'library')}"

    def build_for(self, cpu: str) -> str:
        """The fastest whose time does not depend on secrets there."""
        safe = [build for build in safe_builds(cpu) if build in self.builds]
        return self.faster if self.faster in safe else safe[-1]


def rows(path: Path) -> Iterator[tuple[str, list[str]]]:
    """The place and the words of each row, with those of the lines that go on with it."""
    text = re.sub(r"(?m)^#.*", "", path.read_text())
    for row in re.finditer(r"(?m)^\S.*(\n+[ \t].*)*", text):
        number = text.count("\n", 0, row.start()) + 1
        yield f"{path.name}:{number}", row[0].split()


def builds(src: Path = SRC) -> tuple[str, ...]:
    return next(tuple(words[1:]) for _, words in rows(src / "programs") if words[0] == "builds")


def programs(src: Path = SRC) -> dict[str, Program]:
    every = builds(src)
    found = (_program(*row, every) for row in rows(src / "programs") if row[1][0] != "builds")
    return {program.name: program for program in found}


def _program(place: str, row: list[str], every: tuple[str, ...]) -> Program:
    if len(row) < 7 or not re.fullmatch(r"-|\d+", row[5]):
        raise UsageError(f"{place}: expected name, kind, builds, systems, faster, memory, objects")
    name, kind, made, shipped, faster, memory, *words = row
    own = every if made == "all" else tuple(made.split(","))
    places = (each.split(":") for each in shipped.split(",") if each != "-")
    systems = {system: tuple(only) or own for system, *only in places}
    if kind not in KINDS:
        raise UsageError(f"{place}: the kinds are {', '.join(KINDS)}")
    if not set(own).union(*systems.values(), {faster} - {"-"}) <= set(every):
        raise UsageError(f"{place}: the builds are {', '.join(every)}")
    limit = None if memory == "-" else int(memory)
    return Program(name, kind, own, systems, faster.strip("-") or None, limit, tuple(words), place)


def select(wanted: Collection[str], src: Path = SRC) -> list[tuple[Program, str]]:
    """The programs of these names, kinds and systems, each with a build; as mk/select.awk does."""
    known = programs(src).values()
    for word in wanted:
        if word not in KINDS and not any(word in (each.name, *each.systems) for each in known):
            names = " ".join(each.name for each in known)
            raise UsageError(f"no program {word}; there are: {names}")
    return [
        (each, build)
        for each in known
        for build in each.builds
        if any(w in (each.name, each.kind) or build in each.systems.get(w, ()) for w in wanted)
    ]


def commands(system: str, src: Path = SRC) -> list[Program]:
    """Those that a system has."""
    return [p for p in programs(src).values() if p.kind == "command" and system in p.systems]


def file_for(program: Program, cpu: str) -> str:
    """What to run there: its mixed form if it has one and that is safe, or else its best build."""
    mixed = programs().get(program.name + MIX) if len(safe_builds(cpu)) > 1 else None
    chosen = mixed or program
    return chosen.file(chosen.build_for(cpu))


def safe_builds(cpu: str) -> tuple[str, ...]:
    """Those whose time does not depend on secrets on a model, as SIMH names it."""
    text = (SRC / "config/processors.m4").read_text()
    for models, safe in re.findall(r"(?m)^PROCESSOR\((.*),.*,(.*)\)", text):
        if cpu in models.split():
            return tuple(safe.split())
    raise UsageError(f"config/processors.m4 has no {cpu}")


BUILDS = builds()
