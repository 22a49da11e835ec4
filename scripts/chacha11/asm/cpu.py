"""Which instruction words a build may hold."""

from chacha11.asm import symbols as sym
from chacha11.asm.source import StatementError
from chacha11.host.table import BUILDS

_PC = 7

# (first word, last word, the first build that has them).  Any other word is refused.
_INSTRUCTION_SET = (
    (0o000000, 0o000005, "1120"),
    (0o000006, 0o000006, "1140"),  # rtt
    (0o000100, 0o000207, "1120"),
    (0o000240, 0o006377, "1120"),
    (0o006400, 0o006477, "1140"),  # mark
    (0o006700, 0o006777, "1140"),  # sxt
    (0o010000, 0o067777, "1120"),
    (0o070000, 0o073777, "eis"),  # mul, div, ash, ashc
    (0o074000, 0o074777, "1140"),  # xor
    (0o077000, 0o077777, "1140"),  # sob
    (0o100000, 0o106377, "1120"),
    (0o110000, 0o167777, "1120"),
)
_MACHINES = {"1120": "an 11/20", "1140": "a plain 11/40", "eis": "an 11/40 with EIS"}


def _is_double(word: int) -> bool:
    return 1 <= word >> 12 & 7 <= 6


def _is_jump(word: int) -> bool:
    return word >> 6 == 0o1 or word >> 9 == 0o4


def _has_index(address: int) -> bool:
    return address >= 0o60 or address in (0o27, 0o37)


def _mnemonic(word: int) -> str:
    """Of a word that some build lacks."""
    width = {sym.ABSOLUTE: 1, sym.SINGLE: 0o100, sym.TRAP: 0o10}
    for name, (kind, code) in sym.INSTRUCTIONS.items():
        if kind != sym.FLOATING and 0 <= word - code < width.get(kind, 0o1000):
            return name
    return f"the instruction {word:06o}"


def check(word: int, build: str) -> None:
    """Refuse an instruction that the build's CPU lacks, or that models execute differently."""
    since = next((since for low, high, since in _INSTRUCTION_SET if low <= word <= high), None)
    if since is None or BUILDS.index(build) < BUILDS.index(since):
        raise StatementError(f"{_MACHINES[build]} lacks {_mnemonic(word)}")
    source, mode, register = word >> 6 & 0o77, word >> 3 & 7, word & 7
    if _is_jump(word) and mode == 0:
        raise StatementError("a jump to a register traps")
    if _is_jump(word) and mode == 2:
        raise StatementError("models differ on the target of a jump to (r)+")
    if word >> 9 == 0o74:
        source &= 7
    elif not _is_double(word):
        return
    if source == register and 2 <= mode <= 5:
        raise StatementError("models differ on a source register that the destination steps")
    if source == _PC and mode >= 6:
        raise StatementError("models differ on the value of pc when the destination is indexed")


def check_pair(first: int, second: int) -> None:
    """Refuse two instructions in a row that models execute differently."""
    reads_v = 0o002000 <= second <= 0o003777 or 0o102000 <= second <= 0o102777
    if first >> 6 == 0o3 and reads_v:
        raise StatementError("models differ on the V bit after swab, and this branch reads it")


def length(word: int) -> int:
    """An instruction's size in bytes."""
    if _is_double(word):
        return 2 + 2 * _has_index(word >> 6 & 0o77) + 2 * _has_index(word & 0o77)
    one_address = (
        _is_jump(word)
        or word >> 6 in (0o3, 0o67)
        or 0o5000 <= word & 0o77777 <= 0o6377
        or 0o70000 <= word <= 0o74777
    )
    return 2 + 2 * (one_address and _has_index(word & 0o77))


def continues(word: int) -> bool:
    """Is what follows executed next?  After jsr r5 and its like it may be arguments."""
    if word >> 9 == 0o4:
        return word >> 6 & 7 == _PC
    leaves = word in (0, 2, 6) or 0o100 <= word <= 0o207 or word >> 8 == 1
    return not leaves and not (word >> 12 == 1 and word & 0o77 == _PC)
