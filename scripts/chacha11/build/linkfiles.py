"""What each program is made of: src/link/NAME.mk, read as make(1) would."""

import re
from dataclasses import dataclass
from pathlib import Path

from chacha11.asm import source
from chacha11.asm.source import BuildError, Line
from chacha11.sim.machine import BUILDS

_SHARED = "groups"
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


def read(src: Path, name: str, core: str) -> Program:
    """`core` replaces the shared CORE, but not one that the program sets for itself."""
    file = f"link/{name}.mk"
    defaults = {"CORE": core, "BUILDS": " ".join(BUILDS)}
    macros = _macros(src, f"link/{_SHARED}.mk")
    macros |= {macro: Line(file, 1, text) for macro, text in defaults.items()}
    macros |= _macros(src, file)
    if "OBJS" not in macros:
        raise BuildError(f"{file}: OBJS is not defined")
    builds = _expand("BUILDS", macros).split()
    if not set(builds) <= set(BUILDS):
        raise BuildError(f"{macros['BUILDS']}: the builds are {', '.join(BUILDS)}")
    return Program(name, _expand("OBJS", macros).split(), builds)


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
