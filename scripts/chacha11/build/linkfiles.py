"""What each program is made of: src/link/NAME.mk, read as make(1) would."""

import glob
import re
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from chacha11.asm import source
from chacha11.asm.source import BuildError, Line
from chacha11.sim.machine import BUILDS

USUAL_CORE = "fast"

_SHARED = "groups"
_SOURCES = (".s", ".m4")
_MACRO = re.compile(r"\$\((\w+)\)")


@dataclass(frozen=True)
class Program:
    name: str
    objects: list[str]  # as dir/x.o
    builds: list[str]

    @property
    def is_library(self) -> bool:
        return self.name.startswith("lib")


def names(src: Path) -> list[str]:
    return sorted(file.stem for file in (src / "link").glob("*.mk") if file.stem != _SHARED)


def commands(src: Path) -> list[str]:
    """The programs that are installed: one for each folder of cmd/."""
    return sorted(path.name for path in (src / "cmd").glob("[!.]*") if path.is_dir())


def cores(src: Path) -> list[str]:
    """What CORE may be."""
    files = (src / "prim/chacha").glob("core_*")
    return sorted(file.stem.removeprefix("core_") for file in files if file.suffix in _SOURCES)


def read(src: Path, name: str, core: str, build: str = BUILDS[-1]) -> Program:
    """A program as one build has it. Its own file may override `core`, and the build's choices."""
    file = f"link/{name}.mk"
    defaults = {"CORE": core, "BUILDS": " ".join(BUILDS)}
    macros = _macros(src, f"link/{_SHARED}.mk") | _macros(src, f"config/{build}.mk")
    macros |= {macro: Line(file, 1, text) for macro, text in defaults.items()}
    macros |= _macros(src, file)
    if "OBJS" not in macros:
        raise BuildError(f"{file}: OBJS is not defined")
    builds = _expand("BUILDS", macros).split()
    if not set(builds) <= set(BUILDS):
        raise BuildError(f"{macros['BUILDS']}: the builds are {', '.join(BUILDS)}")
    objects = [each for word in _expand("OBJS", macros).split() for each in _objects(src, word)]
    return Program(name, objects, builds)


def _objects(src: Path, word: str) -> list[str]:
    """As in sh, a pattern passes over hidden files, and one that matches nothing stays as it is."""
    found = sorted(glob.glob(word, root_dir=src)) or [word]
    return [str(PurePosixPath(path).with_suffix(".o")) for path in found]


def _macros(src: Path, file: str) -> dict[str, Line]:
    macros = {}
    lines = iter(source.read(src, file))
    for line in lines:
        text = line.text
        while text.endswith("\\"):
            text = f"{text[:-1]} {next(lines).text}"
        text = text.partition("#")[0].strip()
        if definition := re.fullmatch(r"(\w+)\s*=\s*(.*)", text):
            macros[definition[1]] = line._replace(text=definition[2])
        elif text:
            raise BuildError(f"{line}: expected MACRO = words")
    return macros


def _expand(name: str, macros: dict[str, Line], within: tuple[str, ...] = ()) -> str:
    line = macros[name]

    def value(use: re.Match[str]) -> str:
        if use[1] not in macros:
            raise BuildError(f"{line}: {use[0]} is not defined")
        if use[1] in within:
            raise BuildError(f"{line}: {use[0]} is defined in terms of itself")
        return _expand(use[1], macros, (*within, name))

    return _MACRO.sub(value, line.text)
