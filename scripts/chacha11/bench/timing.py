"""DEC's instruction times, in microseconds.  Each tuple is indexed by addressing mode.

docs/reference/performance.md names the handbooks.  These figures are not as printed there:

- 11/40: two counts of memory cycles are corrected.  A mov to a register takes 1, and destination
  mode 7 takes 3.  The MMU adds 0.15 to each cycle.
- 11/70: every read hits the cache; a miss would add 1.02.  A trap, rti, div and a flag instruction
  have no figure, and are assumed to take 3.30, 1.50, 8.55 and 0.60.
- 11/34: sxt is taken to cost what clr does, and MUL has no one time.  The MMU adds 0.12 to a cycle.
- 11/45: no table was found.  States counted in the KB11-A's microcode, for ten kinds of
  instruction, give the 11/70's times less 0.45 for each write; ashc by a register starts at 0.75.
  The MMU adds 0.09 to a cycle.  A test gets Tom Li's 40.50 for his quarter round, with a mix of
  instructions that is worked out from his totals.

A byte reached through a pointer in memory counts as even.  Any other instruction with no known
time stops the benchmark.
"""

from collections.abc import Callable

from chacha11.errors import Error
from chacha11.host.table import BUILDS, safe_builds
from chacha11.sim.instruction import BRANCHES, DOUBLE, EIS, SINGLE, TRAPS, Instruction, Step
from chacha11.sim.trace import Tally

Model = Callable[[Step], float]

_READ_ONLY = ("cmp", "bit", "tst")


class UntimedError(Error):
    """The processor lacks the instruction, its table does, or a shift's count is unknown."""

    def __init__(self, step: Step, cpu: str) -> None:
        super().__init__(f"the {cpu} has no time for {step.instruction.text!r}")


_SRC_20 = (0, 1.5, 1.5, 2.7, 1.5, 2.7, 2.7, 3.9)
_DST_20 = (0, 1.4, 1.4, 2.6, 1.4, 2.6, 2.6, 3.8)
_BASE_20 = (
    dict.fromkeys((DOUBLE | SINGLE) - {"xor", "sxt"}, 2.3)
    | dict.fromkeys(TRAPS, 8.9)
    | {"bic": 2.9, "bit": 2.9, "jmp": 1.2, "jsr": 4.2, "rts": 3.5, "rti": 4.8}
    | {"setflags": 1.5, "clearflags": 1.5, "wait": 0}
)


def pdp1120(step: Step) -> float:
    """The 11/20."""
    i = step.instruction
    if i.op in BRANCHES:
        return 2.6 if step.taken else 1.5
    if i.op not in _BASE_20:
        raise UntimedError(step, "11/20")
    time = _BASE_20[i.op] + _SRC_20[i.src.mode] + _DST_20[i.dst.mode]
    if i.op in _READ_ONLY and i.dst.mode:
        time -= 0.4
    return time + 0.6 * (step.odd_src + step.odd_dst)


_OPERAND_40 = (0, 0.78, 0.84, 1.74, 0.84, 1.74, 1.46, 2.36)
_DST_FROM_REGISTER_40 = (0, 0.90, 0.90, 1.80, 0.90, 1.80, 1.74, 2.64)
_MOV_FROM_REGISTER_40 = (0.90, 2.42, 2.42, 3.18, 2.42, 3.18, 2.84, 3.68)
_MOV_FROM_MEMORY_40 = (1.46, 2.42, 2.42, 3.18, 2.42, 3.18, 3.18, 4.02)
_JMP_40 = (0, 1.80, 2.10, 2.30, 1.90, 2.30, 2.36, 2.92)
_EIS_OPERAND_40 = (0.28, 0.78, 0.98, 1.74, 0.98, 1.74, 1.74, 2.64)
_OPERAND_CYCLES = (0, 1, 1, 2, 1, 2, 2, 3)
_FIXED_40 = dict.fromkeys(TRAPS, (5.80, 5)) | {
    "rts": (2.42, 2),
    "rti": (2.92, 3),
    "rtt": (2.92, 3),
    "setflags": (1.72, 1),
    "clearflags": (2.02, 1),
    "wait": (0, 0),
}


