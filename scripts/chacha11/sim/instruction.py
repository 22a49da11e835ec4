"""Instructions as SIMH disassembles them, and what their time depends on when they run."""

import re
from dataclasses import dataclass
from functools import cache

from chacha11.errors import Error

DOUBLE = frozenset({"mov", "add", "sub", "cmp", "bit", "bic", "bis", "xor"})
SINGLE = frozenset(
    {"clr", "com", "neg", "inc", "dec", "adc", "sbc", "tst"}
    | {"rol", "asl", "ror", "asr", "swab", "sxt"}
)
SHIFTS = frozenset({"ash", "ashc"})
EIS = SHIFTS | {"mul", "div"}
TRAPS = frozenset({"trap", "emt", "iot", "bpt"})

# Each branch is taken on a set of the 16 values of NZVC.
_CONDITIONS = {
    ("beq", "bne"): {c for c in range(16) if c & 4},
    ("bmi", "bpl"): {c for c in range(16) if c & 8},
    ("bvs", "bvc"): {c for c in range(16) if c & 2},
    ("bcs", "bcc"): {c for c in range(16) if c & 1},
    ("blos", "bhi"): {c for c in range(16) if c & 5},
    ("blt", "bge"): {c for c in range(16) if (c >> 3 ^ c >> 1) & 1},
    ("ble", "bgt"): {c for c in range(16) if (c >> 3 ^ c >> 1 | c >> 2) & 1},
}
BRANCHES = {"br": set(range(16))}
for (_when, _unless), _codes in _CONDITIONS.items():
    BRANCHES |= {_when: _codes, _unless: set(range(16)) - _codes}

SP, PC = 6, 7
_REGISTERS = {"r0": 0, "r1": 1, "r2": 2, "r3": 3, "r4": 4, "r5": 5, "sp": SP, "pc": PC}
_OPERAND = re.compile(r"(@?)([-#]?)([0-7]*)(?:\((\w\w)\))?(\+?)")
_FLAGS = re.compile(r"(cl|se) ?[nzvc]+|ccc|scc|nop")


@dataclass(frozen=True)
class Operand:
    """An addressing mode.  `word` is its index, its immediate value or its address."""

    mode: int = 0
    register: int = 0
    word: int = 0

    @property
    def based(self) -> bool:
        """Whether a general register helps to form the address."""
        return self.mode != 0 and self.register != PC

    @property
    def indirect(self) -> bool:
        """Whether the address is read from memory, where the history cannot see it."""
        return self.mode in (5, 7) or (self.mode == 3 and self.register != PC)

    @property
    def byte_step(self) -> int:
        """How far a byte instruction moves the register, where that changes its parity."""
        return int(self.mode in (2, 4) and self.register < SP)

    def odd(self, value: int) -> bool:
        """Whether a byte's address is odd, given the register.  Indirect ones count as even."""
        if self.mode == 0 or self.indirect:
            return False
        if self.register == PC:
            return self.mode != 2 and bool(self.word & 1)
        return bool((value + self.word - (self.byte_step if self.mode == 4 else 0)) & 1)


@dataclass(frozen=True)
class Instruction:
    """`op` has no byte suffix.  `src` and `dst` follow the two fields of the instruction word,
    so the general operand of MUL or ASH is `dst`."""

    text: str
    op: str
    byte: bool = False
    src: Operand = Operand()
    dst: Operand = Operand()


@dataclass(frozen=True)
class Step:
    """One execution of an instruction."""

    instruction: Instruction
    taken: bool = False
    odd_src: bool = False
    odd_dst: bool = False
    places: int | None = 0  # of ASH or ASHC: negative is right, None a count unseen in memory


def _operand(text: str) -> Operand:
    if text in _REGISTERS:
        return Operand(0, _REGISTERS[text])
    match = _OPERAND.fullmatch(text)
    if not match:
        raise Error(f"cannot read the operand {text!r}")
    at, prefix, number, register, plus = match.groups()
    if not register:
        return Operand((2 if prefix else 6) + bool(at), PC, int(number, 8))
    mode = 6 if number else 4 if prefix else 2 if plus else 1
    return Operand(mode + bool(at), _REGISTERS[register], int(number or "0", 8))


@cache
def parse(text: str) -> Instruction:
    """Read a line of SIMH's disassembly.  An unknown instruction keeps only its name."""
    text = text.strip().lower()
    if _FLAGS.fullmatch(text):
        return Instruction(text, "setflags" if text.startswith("s") else "clearflags")
    op, _, rest = text.partition(" ")
    byte = op.endswith("b") and op[:-1] in DOUBLE | SINGLE
    op = op[:-1] if byte else op
    if op in DOUBLE | EIS or op == "jsr":
        first, second = map(_operand, rest.split(","))
        src, dst = (second, first) if op in EIS else (first, second)
        return Instruction(text, op, byte, src, dst)
    if op in SINGLE or op == "jmp":
        return Instruction(text, op, byte, dst=_operand(rest))
    return Instruction(text, op)


def relevant(instruction: Instruction) -> tuple[int, int, int]:
    """Masks for the arguments of `step`: the only bits that it looks at."""
    if instruction.op in BRANCHES:
        return 0o17, 0, 0
    if instruction.op == "sob":
        return 0, 0o177777, 0
    if instruction.op in SHIFTS:
        return 0, 0, 0o77
    return (0, 1, 1) if instruction.byte else (0, 0, 0)


def step(instruction: Instruction, psw: int = 0, src: int = 0, dst: int = 0) -> Step:
    """What an instruction does, given the status word and the two registers that it names."""
    source, target = instruction.src, instruction.dst
    if instruction.op in BRANCHES:
        return Step(instruction, taken=psw & 0o17 in BRANCHES[instruction.op])
    if instruction.op == "sob":
        return Step(instruction, taken=src != 1)
    if instruction.op in SHIFTS:
        if target.mode and (target.mode, target.register) != (2, PC):
            return Step(instruction, places=None)
        count = (target.word if target.mode else dst) & 0o77
        return Step(instruction, places=count - 64 if count & 0o40 else count)
    if instruction.byte:
        if source.register == target.register:
            dst += source.byte_step
        return Step(instruction, odd_src=source.odd(src), odd_dst=target.odd(dst))
    return Step(instruction)
