"""Ways to tell two runs apart, when they differ only in their secrets."""

import numpy as np
import pytest

from chacha11.sim.instruction import parse
from chacha11.sim.trace import difference
from chacha11.systems.pack.watch import routine

needs_history = pytest.mark.requires("SIMH 3.8's history")


class LeakError(AssertionError):
    """Something other than the output depends on a secret."""


def _place(run, index):
    address = int(run.user.pc[index])
    text = run.user.instruction(index).text
    return f"in {routine(run.program, address)}, at {address:06o}: {text}"


def same_instructions(one, other):
    """The same sequence, and the same time for each: odd bytes and shift counts agree too."""
    common = min(len(one.user), len(other.user))
    parted = np.flatnonzero(one.user.pc[:common] != other.user.pc[:common])
    if len(parted) or len(one.user) != len(other.user):
        last = (parted[0] if len(parted) else common) - 1
        raise LeakError(f"a branch depends on a secret {_place(one, last)}")
    for address, _ in difference(one.user.tally(), other.user.tally()):
        index = np.argmax(one.user.pc == address)
        raise LeakError(f"a time depends on a secret {_place(one, index)}")


def same_addresses(one, other, allowed=()):
    """Of every operand, outside the routines named. The instructions must be the same."""
    differs = np.any(np.array(one.user.addresses()) != np.array(other.user.addresses()), axis=0)
    for address in np.unique(one.user.pc[differs]):
        if routine(one.program, int(address)) not in allowed:
            index = np.argmax(one.user.pc == address)
            raise LeakError(f"an address depends on a secret {_place(one, index)}")


def all_addresses_visible(run):
    """The history shows neither a pointer read from memory nor the register of a SWAB."""
    for index in np.unique(run.user.pc, return_index=True)[1]:
        i = run.user.instruction(index)
        unseen = i.src.indirect or i.dst.indirect or (i.op == "swab" and i.dst.based)
        if unseen and i.op not in ("jmp", "jsr"):  # whose target is the next instruction
            raise LeakError(f"an address cannot be checked {_place(run, index)}")


def no_negative_factors(run):
    """The 11/40 may take longer over them. One in memory shows in the product's sign."""
    user = run.user
    decoded = [parse(text) for text in user.texts]
    multiplies = np.array([i.op == "mul" for i in decoded])[user.code]
    by_register = np.array([i.dst.mode == 0 for i in decoded])[user.code]
    negative = ((user.src | user.dst * by_register) >= 0x8000) | (np.roll(user.psw, -1) & 8 != 0)
    for index in np.flatnonzero(multiplies & negative):
        raise LeakError(f"a factor is negative {_place(run, index)}")


def no_division(run):
    """Its time depends on its operands, in a way that no trace shows."""
    if "div" in {instruction.op for instruction in run.user.instructions()}:
        raise LeakError("there is a DIV")


def constant_time(runs, allowed=()):
    """All of the above. `runs` may be a generator: only two are held at a time."""
    first, compared = next(runs), 0
    all_addresses_visible(first)
    no_negative_factors(first)
    for run in runs:
        same_instructions(first, run)
        same_addresses(first, run, allowed)
        no_negative_factors(run)
        compared += 1
    assert compared
    return first
