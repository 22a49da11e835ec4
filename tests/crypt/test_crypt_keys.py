"""Keys from paper tape, on the host."""

import pytest

from chacha11.host import keys
from support.cases import HEX, TYPED
from support.sealing import even_parity


def test_no_misread_hole_gives_another_key():
    tape = even_parity(TYPED)
    for at in range(len(HEX)):
        for bit in range(8):
            with pytest.raises(ValueError, match="not a hex digit"):
                keys.parse(tape[:at] + bytes([tape[at] ^ 1 << bit]) + tape[at + 1 :])
    with pytest.raises(ValueError, match="parity error"):
        keys.parse(bytes([tape[0] ^ 1]) + tape[1:])
