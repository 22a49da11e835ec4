"""What a program is made of: its row's words, expanded by src/groups as mk/plan.awk does."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from chacha11.asm.source import BuildError
from chacha11.host import table
from chacha11.host.table import Program

USUAL_CORE = "fast"

_SOURCES = (".s", ".m4", ".c")
_FOR_EACH_BUILD = ("prim/", "test/", "bsd/")


class ObjectName(NamedTuple):
    stem: str  # its source's path, less the suffix
    config: str  # a build, or else a platform

    @property
    def file(self) -> str:
        return f"obj/{self.config}/{self.stem}.o"


def cores(src: Path) -> list[str]:
    """What CORE may be."""
    files = (src / "prim/chacha").glob("core_*")
    return sorted(file.stem.removeprefix("core_") for file in files if file.suffix in _SOURCES)


def objects(src: Path, program: Program, build: str, core: str = USUAL_CORE) -> list[ObjectName]:
    groups = {"CORE": [core]}
    for place, (name, *words) in table.rows(src / "groups"):
        if words[:1] != ["="]:
            raise BuildError(f"{place}: expected NAME = words")
        groups[name] = words[1:]
    groups |= {name.removeprefix(f"{build}:"): groups[name] for name in groups if ":" in name}
    choices = (word.split("=", 1) for word in program.words if "=" in word)
    groups |= {name: [value] for name, value in choices}

    def expand(word: str, within: tuple[str, ...] = ()) -> Iterator[str]:
        before, used, name = word.partition("$")
        if not used and not word.endswith("*"):
            yield word
            return
        parts = groups.get(name) if used else _folder(src, word.removesuffix("/*"))
        if not parts or word in within:
            raise BuildError(f"{program.place}: {word} is not defined, or is defined by itself")
        for part in parts:
            yield from expand(before + part if used else part, (*within, word))

    (platform,) = expand("$PLATFORM")
    stems = [stem for word in program.words if "=" not in word for stem in expand(word)]
    return [ObjectName(s, build if s.startswith(_FOR_EACH_BUILD) else platform) for s in stems]


def _folder(src: Path, folder: str) -> list[str]:
    """Its sources, less hidden ones and those that others include."""
    files = sorted(f"{folder}/{path.name}" for path in (src / folder).glob("[!.]*"))
    found = [Path(file) for file in files if file.endswith(_SOURCES)]
    if any(file.suffix == ".m4" for file in found):
        texts = "".join(path.read_text("latin-1") for path in src.rglob("[!.]*.m4"))
        included = set(map(Path, re.findall(r"include\(`?([^)']*)", texts)))
        found = [file for file in found if file not in included]
    return list(dict.fromkeys(str(file.with_suffix("")) for file in found))
