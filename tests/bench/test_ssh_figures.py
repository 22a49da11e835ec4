"""How the benchmark finds sshd11's work in a trace of the whole machine."""

import numpy as np
import pytest

from chacha11.asm.aout import Aout, Symbol
from chacha11.asm.symbols import TEXT
from chacha11.bench import ssh
from chacha11.errors import Error
from chacha11.sim.trace import Trace

USER, KERNEL = 0o170000, 0


def trace(*steps):
    """Each is an address, a status word and an instruction."""
    pc, psw, texts = zip(*steps, strict=True)
    blank, code = np.zeros(len(pc), np.uint16), np.arange(len(pc), dtype=np.uint16)
    return Trace(np.array(pc, np.uint16), np.array(psw, np.uint16), blank, blank, code, list(texts))


def test_only_the_programs_own_stretches_are_kept_with_their_true_operands():
    words = 0o072027, 3, 0o005200, 0o072067, 0o100, 0o000207
    code = ssh.disassembly(Aout(np.array(words, "<u2").tobytes(), b"", 0))
    whole = trace(
        (0, USER, "ASH #7,R0"),
        (4, USER, "INC R0"),
        (4, KERNEL, "INC R0"),
        (4, USER, "INC R0"),  # another program, which has that by chance
        (6, USER, "CLR R0"),
        (4, KERNEL, "INC R0"),
        (6, USER, "ASH 112,R0"),
        (10, USER, "RTS PC"),
    )
    own = ssh.own_part(whole, code)
    found = [own.instruction(index).text for index in range(len(own))]
    assert found == ["ash #3,r0", "inc r0", "ash #20,r0", "rts pc"]


def test_a_stretch_runs_from_one_routine_through_the_others_in_turn():
    program = Aout(b"", b"", 0, {name: Symbol(TEXT, ord(name)) for name in "abcd"})
    calls = trace(*((ord(name), USER, "NOP") for name in "c.acab.c.ab.ca.b"))
    chosen = ssh.during(calls, program, "a", "b", "c")
    assert "".join(".x"[each] for each in chosen.tolist()) == "..xxxxx..xxx...."
    with pytest.raises(Error, match="did not call a and then d"):
        ssh.during(calls, program, "a", "d")


@pytest.mark.parametrize(("per", "regressed"), [(1e3, False), (1e-3, True)])
def test_every_limit_can_be_missed(per, regressed):
    parts = dict.fromkeys(ssh.LIMITS, ssh.Part(trace((0, USER, "INC R0")), per))
    assert [target.missed for target in ssh.targets(parts)] == [regressed] * len(ssh.LIMITS)


def test_what_is_added_is_a_difference():
    one, three = (trace(*[(0, USER, "INC R0")] * count) for count in (1, 3))
    less = ssh.Part(one, 1)
    assert ssh.Part(three, 1, less).figure() == pytest.approx(2 * less.figure())
