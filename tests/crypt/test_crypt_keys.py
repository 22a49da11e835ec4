"""Key files on the host: paper tape's parity, and byte-order marks."""

import codecs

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


def test_only_one_mark_is_skipped_as_on_the_pdp11():
    with pytest.raises(ValueError, match="not a hex digit"):
        keys.parse(codecs.BOM_UTF16_LE + codecs.BOM_UTF8 + HEX)
