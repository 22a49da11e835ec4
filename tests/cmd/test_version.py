"""-V, in every command."""

import pytest

from chacha11.host import table
from chacha11.host.paths import version
from support import packrig
from support.hostmachine import crypt
from support.sealing import output

load = packrig.load

LINE = f"chacha11 {version()}\n"


@pytest.mark.parametrize("command", [each.name for each in table.commands("rk05")])
def test_a_command(machine, command):
    assert output(machine.run([command, "-V"])).decode() == LINE


@packrig.every_tape
def test_a_tape(load, tape):
    assert load(tape).ok("chacha -V") == LINE


def test_the_host():
    assert output(crypt("-V")).decode() == LINE
