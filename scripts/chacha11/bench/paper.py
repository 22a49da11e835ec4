"""Figures that need no program: the cost of a rotation, and a lower bound for ChaCha20."""

from typing import NamedTuple

from chacha11.bench.timing import MODELS
from chacha11.sim.instruction import parse, step

# Tom Li's estimates for ChaCha20.
PUBLISHED = 163.23  # on an 11/40, in µs/byte
PUBLISHED_KIB = {"11/40": 5.98, "11/45": 17.91}  # in KiB/s


class Rotation(NamedTuple):
    """Rotates r0:r1, high half first, and leaves the halves in the registers numbered."""

    code: str
    high: int
    low: int


def price(code: str, cpu: str = "11/40") -> float:
    """The time of straight-line code, in SIMH's syntax with semicolons."""
    return sum(MODELS[cpu](step(parse(text))) for text in code.split(";"))


def _with_one_spare(places: int) -> Rotation:
    mask = 0o177777 << places & 0o177777
    code = f"mov r0,r2; ashc #{places:o},r0; ash #{48 + places:o},r2; bic #{mask:o},r2; bis r2,r1"
    return Rotation(code, 0, 1)


def _with_two_spare(count: int, high: int, low: int) -> Rotation:
    return Rotation(f"mov r1,r2; mov r0,r3; ashc #{count:o},r0; ashc #{count:o},r2", high, low)


_RIGHT = "; asr r2; ror r0; ror r1"
_TRADE = "; clrb r1; bisb r0,r1; swab r1; clrb r0; bisb r2,r0; swab r0"

# To the left by so many places: without EIS, and by ASHC with one spare register and with two.
ROTATIONS = {
    12: (
        Rotation("mov r1,r2" + 4 * _RIGHT, 1, 0),
        Rotation("mov r1,r2; ashc #74,r0; ash #14,r2; bic #170000,r0; bis r2,r0", 1, 0),
        _with_two_spare(0o74, 1, 3),
    ),
    8: (Rotation("mov r1,r2" + _TRADE, 1, 0), _with_one_spare(8), _with_two_spare(8, 0, 2)),
    7: (
        Rotation("mov r1,r2" + _RIGHT + _TRADE, 1, 0),
        _with_one_spare(7),
        _with_two_spare(7, 0, 2),
    ),
}


def floor() -> list[tuple[str, int, float]]:
    """The parts of the 11/40's lower bound: what, how often in a block, and the least it costs.

    ChaCha20 is computed as it is written, one block at a time, with each word in two 16-bit halves
    and no EIS.  Within that, the assumptions are generous:

    - Only 19 rounds count.  The steps that ignore the counter can be done once for each nonce, and
      they come to less than a round.
    - An addition is add, adc, add, and an XOR is two instructions, all on registers.
    - A rotation by 16 is free.  One by 8 is two swabs and one more instruction for each half.  One
      by 7 is that and a ror of each half, and one by 12 is four rors of each half.  The bit that
      wraps around costs nothing.
    - Six registers hold three words, so each round loads and stores the other 13.  The output loads
      the initial state and updates the data.
    - Each load or store is folded into an add or an xor, in the cheapest addressing mode, and costs
      only the difference.
    - Scratch registers, pointers, loops, calls and I/O are free.
    """
    rounds = 19
    quarters, in_memory = 4 * rounds, 2 * (16 - 3) * rounds
    add = price("add r0,r2; adc r3; add r1,r3")
    load = price("add (r0),r1") - price("add r0,r1")
    store = price("xor r0,(r1)") - price("xor r0,r1")
    by_one, by_byte = price("ror r0; ror r1"), price("swab r0; swab r1; xor r0,r1; xor r1,r0")
    return [
        ("32-bit additions", 4 * quarters + 16, add),
        ("32-bit XORs", 4 * quarters + 16, price("xor r0,r2; xor r1,r3")),
        ("rotations by 12", quarters, 4 * by_one),
        ("rotations by 8", quarters, by_byte),
        ("rotations by 7", quarters, by_byte + by_one),
        ("16-bit loads", in_memory + 32, load),
        ("16-bit stores", in_memory + 32, store),
    ]
