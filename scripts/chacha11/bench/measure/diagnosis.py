"""Say why a build's answer to a case is wrong: the set-up, a round, the addition or the counter."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from chacha11.bench.measure import rfc8439, rig
from chacha11.bench.measure.dataflow import Replay
from chacha11.bench.measure.rfc8439 import BLOCK, COUNTER, ROUNDS, Case, State, added, words
from chacha11.bench.measure.rig import FaultError
from chacha11.bench.measure.rounds import Difference, Found, first_difference
from chacha11.sim import record
from chacha11.systems.pack.watch import KILOBYTES

_TRACED = 150_000  # instructions; the small core's block takes an 11/20 about 30,000
_MOST_ROUNDS = 100


@dataclass
class _Block:
    """What was seen of the making of one block."""

    start: State | None = None
    output: bytes | None = None
    fault: FaultError | None = None
    difference: Difference | None = None


def first_failure(
    programs: Path, build: str, cases: Sequence[Case]
) -> tuple[Case, bytes | FaultError] | None:
    """The case, and what came in place of its answer."""
    with rig.booted(programs, build, *cases) as machine:
        for case in cases:
            try:
                if (output := machine.run(case)) != case.answer():
                    return case, output
            except FaultError as fault:
                return case, fault
    return None


def explain(programs: Path, build: str, case: Case, output: bytes | FaultError) -> list[str]:
    """Lines that follow the case's name. `output` is not its answer."""
    answer = case.answer()
    if isinstance(output, FaultError):
        return _stopped(output, _watch(programs, build, case.block(0)))
    if len(output) != len(answer):
        return [f"it writes {len(output)} bytes for {len(answer)}"]
    index = next(at for at, byte in enumerate(output) if byte != answer[at]) // BLOCK
    alone = case.block(index)
    block = _watch(programs, build, alone)
    if block.fault:
        return _stopped(block.fault, block)
    where = f"in block {alone.counter}, " * (len(answer) > BLOCK)
    if block.output != alone.answer():
        first, *rest = _wrong_block(alone, block)
        return [where + first, *rest]
    keystream = rfc8439.xor(output, case.text)[index * BLOCK :][:BLOCK]
    return [where + _right_alone(alone, keystream)]


def _watch(programs: Path, build: str, case: Case) -> _Block:
    block = _Block()
    with rig.booted(programs, build, case) as machine:
        console, program = machine.console, machine.program
        try:
            machine.start(case)
            if not machine.run_to(program.address("chacha_blocks")):
                block.output = machine.finish()
                return block
        except FaultError as fault:
            return _Block(fault=fault)
        memory = record.memory(console, KILOBYTES * 1024)
        state, data, *_, sp = record.registers(console)
        replay = Replay(memory)
        start, text = ([replay.word(at + n) for n in range(0, BLOCK, 2)] for at in (state, data))
        block.start = words(console.memory(state, BLOCK))
        try:
            machine.run_to(int.from_bytes(memory[sp : sp + 2], "little"), _TRACED)
            block.output = machine.finish()
        except FaultError as fault:
            block.fault = fault
        replay.run(machine.trace())
    whole = block.output and len(block.output) == BLOCK
    mixed = added(words(block.output), block.start, -1) if block.output and whole else None
    block.difference = first_difference(replay.values, start, text, mixed)
    if block.start == case.start and block.difference and block.difference.round == 1:
        block.start = _copied(programs, build, case) or block.start
    return block


def _copied(programs: Path, build: str, case: Case) -> State | None:
    """The core's own copy of the first state, if it has a label that says where that is."""
    with rig.booted(programs, build, case) as machine:
        symbols, console = machine.program.symbols, machine.console
        if {"chacha_rounds", "CHACHA_START"} <= symbols.keys():
            label, register, offset = "chacha_rounds", "sp", symbols["CHACHA_START"].value
        elif "chacha_permute" in symbols:
            label, register, offset = "chacha_permute", "r0", 0
        else:
            return None
        try:
            machine.start(case)
            if not machine.run_to(symbols[label].value):
                return None
        except FaultError:
            return None
        copy = console.memory(console.examine(register) + offset, BLOCK)
    return words(copy) if len(copy) == BLOCK else None


def _stopped(fault: FaultError, block: _Block) -> list[str]:
    lines = [f"it {fault}"]
    if block.start and block.fault:
        difference = block.difference
        if not difference:
            return [*lines, f"all {ROUNDS} rounds before that are right"]
        if None not in difference.found:
            first, *rest = _wrong_round(block.start, difference)
            return [*lines, f"before that, {first}", *rest]
        right = difference.round - 1
        lines.append(
            f"the last round seen to be right is {right}" if right else "no round was finished"
        )
    return lines


def _wrong_block(case: Case, block: _Block) -> list[str]:
    if not block.start or not block.output or len(block.output) != BLOCK:
        return ["chacha_blocks does not make it"]
    start, output = case.start, words(block.output)
    if block.start != start:
        others = [at for at in range(16) if block.start[at] != start[at]] != [COUNTER]
        part = "set-up" if others else "counter"
        return [f"the {part} is wrong, before round 1", *_side_by_side(start, block.start)]
    states = rfc8439.states(start, _MOST_ROUNDS)
    for count, state in enumerate(states):
        if added(state, start) == output:
            return [f"the number of rounds is {count}, not {ROUNDS}; each of them is right"]
    if block.difference:
        return _wrong_round(start, block.difference)
    part = "is missing" if output == states[ROUNDS] else "or the XOR into the data is wrong"
    return [
        f"all {ROUNDS} rounds are right, but the final addition {part}",
        *_side_by_side(words(case.answer()), output),
    ]


def _wrong_round(start: State, difference: Difference) -> list[str]:
    number, found, regrouped = difference
    kind = "columns" if number % 2 else "diagonals"
    why = f": its quarter rounds do not take the {kind}" * regrouped
    return [
        f"round {number} is the first that differs{why}",
        *_side_by_side(rfc8439.states(start)[number], found),
        *["???????? is a word that was not seen to reach the next round"] * (None in found),
    ]


def _right_alone(case: Case, keystream: bytes) -> str:
    """Of a block that is wrong only as a part of its message."""
    near = [*range(-130, 130), *range(-64 << 16, 65 << 16, 1 << 16), -case.counter]
    for step in near if len(keystream) >= 4 else ():
        counter = case.counter + step
        if 0 <= counter <= rfc8439.WORD and case.block(step).keystream().startswith(keystream):
            return f"the rounds are right, but the counter is {counter}, not {case.counter}"
    return (
        "the rounds are right for that block alone, on zeros;"
        " the fault is in the step from block to block, or in the XOR into the data"
    )


def _side_by_side(expected: State, found: Found) -> list[str]:
    """The two states, with a star at each word that differs."""

    def shown(words: Sequence[str], row: int) -> str:
        return " ".join(words[4 * row :][:4])

    ours = [f"{word:08x}" for word in expected]
    theirs = [
        ("?" * 8 if word is None else f"{word:08x}") + (" " if word == right else "*")
        for word, right in zip(found, expected, strict=True)
    ]
    rows = [f"{shown(ours, row)}    {shown(theirs, row)}".rstrip() for row in range(4)]
    return [f"{'expected':39}found", *rows]