def _data_40(step: Step) -> float:
    """A single- or double-operand instruction on the 11/40."""
    i = step.instruction
    src, dst = i.src.mode, i.dst.mode
    time = _OPERAND_40[src] + 0.34 * step.odd_src
    if i.op == "mov":
        if i.byte and not dst:
            return time + 1.80
        return time + (_MOV_FROM_MEMORY_40 if src else _MOV_FROM_REGISTER_40)[dst] + 0.14 * i.byte
    from_register = i.op in DOUBLE and i.op != "xor" and not src
    time += (_DST_FROM_REGISTER_40 if from_register else _OPERAND_40)[dst]
    time += (0.34 + 0.48) * step.odd_dst
    if i.op in DOUBLE:
        if dst:
            return time + (1.90 if i.op == "sub" else 1.76)
        return time + (1.60 if src else 0.99)
    if i.op in ("ror", "asr"):
        return time + (2.06 if dst else 1.25) + 0.14 * i.byte
    return time + (1.77 if dst else 0.90 if i.op == "sxt" else 0.99)


def _time_and_cycles_40(step: Step) -> tuple[float, int]:
    i = step.instruction
    dst = i.dst.mode
    cycles = 1 + _OPERAND_CYCLES[i.src.mode] + _OPERAND_CYCLES[dst]
    if i.op in DOUBLE or i.op in SINGLE:
        return _data_40(step), cycles + (dst != 0 and i.op != "mov")
    if i.op in BRANCHES:
        return 1.76 if step.taken else 1.40, 1
    if i.op == "sob":
        return 2.36 if step.taken else 2.04, 1
    if i.op == "jmp":
        return _JMP_40[dst], cycles - 1
    if i.op == "jsr":
        return _JMP_40[dst] + 1.14, cycles
    if i.op in EIS and step.places is not None:
        ash = 2.78 if step.places > 0 else 2.58
        base = {"mul": 8.88, "div": 11.30, "ash": ash, "ashc": 3.26}[i.op]
        return _EIS_OPERAND_40[dst] + base + 0.30 * abs(step.places), cycles
    if i.op in _FIXED_40:
        return _FIXED_40[i.op]
    raise UntimedError(step, "11/40")


def pdp1140(step: Step) -> float:
    """The 11/40, with EIS if the instruction needs it, and no MMU."""
    return _time_and_cycles_40(step)[0]


def pdp1140_mmu(step: Step) -> float:
    """The 11/40 with memory management, which delays every memory cycle."""
    time, cycles = _time_and_cycles_40(step)
    return time + 0.15 * cycles


_OPERAND_70 = (0, 0.30, 0.30, 0.75, 0.45, 0.90, 0.60, 1.05)
_MOV_FROM_REGISTER_70 = (0.30, 1.20, 1.20, 1.65, 1.35, 1.80, 1.50, 1.95)
_MOV_FROM_MEMORY_70 = (0.45, 1.20, 1.20, 1.65, 1.35, 1.80, 1.65, 2.10)
_JMP_70 = (0, 0.90, 0.90, 1.20, 0.90, 1.35, 1.05, 1.50)
_FIXED_70 = {"rts": 1.05, "mul": 3.30, "ash": 0.75, "ashc": 0.90, "wait": 0}
_ASSUMED_70 = dict.fromkeys(TRAPS, 3.30) | {
    "rti": 1.50,
    "rtt": 1.50,
    "setflags": 0.60,
    "clearflags": 0.60,
    "div": 8.55,
}


def pdp1170(step: Step) -> float:
    """The 11/70, with every read found in the cache."""
    i = step.instruction
    src, dst = i.src.mode, i.dst.mode
    if i.op == "mov" and not i.byte:
        return _OPERAND_70[src] + (_MOV_FROM_MEMORY_70 if src else _MOV_FROM_REGISTER_70)[dst]
    time = _OPERAND_70[src] + _OPERAND_70[dst] + 0.15 * step.odd_dst
    if i.op == "neg":
        return time + (1.50 if dst else 0.75)
    if i.op in DOUBLE or i.op in SINGLE:
        if dst:
            return time + (0.45 if i.op in _READ_ONLY else 1.20)
        return time + (0.45 if src else 0.30)
    if i.op in BRANCHES:
        return 0.60 if step.taken else 0.30
    if i.op == "sob":
        return 0.60 if step.taken else 0.75
    if i.op in ("jmp", "jsr"):
        return _JMP_70[dst] + 1.05 * (i.op == "jsr")
    base = _FIXED_70.get(i.op, _ASSUMED_70.get(i.op))
    if base is None or step.places is None:
        raise UntimedError(step, "11/70")
    return time + base + 0.15 * abs(step.places)


