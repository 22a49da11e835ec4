"""Find the first round that went wrong, with no knowledge of where a core keeps its state.

The four quarter rounds of a round share no word. So a value belongs to that round for as long as
it comes from the inputs of only one of them, and the round's results are those of its values that
are then combined with another's. That holds however the code orders, moves or parks the halves,
and a rotation that passes through the right word on its way to a wrong one does not deceive it.

Code that does not combine the quarters as the RFC does is judged by a weaker test: whether each
expected word was computed at all.
"""

import itertools
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from chacha11.bench.measure import rfc8439
from chacha11.bench.measure.dataflow import Value
from chacha11.bench.measure.rfc8439 import ROUNDS, State

Found = Sequence[int | None]  # a state, with None for a word that could not be made out

_OUTSIDE = 1 << 4  # beside a bit for each quarter: the first state and the data, at the very end
_NEAR = 400  # a word's halves are computed within so many values of each other


class Difference(NamedTuple):
    round: int
    found: Found
    regrouped: bool = False  # the quarter rounds are right, but take the wrong words


class _Result(NamedTuple):
    """Half a word that a quarter round hands on."""

    value: Value
    user: Value  # the first to combine it with another quarter's
    quarters: int  # that the user comes from


def first_difference(
    values: Sequence[Value], start: Sequence[Value], data: Sequence[Value], mixed: State | None
) -> Difference | None:
    """`start` is the 32 halves of the first state, and `mixed` the output less that state."""
    expected = rfc8439.states([_joined(*start[at : at + 2]) for at in range(0, 32, 2)])
    times = defaultdict(list)
    for value in values:
        times[value.number].append(value.time)

    def seen(state: State) -> Found:
        def near(word: int) -> bool:
            pairs = itertools.product(times[word & 0xFFFF], times[word >> 16])
            return any(abs(low - high) < _NEAR for low, high in pairs)

        return [word if near(word) else None for word in state]

    traced = _by_flow(values, start, data, expected, mixed)
    if not traced:
        return None
    # One wrong word spoils all sixteen within two rounds.
    proven = max(
        (n - 2 for n in range(ROUNDS + 1) if seen(expected[n]).count(None) < 14), default=0
    )
    number = traced.round
    is_lost = None not in seen(expected[number]) and _agreeing(traced.found, expected[number]) < 4
    if number <= proven or is_lost:
        missing = (n for n in range(max(proven + 1, 1), ROUNDS + 1) if None in seen(expected[n]))
        if not (number := next(missing, 0)):
            return None
        traced = Difference(number, seen(expected[number]))
    for shifts in itertools.product([0], *[range(4)] * 3):
        other = rfc8439.after_round(expected[number - 1], shifts)
        if shifts != rfc8439.shifts(number) and None not in seen(other):
            return Difference(number, other, regrouped=True)
    return traced


def _by_flow(
    values: Sequence[Value],
    start: Sequence[Value],
    data: Sequence[Value],
    expected: Sequence[State],
    mixed: State | None,
) -> Difference | None:
    inputs = {value: at // 2 for at, value in enumerate(start)}  # and the word that each is of
    outside = dict.fromkeys([*start, *data], _OUTSIDE)
    swapped = None
    for number in range(1, ROUNDS + 1):
        quarters, right = rfc8439.quarters(rfc8439.shifts(number)), expected[number]
        bit = {word: 1 << q for q, quarter in enumerate(quarters) for word in quarter}
        values, results = _spread(values, outside | {v: bit[word] for v, word in inputs.items()})
        found: list[int | None] = [None] * 16
        inputs, turned = {}, list(right)
        for q, quarter in enumerate(quarters):
            numbers = {result.value.number for result in results[q]}
            partner = (q + 1 if number % 2 else q - 1) % 4
            for word, guess in zip(quarter, _words(results[q], q, partner), strict=True):
                halves = set(divmod(right[word], 1 << 16))
                inputs |= {r.value: word for r in results[q] if r.value.number in halves}
                if halves <= numbers:
                    found[word] = right[word]
                    if guess is not None and set(divmod(guess, 1 << 16)) == halves:
                        turned[word] = guess
                elif mixed and set(divmod(mixed[word], 1 << 16)) <= numbers:
                    found[word] = mixed[word]
                else:
                    found[word] = guess
        if found != right:
            return swapped or Difference(number, found)
        # The right halves in the wrong order spoil only the next round.
        swapped = Difference(number, turned) if turned != right else None
    return None


def _spread(
    values: Sequence[Value], given: Mapping[Value, int]
) -> tuple[list[Value], list[list[_Result]]]:
    """Follow the inputs, each marked with its quarter's bit, through a round.

    Gives the values that are not of this round, and the results of each quarter.
    """
    marks, later = dict(given), []
    results: dict[Value, _Result] = {}
    for value in values:
        mark = marks.get(value.carry, 0) if value.carry else 0
        for operand in value.operands:
            mark |= marks.get(operand, 0)
        if mark and mark != _OUTSIDE:
            marks[value] = mark
        if mark.bit_count() > 1:
            later.append(value)
            for operand in value.operands:
                if marks.get(operand) in (1, 2, 4, 8) and operand not in results:
                    results[operand] = _Result(operand, value, mark)
    return later, [[r for r in results.values() if marks[r.value] == 1 << q] for q in range(4)]


def _words(results: Sequence[_Result], quarter: int, partner: int) -> Found:
    """a, b, c and d, told apart by what the next round does with them.

    It adds a to the b of the partner, XORs d with the sum from two other quarters, and adds c
    to what comes from all three.
    """
    roles: list[list[_Result]] = [[], [], [], []]
    for result in results:
        if not result.value.op or result.quarters & _OUTSIDE:
            continue  # it meets the final addition
        is_a = result.quarters == 1 << quarter | 1 << partner
        roles[0 if is_a else {2: 1, 3: 3, 4: 2}[result.quarters.bit_count()]].append(result)
    return [
        _joined(*(result.value for result in sorted(halves, key=_height)))
        if len(halves) == 2
        else None
        for halves in roles
    ]


def _height(result: _Result) -> tuple[bool, int]:
    """A low half meets the addition that carries, or failing that the earlier one."""
    user = result.user
    others = [value for value in user.operands if value is not result.value]
    addition = user if user.op in ("add", "adc") or not others else others[0]
    return not (addition.op == "add" and addition.carried), addition.time


def _joined(low: Value, high: Value) -> int:
    return high.number << 16 | low.number


def _agreeing(found: Found, expected: State) -> int:
    return sum(one == other for one, other in zip(found, expected, strict=True))
