"""Replay a trace, to learn every 16-bit value that was computed, and what from.

SIMH's history has each instruction, the flags and the registers that it names, but no memory.
A value that is only moved stays the same `Value`, wherever it goes.
"""

from collections.abc import Callable
from dataclasses import dataclass

from chacha11.sim.instruction import PC, SP, Instruction, Operand, parse
from chacha11.sim.trace import Trace

_MASK = 0xFFFF

# From the source, the destination, the carry, and the top bit of a word or of a byte.
_RESULTS: dict[str, Callable[[int, int, int, int], int]] = {
    "mov": lambda s, d, c, top: s,
    "add": lambda s, d, c, top: d + s,
    "sub": lambda s, d, c, top: d - s,
    "xor": lambda s, d, c, top: d ^ s,
    "bic": lambda s, d, c, top: d & ~s,
    "bis": lambda s, d, c, top: d | s,
    "clr": lambda s, d, c, top: 0,
    "com": lambda s, d, c, top: ~d,
    "neg": lambda s, d, c, top: -d,
    "inc": lambda s, d, c, top: d + 1,
    "dec": lambda s, d, c, top: d - 1,
    "adc": lambda s, d, c, top: d + c,
    "sbc": lambda s, d, c, top: d - c,
    "asl": lambda s, d, c, top: d << 1,
    "rol": lambda s, d, c, top: d << 1 | c,
    "asr": lambda s, d, c, top: d >> 1 | d & top,
    "ror": lambda s, d, c, top: d >> 1 | c * top,
    "swab": lambda s, d, c, top: d >> 8 | d << 8,
}
_TWO_OPERANDS = {"mov", "add", "sub", "xor", "bic", "bis"}
_TAKE_CARRY = {"adc", "sbc", "rol", "ror"}
_GIVE_CARRY = _TAKE_CARRY | {"add", "sub", "neg", "asl", "asr"}
_SPOIL_CARRY = {"clr", "com", "swab", "tst", "cmp"}


@dataclass(eq=False)
class Value:
    number: int
    op: str = ""
    operands: "tuple[Value, ...]" = ()
    carry: "Value | None" = None  # whose carry it took
    carried: bool = False  # whether its own was taken
    time: int = 0


class Replay:
    """`memory` is as it was before the trace."""

    def __init__(self, memory: bytes) -> None:
        self.values: list[Value] = []  # in the order of their making
        self._memory = memory
        self._bytes: dict[int, tuple[Value, int]] = {}  # which byte of what each address holds
        self._registers = [Value(0) for _ in range(8)]
        self._carry: Value | None = None

    def word(self, address: int) -> Value:
        (low, first), (high, second) = self._byte(address), self._byte(address + 1)
        if low is high and (first, second) == (0, 1):
            return low
        number = (low.number >> 8 * first & 0xFF) | (high.number >> 8 * second & 0xFF) << 8
        return self._made(number, "bytes", (low, high))

    def run(self, trace: Trace) -> None:
        decoded = [parse(text) for text in trace.texts]
        columns = trace.code, trace.psw, trace.src, trace.dst
        for code, psw, src, dst in zip(*(column.tolist() for column in columns), strict=True):
            instruction = decoded[code]
            if instruction.op in _RESULTS:
                self._execute(instruction, psw & 1, src, dst)
            if instruction.op in _SPOIL_CARRY or instruction.text in ("clc", "sec", "ccc", "scc"):
                self._carry = None

    def _execute(self, i: Instruction, carry: int, src: int, dst: int) -> None:
        operands, source = [], 0
        if i.op == "swab":  # which the history takes for a branch
            dst = self._registers[i.dst.register].number
        if i.op in _TWO_OPERANDS:
            value, source = self._read(i.src, self._address(i.src, src, i.byte), src, i.byte)
            operands.append(value)
            if i.src.based and i.src.register == i.dst.register:
                dst = dst + _step(i.src, i.byte) & _MASK
        address = self._address(i.dst, dst, i.byte)
        old, target = self._read(i.dst, address, dst, i.byte)
        if i.op not in ("mov", "clr"):
            operands.append(old)
        if i.op in ("xor", "sub", "bic") and operands[0] is old and not i.byte:
            operands = []  # a way to say zero

        top = 0x80 if i.byte else 0x8000
        number = _RESULTS[i.op](source, target, carry, top) & (2 * top - 1)
        if i.byte and address is None:
            if i.op == "mov":
                number |= 0xFF00 * (number >> 7)
            else:
                number |= old.number & 0xFF00
                operands.append(old)
        if i.op == "mov" and not i.byte:
            result = operands[0]
        else:
            result = self._made(number, i.op, tuple(operands))
        if i.op in _TAKE_CARRY and self._carry:
            result.carry, self._carry.carried = self._carry, True
        if i.op in _GIVE_CARRY:
            self._carry = result

        if address is None:
            self._registers[i.dst.register] = result
        else:
            for byte in range(1 if i.byte else 2):
                self._bytes[address + byte] = result, byte

    def _address(self, operand: Operand, register: int, byte: bool) -> int | None:
        """None for a register, or for an immediate value."""
        if operand.mode == 0 or (operand.mode, operand.register) == (2, PC):
            return None
        if operand.based:
            self._set(operand.register, register + _step(operand, byte) & _MASK)
        address = operand.word + register * operand.based + min(_step(operand, byte), 0) & _MASK
        return self.word(address).number if operand.indirect else address

    def _read(
        self, operand: Operand, address: int | None, register: int, byte: bool
    ) -> tuple[Value, int]:
        """The value, and as much of it as the instruction takes."""
        half = 0
        if address is not None:
            value, half = self._byte(address) if byte else (self.word(address), 0)
        elif operand.mode:
            value = Value(operand.word)
        else:
            value = self._set(operand.register, register)
        return value, value.number >> 8 * half & 0xFF if byte else value.number

    def _set(self, register: int, number: int) -> Value:
        """One that has stepped, or was changed by a call or a `sob`, comes from nothing."""
        if self._registers[register].number != number:
            self._registers[register] = Value(number)
        return self._registers[register]

    def _byte(self, address: int) -> tuple[Value, int]:
        if address not in self._bytes:
            even = address & ~1
            value = Value(int.from_bytes(self._memory[even : even + 2], "little"))
            for byte in range(2):
                self._bytes.setdefault(even + byte, (value, byte))
        return self._bytes[address]

    def _made(self, number: int, op: str, operands: tuple[Value, ...]) -> Value:
        self.values.append(Value(number, op, operands, time=len(self.values)))
        return self.values[-1]


def _step(operand: Operand, byte: bool) -> int:
    """What an addressing mode adds to its register."""
    size = 1 if byte and operand.mode in (2, 4) and operand.register < SP else 2
    return size if operand.mode in (2, 3) else -size if operand.mode in (4, 5) else 0