def _writes(i: Instruction) -> int:
    """The words and bytes that an instruction writes in memory."""
    if i.op in DOUBLE | SINGLE:
        return int(i.dst.mode != 0 and i.op not in _READ_ONLY)
    return 2 if i.op in TRAPS else int(i.op == "jsr")


def _cycles(step: Step) -> int:
    """Memory cycles: the 11/40's, but for the write that it is charged for a comparison."""
    i = step.instruction
    return _time_and_cycles_40(step)[1] - (i.op in _READ_ONLY and i.dst.mode != 0)


def pdp1145(step: Step) -> float:
    """The 11/45 with bipolar memory, derived from the 11/70, whose writes are slower."""
    i = step.instruction
    return pdp1170(step) - 0.45 * _writes(i) - 0.15 * (i.op == "ashc" and not i.dst.mode)


def pdp1145_mmu(step: Step) -> float:
    """The same, with memory management."""
    return pdp1145(step) + 0.09 * _cycles(step)


_SRC_34 = (0, 1.13, 1.33, 2.37, 1.28, 2.57, 2.57, 3.80)
_MODIFIED_34 = (0, 1.62, 1.77, 2.90, 1.77, 3.00, 3.10, 4.29)
_MOVED_34 = (0, 0.93, 0.93, 2.17, 1.13, 2.22, 2.37, 3.50)
_SHIFTED_34 = (0, 1.42, 1.57, 2.70, 1.62, 2.80, 2.90, 4.09)
_READ_34 = (0, 1.13, 1.28, 2.42, 1.33, 2.52, 2.62, 3.80)
_JMP_34 = (0, 1.83, 2.18, 3.12, 2.03, 3.07, 3.07, 4.25)
_JSR_34 = (0, 3.32, 3.47, 4.40, 3.32, 4.40, 4.60, 5.69)

# Each instruction's own time, and the table for its destination.  MUL depends on its operand.
_KINDS_34 = {
    op: (time, table)
    for ops, time, table in (
        ("add sub bic bis xor neg setflags clearflags", 2.03, _MODIFIED_34),
        ("clr com inc dec adc sbc sxt", 1.83, _MODIFIED_34),
        ("mov", 1.83, _MOVED_34),
        ("swab", 2.03, _SHIFTED_34),
        ("rol ror asl asr", 2.18, _SHIFTED_34),
        ("cmp bit", 2.03, _READ_34),
        ("tst", 1.83, _READ_34),
        ("jmp wait", 0, _JMP_34),
        ("jsr", 0, _JSR_34),
        ("rts", 3.32, _SRC_34),
        ("rti rtt", 4.60, _SRC_34),
        (" ".join(TRAPS), 7.32, _SRC_34),
        ("ash ashc", 4.18, _SRC_34),
        ("div", 12.48, _SRC_34),
    )
    for op in ops.split()
}


def pdp1134(step: Step) -> float:
    """The 11/34 with core memory."""
    i = step.instruction
    if i.op in BRANCHES:
        return 2.18 if step.taken else 1.63
    if i.op == "sob":
        return 2.38 if step.taken else 1.98
    if i.op not in _KINDS_34 or step.places is None:
        raise UntimedError(step, "11/34")
    time, table = _KINDS_34[i.op]
    return _SRC_34[i.src.mode] + table[i.dst.mode] + time + 0.20 * abs(step.places)


def pdp1134_mmu(step: Step) -> float:
    """The same, with memory management."""
    return pdp1134(step) + 0.12 * _cycles(step)


MODELS: dict[str, Model] = {
    "11/20": pdp1120,
    "11/40": pdp1140,
    "11/40+MMU": pdp1140_mmu,
    "11/70": pdp1170,
    "11/34": pdp1134,
    "11/34+MMU": pdp1134_mmu,
    "11/45": pdp1145,
    "11/45+MMU": pdp1145_mmu,
}


def models_for(build: str) -> dict[str, Model]:
    """The processors whose latest safe build is this one, or a later."""
    runs = set(BUILDS[BUILDS.index(build) :])
    return {c: model for c, model in MODELS.items() if safe_builds(c.partition("+")[0])[-1] in runs}


def microseconds(tally: Tally, model: Model) -> float:
    """The time that a processor takes for the counted steps."""
    return sum(count * model(done) for (_, done), count in tally.items())
