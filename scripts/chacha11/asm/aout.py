"""2.11BSD's a.out: a linked program with its symbol table."""

import struct
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from chacha11.asm.symbols import GLOBAL, KIND
from chacha11.errors import Error

MAGIC, SPLIT_MAGIC = 0o407, 0o411

_HEADER = struct.Struct("<8H")  # magic, text, data, bss, symbols, entry, unused, no relocation
_SYMBOL = struct.Struct("<HHBBH")  # the name's offset (high word first), type, overlay, value
_LONG = struct.Struct("<HH")


class Symbol(NamedTuple):
    kind: int  # symbols.UNDEFINED, ABSOLUTE, TEXT, DATA or BSS
    value: int


@dataclass(frozen=True)
class Aout:
    """Text loads at address 0; data follows it, and then `bss` zero bytes.

    With `split` I/D, the data has an address 0 of its own.
    """

    text: bytes
    data: bytes
    bss: int
    symbols: dict[str, Symbol] = field(default_factory=dict)  # the global ones
    split: bool = False

    def address(self, name: str) -> int:
        return self.symbols[name].value

    def to_bytes(self, relocation: bytes | None = None) -> bytes:
        """With `relocation`, a word for each of the text and the data, it is an object for ld."""
        table, names = bytearray(), bytearray()
        for name, (kind, value) in self.symbols.items():
            table += _SYMBOL.pack(
                *divmod(_LONG.size + len(names), 1 << 16), kind | GLOBAL, 0, value
            )
            names += name.encode("ascii") + b"\0"
        sizes = len(self.text), len(self.data), self.bss, len(table)
        magic = SPLIT_MAGIC if self.split else MAGIC
        header = _HEADER.pack(magic, *sizes, 0, 0, relocation is None)
        size = _LONG.pack(*divmod(_LONG.size + len(names), 1 << 16))
        return header + self.text + self.data + (relocation or b"") + table + size + names

    @classmethod
    def from_bytes(cls, raw: bytes) -> Self:
        try:
            magic, text, data, bss, table_size, _, _, stripped = _HEADER.unpack_from(raw)
            if magic not in (MAGIC, SPLIT_MAGIC):
                raise Error(f"not an a.out of type {MAGIC:04o} or {SPLIT_MAGIC:04o}")
            body = raw[_HEADER.size :]
            table = (text + data) * (1 if stripped else 2)
            if len(body) < table + table_size:
                raise Error("the a.out is cut short")
            names = body[table + table_size :]
            symbols = {}
            for high, low, kind, _, value in _SYMBOL.iter_unpack(body[table : table + table_size]):
                start = high << 16 | low
                name = names[start : names.index(0, start)].decode("ascii")
                if kind & GLOBAL:
                    symbols[name] = Symbol(kind & KIND, value)
        except (struct.error, ValueError):
            raise Error("the a.out is damaged") from None
        return cls(body[:text], body[text : text + data], bss, symbols, magic == SPLIT_MAGIC)


def strip(raw: bytes) -> bytes:
    """A program without its symbols, which is the same whichever assembler made it."""
    return replace(Aout.from_bytes(raw), symbols={}).to_bytes()
