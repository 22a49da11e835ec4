"""Sealed files pass between libsodium and the Verilog, and only if the Verilog is sound."""

from pathlib import Path

import pytest

from chacha11.hardware import isa
from chacha11.hardware.console import Hardware
from chacha11.hardware.icarus import Simulation
from support import oracles
from support.joined import BOARD_FAULTS, every_kind, joined_chacha
from support.sealing import KEY, TEXT, flip, noise, output, refuses, seal, unseal

pytestmark = pytest.mark.requires("iverilog")

STUCK_ROTATION = Path(__file__).parent / "stuck_rotation.v"


def exchange(programs, kind, size):
    plain = noise(size)
    assert unseal(output(joined_chacha(programs, Hardware(kind), "-k key", plain))) == plain
    assert output(joined_chacha(programs, Hardware(kind), "-d -k key", seal(plain))) == plain


@every_kind
def test_a_short_file_both_ways(programs, kind):
    exchange(programs, kind, 70)


@pytest.mark.parametrize("kind", ["board", "isa"])
def test_two_messages_both_ways(programs, kind):
    exchange(programs, kind, TEXT + 70)


@every_kind
def test_a_damaged_file_is_refused(programs, kind):
    damaged = flip(seal(noise(70)), -20)
    refuses(joined_chacha(programs, Hardware(kind), "-d -k key", damaged), 1, "damaged")


@pytest.mark.parametrize("fault", ["chacha", "poly"])
def test_the_answers_are_the_boards(programs, fault):
    faulty = Hardware("board", [BOARD_FAULTS], [f"fault={fault}"])
    result = joined_chacha(programs, faulty, "-d -k key", seal(noise(70)))
    refuses(result, 3, "the board gave a wrong answer")


@pytest.mark.parametrize("kind", ["isa", "isa-pairs"])
def test_the_answers_are_the_extensions(programs, monkeypatch, kind):
    nonce = noise(16)
    right = oracles.openssl_chacha20(KEY, nonce, bytes(64))
    arguments = programs, Hardware(kind), f"-k key -n {nonce.hex()}", bytes(64)
    assert output(joined_chacha(*arguments)) == right
    monkeypatch.setattr(isa, "Simulation", lambda files: Simulation([*files, STUCK_ROTATION]))
    wrong = output(joined_chacha(*arguments))
    assert len(wrong) == len(right) and wrong != right
