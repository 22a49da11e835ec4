"""The timing models against sums taken from the handbooks' tables, term by term."""

import pytest

from chacha11.bench.timing import MODELS, UntimedError
from chacha11.sim.instruction import parse, step

N, Z, V, C = 8, 4, 2, 1

# An instruction; the status word and registers before it; its time on the 11/20 (base + SRC +
# DST), on the 11/40 (SRC + DST + EF), its memory cycles there, and its time on the 11/70.
SUMS = [
    ("MOV R0,R1", {}, 2.3, 0.90, 1, 0.30),
    ("MOV (SP)+,R0", {}, 2.3 + 1.5, 0.84 + 1.46, 1 + 1, 0.30 + 0.45),
    ("MOV 1234,R0", {}, 2.3 + 2.7, 1.46 + 1.46, 2 + 1, 0.60 + 0.45),
    ("MOV R0,100(SP)", {}, 2.3 + 2.6, 2.84, 3, 1.50),
    ("MOV #1,100(SP)", {}, 2.3 + 1.5 + 2.6, 0.84 + 3.18, 1 + 3, 0.30 + 1.65),
    ("MOV @#1000,-(SP)", {}, 2.3 + 2.7 + 1.4, 1.74 + 2.42, 2 + 2, 0.75 + 1.35),
    ("MOV @-(R1),@2(R2)", {}, 2.3 + 2.7 + 3.8, 1.74 + 4.02, 2 + 4, 0.90 + 2.10),
    ("ADD R0,R1", {}, 2.3, 0.99, 1, 0.30),
    ("ADD (R0),R1", {}, 2.3 + 1.5, 0.78 + 1.60, 1 + 1, 0.30 + 0.45),
    ("ADD R0,2(R1)", {}, 2.3 + 2.6, 1.74 + 1.76, 2 + 2, 0.60 + 1.20),
    ("SUB (R0)+,2(R1)", {}, 2.3 + 1.5 + 2.6, 0.84 + 1.46 + 1.90, 1 + 2 + 2, 0.30 + 0.60 + 1.20),
    ("BIC R0,R1", {}, 2.9, 0.99, 1, 0.30),
    ("BIT R0,(R1)", {}, 2.9 + 1.4 - 0.4, 0.90 + 1.76, 1 + 2, 0.30 + 0.45),
    ("CMP @1000,#5", {}, 2.3 + 3.9 + 1.4 - 0.4, 2.36 + 0.84 + 1.76, 3 + 1 + 2, 1.05 + 0.30 + 0.45),
    ("XOR R0,R1", {}, None, 0.99, 1, 0.30),
    ("XOR R0,(R1)+", {}, None, 0.84 + 1.76, 1 + 2, 0.30 + 1.20),
    ("SWAB R0", {}, 2.3, 0.99, 1, 0.30),
    ("ADC 2(R0)", {}, 2.3 + 2.6, 1.46 + 1.77, 2 + 2, 0.60 + 1.20),
    ("TST (SP)+", {}, 2.3 + 1.4 - 0.4, 0.84 + 1.77, 1 + 2, 0.30 + 0.45),
    ("NEG R0", {}, 2.3, 0.99, 1, 0.75),
    ("NEG (R0)", {}, 2.3 + 1.4, 0.78 + 1.77, 1 + 2, 0.30 + 1.50),
    ("ROR R0", {}, 2.3, 1.25, 1, 0.30),
    ("ASRB (R0)", {}, 2.3 + 1.4, 0.78 + 2.06 + 0.14, 1 + 2, 0.30 + 1.20),
    ("SXT R0", {}, None, 0.90, 1, 0.30),
    ("MOVB R0,R1", {"src": 1, "dst": 1}, 2.3, 1.80, 1, 0.30),
    ("MOVB (R0)+,R1", {"src": 1}, 2.3 + 1.5 + 0.6, 0.84 + 0.34 + 1.80, 1 + 1, 0.30 + 0.45),
    ("MOVB 1(R0),R1", {"src": 1}, 2.3 + 2.7, 1.46 + 1.80, 2 + 1, 0.60 + 0.45),
    ("MOVB R0,-(R1)", {}, 2.3 + 1.4 + 0.6, 2.42 + 0.14, 2, 0.45 + 1.20 + 0.15),
    ("MOVB R0,-(SP)", {}, 2.3 + 1.4, 2.42 + 0.14, 2, 0.45 + 1.20),
    ("CLRB 1001", {}, 2.3 + 2.6 + 0.6, 1.46 + 1.77 + 0.34 + 0.48, 2 + 2, 0.60 + 1.20 + 0.15),
    ("BISB #1,R0", {}, 2.3 + 1.5, 0.84 + 1.60, 1 + 1, 0.30 + 0.45),
    ("BISB (R0)+,(R0)", {}, 2.3 + 1.5 + 1.4 + 0.6, 0.84 + 0.78 + 1.76 + 0.82, 4, 0.6 + 1.2 + 0.15),
    ("BNE 1000", {}, 2.6, 1.76, 1, 0.60),
    ("BNE 1000", {"psw": Z}, 1.5, 1.40, 1, 0.30),
    ("SOB R0,1000", {"src": 2}, None, 2.36, 1, 0.60),
    ("SOB R0,1000", {"src": 1}, None, 2.04, 1, 0.75),
    ("JMP (R0)", {}, 1.2 + 1.4, 1.80, 1, 0.90),
    ("JSR PC,1000", {}, 4.2 + 2.6, 2.36 + 1.14, 2 + 1, 1.05 + 1.05),
    ("RTS PC", {}, 3.5, 2.42, 2, 1.05),
    ("TRAP 3", {}, 8.9, 5.80, 5, 3.30),
    ("RTI", {}, 4.8, 2.92, 3, 1.50),
    ("SEC", {}, 1.5, 1.72, 1, 0.60),
    ("CL VC", {}, 1.5, 2.02, 1, 0.60),
    ("MUL R2,R0", {}, None, 0.28 + 8.88, 1, 3.30),
    ("MUL (R2)+,R0", {}, None, 0.98 + 8.88, 1 + 1, 0.30 + 3.30),
    ("ASH #3,R0", {}, None, 0.98 + 2.78 + 3 * 0.30, 1 + 1, 0.30 + 0.75 + 3 * 0.15),
    ("ASH R1,R0", {"dst": 0o177774}, None, 0.28 + 2.58 + 4 * 0.30, 1, 0.75 + 4 * 0.15),
    ("ASHC #177764,R0", {}, None, 0.98 + 3.26 + 12 * 0.30, 1 + 1, 0.30 + 0.90 + 12 * 0.15),
]


