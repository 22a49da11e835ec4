"""Join objects into a program, laid out as `ld -x` or `ld -x -i` does it."""

import struct
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from chacha11.asm.aout import Aout, Symbol
from chacha11.asm.source import BuildError, Line
from chacha11.asm.symbols import ABSOLUTE, BSS, DATA, TEXT, UNDEFINED

_MEMORY = 1 << 16
_CLICK = 64  # to which a split program's text is rounded
_IN, _EXTERNAL = {ABSOLUTE: 0, TEXT: 2, DATA: 4, BSS: 6}, 0o10  # in a word of relocation


class Relocation(NamedTuple):
    """A word that holds an address."""

    at: int  # the word's own address in its object
    target: int | str  # the address's segment, ABSOLUTE, or an external name
    relative: bool  # to pc


class Global(NamedTuple):
    """A name that an object defines or needs.  If UNDEFINED, a value is a .comm size."""

    kind: int
    value: int
    line: Line
    skipped: bool  # it occurs only inside a false .if


@dataclass(frozen=True)
class Object:
    """One assembly.  Its addresses run from 0 through text, data and bss."""

    text: bytes
    data: bytes
    bss: int
    relocations: list[Relocation]
    globals: dict[str, Global]

    def to_bytes(self) -> bytes:
        """As as(1) writes it, less the local names."""
        numbers = {name: number for number, name in enumerate(self.globals)}
        words = [0] * (len(self.text + self.data) // 2)
        for at, target, relative in self.relocations:
            where = numbers[target] << 4 | _EXTERNAL if isinstance(target, str) else _IN[target]
            words[at // 2] = where | relative
        symbols = {name: Symbol(each.kind, each.value) for name, each in self.globals.items()}
        aout = Aout(self.text, self.data, self.bss, symbols)
        return aout.to_bytes(struct.pack(f"<{len(words)}H", *words))


def link(objects: Sequence[Object], split: bool = False) -> Aout:
    names = _resolve(objects)
    etext = sum(len(each.text) for each in objects)
    etext += -etext % _CLICK if split else 0
    origin = 0 if split else etext
    edata = origin + sum(len(each.data) for each in objects)

    # Common blocks come first in bss.
    symbols = {}
    end = edata
    for name, (_, found) in names.items():
        if found.kind == UNDEFINED and found.value:
            symbols[name] = Symbol(BSS, end)
            end += found.value + found.value % 2

    shifts = []
    text_at, data_at = 0, origin
    for each in objects:
        shifts.append(
            {
                ABSOLUTE: 0,
                TEXT: text_at,
                DATA: data_at - len(each.text),
                BSS: end - len(each.text) - len(each.data),
            }
        )
        text_at += len(each.text)
        data_at += len(each.data)
        end += each.bss
    if (size := max(etext, end)) >= _MEMORY:
        raise BuildError(f"the program needs {size} bytes, more than a PDP-11 can address")

    bounds = {
        "_etext": Symbol(TEXT, etext),
        "_edata": Symbol(DATA, edata),
        "_end": Symbol(BSS, end),
    }
    problems = []
    for name, (owner, found) in names.items():
        if name in bounds and (found.kind != UNDEFINED or found.value):
            problems.append(f"{found.line}: the name {name} belongs to ld(1)")
        elif name in bounds:
            symbols[name] = bounds[name]
        elif found.kind != UNDEFINED:
            symbols[name] = Symbol(found.kind, (found.value + shifts[owner][found.kind]) % _MEMORY)
        elif not found.value:
            why = " (as -u makes it external even inside a false .if)" if found.skipped else ""
            problems.append(f"{found.line}: {name} is undefined{why}")
    if problems:
        raise BuildError("\n".join(problems))

    text, data = bytearray(), bytearray()
    for each, shift in zip(objects, shifts, strict=True):
        image = _relocate(each, shift, symbols)
        text += image[: len(each.text)]
        data += image[len(each.text) :]
    listed = {name: symbols[name] for name in names}
    return Aout(bytes(text).ljust(etext, b"\0"), bytes(data), end - edata, listed, split)


def _resolve(objects: Sequence[Object]) -> dict[str, tuple[int, Global]]:
    """Each name's definition and its object's index, in order of first appearance."""
    names: dict[str, tuple[int, Global]] = {}
    for index, each in enumerate(objects):
        for name, new in each.globals.items():
            _, old = names.setdefault(name, (index, new))
            if old is new and names[name][0] == index:
                continue
            if UNDEFINED not in (old.kind, new.kind):
                if not (old.kind == new.kind == ABSOLUTE and old.value == new.value):
                    raise BuildError(f"{new.line}: {name} is already defined at {old.line}")
            elif {old.kind, new.kind} == {UNDEFINED, TEXT} and (
                old.value if old.kind == UNDEFINED else new.value
            ):
                raise BuildError(f"{new.line}: {name} is both code and .comm; see {old.line}")
            elif old.kind == UNDEFINED and (new.kind != UNDEFINED or new.value > old.value):
                names[name] = index, new
    return names


def _relocate(each: Object, shift: dict[int, int], symbols: dict[str, Symbol]) -> bytearray:
    image = bytearray(each.text + each.data)
    for at, target, relative in each.relocations:
        word = int.from_bytes(image[at : at + 2], "little")
        word += symbols[target].value if isinstance(target, str) else shift[target]
        if relative:
            word -= shift[TEXT if at < len(each.text) else DATA]
        image[at : at + 2] = (word % _MEMORY).to_bytes(2, "little")
    return image
