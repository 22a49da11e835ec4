"""ChaCha20 as RFC 8439 defines it, in sections 2.1 to 2.4, with the state after every round."""

import struct
from collections.abc import Sequence
from dataclasses import dataclass, replace

from chacha11.host import vectors

State = Sequence[int]

ROUNDS, BLOCK, COUNTER = 20, 64, 12
WORD = 0xFFFFFFFF

# How far along their rows a, b, c and d are taken from.
Shifts = tuple[int, ...]
COLUMNS, DIAGONALS = (0, 0, 0, 0), (0, 1, 2, 3)


def shifts(number: int) -> Shifts:
    """Of a round. The first is 1."""
    return COLUMNS if number % 2 else DIAGONALS


def quarters(by: Shifts) -> list[list[int]]:
    """The words that each quarter round takes as a, b, c and d."""
    return [[4 * row + (first + by[row]) % 4 for row in range(4)] for first in range(4)]


def after_round(before: State, by: Shifts) -> State:
    state = list(before)
    for a, b, c, d in quarters(by):
        for x, y, z, places in (a, b, d, 16), (c, d, b, 12), (a, b, d, 8), (c, d, b, 7):
            state[x] = (state[x] + state[y]) & WORD
            state[z] ^= state[x]
            state[z] = (state[z] << places | state[z] >> 32 - places) & WORD
    return state


def states(start: State, rounds: int = ROUNDS) -> list[State]:
    """After no rounds, after one, and so on."""
    found = [start]
    for number in range(1, rounds + 1):
        found.append(after_round(found[-1], shifts(number)))
    return found


def added(state: State, other: State, sign: int = 1) -> State:
    return [(x + sign * y) & WORD for x, y in zip(state, other, strict=True)]


def words(block: bytes) -> State:
    return list(struct.unpack("<16I", block))


def xor(one: bytes, other: bytes) -> bytes:
    return bytes(x ^ y for x, y in zip(one, other, strict=False))


@dataclass(frozen=True)
class Case:
    """A message to encrypt."""

    name: str
    key: bytes
    nonce: bytes
    counter: int
    text: bytes
    published: bytes | None = None

    @property
    def start(self) -> State:
        return words(b"expand 32-byte k" + self.key + struct.pack("<I", self.counter) + self.nonce)

    def block(self, index: int) -> "Case":
        """One block of its keystream, alone."""
        name = f"block {self.counter + index} of {self.name}"
        return replace(
            self, name=name, counter=self.counter + index, text=bytes(BLOCK), published=None
        )

    def keystream(self) -> bytes:
        """Of its first block."""
        return struct.pack("<16I", *added(states(self.start)[-1], self.start))

    def answer(self) -> bytes:
        if self.published is not None:
            return self.published
        blocks = range(-(-len(self.text) // BLOCK))
        return xor(self.text, b"".join(self.block(index).keystream() for index in blocks))


def cases() -> list[Case]:
    """The RFC's vectors. The first is section 2.3.2's block."""
    return [
        Case(v.source, v["key"], v["nonce"], v.number("counter"), *vectors.stream_texts(v))
        for v in vectors.load("chacha")
        if v.source.startswith("RFC 8439")
    ]