@pytest.mark.parametrize(("text", "before", "on_20", "on_40", "cycles", "on_70"), SUMS)
def test_one_instruction(text, before, on_20, on_40, cycles, on_70):
    done = step(parse(text), **before)
    assert MODELS["11/40"](done) == pytest.approx(on_40)
    assert MODELS["11/40+MMU"](done) == pytest.approx(on_40 + 0.15 * cycles)
    assert MODELS["11/70"](done) == pytest.approx(on_70)
    if on_20 is None:
        with pytest.raises(UntimedError):
            MODELS["11/20"](done)
    else:
        assert MODELS["11/20"](done) == pytest.approx(on_20)


@pytest.mark.parametrize(
    ("branch", "taken_on", "not_on"),
    [
        ("BR", [0, N | Z | V | C], []),
        ("BCC", [0, N | Z | V], [C]),
        ("BPL", [0, Z | V | C], [N]),
        ("BVS", [V], [N | Z | C]),
        ("BHI", [0, N | V], [Z, C]),
        ("BGE", [0, N | V, Z], [N, V]),
        ("BLE", [Z, N, V], [0, N | V, C]),
    ],
)
def test_branch_conditions(branch, taken_on, not_on):
    for codes in taken_on + not_on:
        assert step(parse(f"{branch} 1000"), 0o340 | codes).taken == (codes in taken_on)


@pytest.mark.parametrize("cpu", MODELS)
@pytest.mark.parametrize("text", ["ldf (r0),ac1", "ash 4(r5),r0"])
def test_a_time_that_is_unknown_is_not_guessed(cpu, text):
    with pytest.raises(UntimedError, match=text[:3]):
        MODELS[cpu](step(parse(text)))
