"""The instructions that SIMH cannot execute alone, and how each is handed to the Verilog."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from chacha11.hardware import board, isa
from chacha11.hardware.device import Usage
from chacha11.hardware.processor import Processor

_STORE, _STORE_MASK = 0o010037, 0o177077  # mov rN,*$address
_LOAD, _LOAD_MASK = 0o013700, 0o177770  # mov *$address,rN
_SP = 6
_N, _Z, _V = 0o10, 0o4, 0o2


@dataclass(frozen=True)
class Access:
    """A `mov` to or from one of the board's registers, with what SIMH's history would show."""

    pc: int
    psw: int
    src: int
    dst: int
    text: str


@dataclass(frozen=True)
class Operation:
    """One of the new instructions, and where in memory the Verilog read and wrote for it."""

    pc: int
    word: int
    addresses: tuple[int, ...]

    @property
    def name(self) -> str:
        return isa.name(self.word)


class Fitting(Protocol):
    """Hardware added to the processor: the board, or the new instructions."""

    length: int  # of its instructions, in words

    @property
    def usage(self) -> Usage: ...

    def recognises(self, words: Sequence[int]) -> bool: ...

    def perform(self, words: Sequence[int]) -> Access | Operation | None:
        """All but the step of pc. None, with nothing changed, where a real machine would trap."""
        ...

    def init(self) -> None: ...

    def close(self) -> None: ...


class BoardFitting:
    """The board, on the processor's bus."""

    length = 2

    def __init__(self, cpu: Processor, extra: Sequence[Path], settings: Sequence[str]) -> None:
        self._cpu, self._board = cpu, board.Board(cpu, extra, settings)

    @property
    def usage(self) -> Usage:
        return self._board.usage

    def recognises(self, words: Sequence[int]) -> bool:
        word, address = words
        moves = word & _STORE_MASK == _STORE or word & _LOAD_MASK == _LOAD
        named = address in range(board.BASE, board.BASE + board.SIZE, 2)
        return moves and named and _register(word) < _SP

    def perform(self, words: Sequence[int]) -> Access | None:
        (word, address), cpu = words, self._cpu
        number = _register(word)
        before, operands = cpu.registers[number], [f"R{number}", f"@#{address:o}"]
        if word & _STORE_MASK == _STORE:
            if not self._board.write(address, before):
                return None
            done = Access(cpu.pc, cpu.psw, before, cpu.pc, "MOV {},{}".format(*operands))
        else:
            if (value := self._board.read(address)) is None:
                return None
            done = Access(cpu.pc, cpu.psw, cpu.pc, before, "MOV {1},{0}".format(*operands))
            cpu.registers[number] = value
        moved = cpu.registers[number]
        cpu.psw = cpu.psw & ~(_N | _Z | _V) | _N * (moved >> 15) | _Z * (moved == 0)
        return done

    def init(self) -> None:
        self._board.init()

    def close(self) -> None:
        self._board.close()


class ExtensionFitting:
    """Both variants of the new instructions, in the processor."""

    length = 1

    def __init__(self, cpu: Processor) -> None:
        self._cpu, self._extension = cpu, isa.Extension(cpu)

    @property
    def usage(self) -> Usage:
        return self._extension.usage

    def recognises(self, words: Sequence[int]) -> bool:
        return isa.is_instruction(words[0])

    def perform(self, words: Sequence[int]) -> Operation | None:
        cpu = self._cpu
        if (after := self._extension.execute(words[0], cpu.registers)) is None:
            return None
        cpu.registers = after
        return Operation(cpu.pc, words[0], tuple(cpu.addresses))

    def init(self) -> None:
        """It holds nothing between instructions."""

    def close(self) -> None:
        self._extension.close()


def _register(move: int) -> int:
    return (move if move & _LOAD_MASK == _LOAD else move >> 6) & 7
