"""SIMH's CPU history, held as arrays because a trace runs to millions of instructions."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from chacha11.errors import Error
from chacha11.sim.instruction import Instruction, Step, parse, relevant, step

Words = NDArray[np.uint16]
Tally = Counter[tuple[int, Step]]  # how often each address did each thing

HISTORY = 262144  # the longest that SIMH keeps

# A line is "001004 000340|001234 003000  ADD (R0)+,(R1)+".  After the PC and the status word
# come the registers named by the instruction's two operand fields, as they were before it ran.
HEADING = b"PC     PSW     src    dst     IR\n\n"
_COLUMNS = (0, 7, 14, 21)
_TEXT = 29


class HistoryFormatError(Error):
    """SIMH 4 records operands in place of registers, so it does not show addresses."""

    def __init__(self) -> None:
        super().__init__("tracing needs the CPU history of SIMH 3.8; name one with SIMH=path")


class _Numbering(dict[bytes, int]):
    def __missing__(self, text: bytes) -> int:
        self[text] = len(self)
        return self[text]


@dataclass(frozen=True)
class Trace:
    """Executed instructions, in order.  `code` indexes `texts`."""

    pc: Words
    psw: Words
    src: Words
    dst: Words
    code: Words
    texts: list[str]

    @classmethod
    def read(cls, histories: Iterable[bytes]) -> "Trace":
        """Join the outputs of successive `show cpu history` commands."""
        numbering = _Numbering()
        parts = [_columns(history, numbering) for history in histories]
        pc, psw, src, dst, code = np.concatenate(parts, axis=1)
        return cls(pc, psw, src, dst, code, [text.decode() for text in numbering])

    def __len__(self) -> int:
        return len(self.pc)

    def __getitem__(self, which: slice | NDArray[np.bool_]) -> "Trace":
        columns = self.pc, self.psw, self.src, self.dst, self.code
        pc, psw, src, dst, code = (column[which] for column in columns)
        return Trace(pc, psw, src, dst, code, self.texts)

    def instruction(self, index: int) -> Instruction:
        """The instruction executed at a position in the trace."""
        return parse(self.texts[self.code[index]])

    def instructions(self) -> set[Instruction]:
        """Every instruction that was executed at all."""
        return {parse(self.texts[code]) for code in np.flatnonzero(np.bincount(self.code))}

    def addresses(self) -> tuple[Words, Words]:
        """For each operand, the register behind its address; zero if it has none.

        With equal instructions, equal registers here mean equal addresses.
        """
        decoded = [parse(text) for text in self.texts]
        src = np.array([i.src.based for i in decoded])
        dst = np.array([i.dst.based for i in decoded])
        return self.src * src[self.code], self.dst * dst[self.code]

    def tally(self) -> Tally:
        """Count the steps, which is all that a timing model needs."""
        decoded = [parse(text) for text in self.texts]
        masks = np.array([relevant(i) for i in decoded], np.uint64).reshape(-1, 3).T
        keys: Counter[int] = Counter()
        for part in self._parts():
            psw_mask, src_mask, dst_mask = masks[:, part.code]
            packed = part.pc.astype(np.uint64) << 48 | part.code.astype(np.uint64) << 32
            packed |= (part.src & src_mask) << 16 | (part.dst & dst_mask) << 8 | part.psw & psw_mask
            values, counts = np.unique(packed, return_counts=True)
            keys.update(dict(zip(values.tolist(), counts.tolist(), strict=True)))
        tally: Tally = Counter()
        for key, count in keys.items():
            instruction = decoded[key >> 32 & 0xFFFF]
            done = step(instruction, key & 0xFF, key >> 16 & 0xFFFF, key >> 8 & 0xFF)
            tally[key >> 48, done] += count
        return tally

    def _parts(self) -> Iterator["Trace"]:
        return (self[start : start + 4 * HISTORY] for start in range(0, len(self), 4 * HISTORY))


def difference(more: Tally, less: Tally) -> Tally:
    """What one run did beyond another.  A count may be negative; equal ones drop out."""
    keys = more.keys() | less.keys()
    return Counter({key: more[key] - less[key] for key in keys if more[key] != less[key]})


def _columns(history: bytes, numbering: _Numbering) -> Words:
    if not history.startswith(HEADING):
        raise HistoryFormatError
    body = history[len(HEADING) :]
    if not body:
        return np.empty((5, 0), np.uint16)
    characters = np.frombuffer(body, np.uint8)
    starts = np.concatenate(([0], np.flatnonzero(characters == ord("\n"))[:-1] + 1))
    digits = sliding_window_view(characters, _TEXT)[starts] & 7  # a blank field reads as 0
    columns = np.zeros((5, len(starts)), np.uint16)
    for column, first in zip(columns, _COLUMNS, strict=False):
        for place in range(first, first + 6):
            column <<= 3
            column |= digits[:, place]
    columns[4] = [numbering[line[_TEXT:]] for line in body.splitlines()]
    return columns
