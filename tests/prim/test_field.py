"""The field routines of the curve against Python's integers, on random and extreme limbs."""

import itertools
import random
import struct

import pytest

from support.sealing import output

P = 2**255 - 19

# In the order of the driver's table.  Each gives d and e, from a, b, d and e.
ARITHMETIC = {
    "add": lambda a, b, d, e: (a + b, e),
    "sub": lambda a, b, d, e: (a - b, e),
    "mul": lambda a, b, d, e: (a * b, e),
    "sqr": lambda a, b, d, e: (a * a, e),
    "mul_both": lambda a, b, d, e: (d + a * b, d - a * b),
    "squares": lambda a, b, d, e: (d * d + 121665 * a, 121666 * a - e * e),
}
ROUTINES = [*ARITHMETIC, "load", "store", "invert"]


class Field:
    """The driver, and the form that elements have in its build."""

    def __init__(self, machine):
        self.machine = machine
        self.bits, self.limbs = (15, 17) if machine.build == "eis" else (16, 16)
        self.size = 2 * self.limbs
        self.end = 2 ** (self.bits * self.limbs)

    def element(self, value):
        assert 0 <= value < self.end
        limbs = ((value >> self.bits * i) % 2**self.bits for i in range(self.limbs))
        return struct.pack(f"<{self.limbs}H", *limbs)

    def value(self, element):
        limbs = struct.unpack(f"<{self.limbs}H", element)
        assert max(limbs) < 2**self.bits, "a limb is out of bounds"
        return sum(limb << self.bits * i for i, limb in enumerate(limbs))

    def run_both(self, routine, operands):
        code = struct.pack("<H", ROUTINES.index(routine))
        records = b"".join(code + each.ljust(4 * self.size, b"\0") for each in operands)
        answers = output(self.machine.run(["t-field"], records))
        assert len(answers) == 2 * self.size * len(operands) > 0
        return list(struct.iter_unpack(f"{self.size}s{self.size}s", answers))

    def run(self, routine, operands):
        return [d for d, _ in self.run_both(routine, operands)]

    def extremes(self):
        """Values at which carries run the whole length, or wrap twice."""
        top = self.end - 1
        values = {0, 1, 2, 18, 19, 37, 38, P - 1, P, P + 1, 2**255 - 1, 2**255, 2**255 + 18}
        values |= {2 * P - 1, 2 * P, top - 1, top, 2**240 - 1, 2**240, 2**128 - 1}
        values |= {top // 257, top - top // 257}  # bytes that alternate 255 and 0
        return sorted(value for value in values if value < self.end)

    def samples(self, rng, count):
        """Half uniform, and half with each limb at or near a bound."""
        top = 2**self.bits - 1
        edges = [0, 0, 1, 0xFF, top - 0xFF, top // 2, top // 2 + 1, top - 1, top, top]
        for _ in range(count // 2):
            yield rng.randrange(self.end)
            yield sum(rng.choice(edges) << self.bits * i for i in range(self.limbs))

    def near_wraps(self, routine, rng):
        """Operands whose result is small, so that its last carry runs through every limb."""
        for residue, which in itertools.product(range(-3, 80), (0, 1)):
            others = [rng.randrange(1, P) for _ in "bde"]
            at_0, at_1 = (ARITHMETIC[routine](a, *others)[which] for a in (0, 1))
            if routine == "sqr":
                yield P - abs(residue), *others
            elif at_0 != at_1:  # it is linear in a
                yield (residue - at_0) * pow(at_1 - at_0, -1, P) % P, *others


@pytest.mark.parametrize("routine", ARITHMETIC)
def test_arithmetic(machine, routine):
    field, rng = Field(machine), random.Random(routine)
    extremes = field.extremes()
    pairs = itertools.product(extremes, [0] if routine == "sqr" else extremes)
    cases = [(a, b, rng.choice(extremes) if routine == "mul_both" else b, b) for a, b in pairs]
    cases += zip(*(field.samples(rng, 200) for _ in "abde"), strict=True)
    cases += field.near_wraps(routine, rng)
    answers = field.run_both(routine, [b"".join(map(field.element, case)) for case in cases])
    for case, answer in zip(cases, answers, strict=True):
        expected = [value % P for value in ARITHMETIC[routine](*case)]
        assert [field.value(each) % P for each in answer] == expected, list(map(hex, case))


@pytest.mark.parametrize("routine", ["mul", "sqr"])
def test_each_column_at_its_largest(machine, routine):
    """A carry into the top word is left out wherever the bounds allow."""
    field = Field(machine)
    runs = itertools.combinations(range(field.limbs + 1), 2)
    values = [2 ** (field.bits * end) - 2 ** (field.bits * start) for start, end in runs]
    answers = field.run(routine, [2 * field.element(value) for value in values])
    assert [field.value(answer) % P for answer in answers] == [v * v % P for v in values]


def test_inversion(machine):
    field = Field(machine)
    values = [*field.extremes(), *field.samples(random.Random(3), 40)]
    values += [pow(value, -1, P) for value in (2, 19, P - 2, 2**254)]
    answers = field.run("invert", [field.element(value) for value in values])
    assert [field.value(answer) % P for answer in answers] == [pow(v, P - 2, P) for v in values]


def test_load_ignores_bit_255(machine):
    field = Field(machine)
    values = [*field.extremes(), *field.samples(random.Random(1), 40)]
    values += [value ^ 2**255 for value in values]
    answers = field.run("load", [value.to_bytes(32, "little") for value in values])
    assert [field.value(answer) for answer in answers] == [value % 2**255 for value in values]


def test_store_gives_the_least_residue(machine):
    field = Field(machine)
    values = [*field.extremes(), *field.samples(random.Random(2), 40)]
    values += [v for edge in (P, 2 * P) for v in range(edge - 40, edge + 40) if v < field.end]
    answers = field.run("store", [field.element(value) for value in values])
    assert [int.from_bytes(answer, "little") for answer in answers] == [v % P for v in values]
