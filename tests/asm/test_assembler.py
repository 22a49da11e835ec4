"""The host assembler and linker, against the processor handbook's encodings."""

import struct

import pytest

from chacha11.asm.aout import Aout, Symbol
from chacha11.asm.source import BuildError
from chacha11.asm.symbols import ABSOLUTE, BSS, DATA, TEXT
from chacha11.errors import Error
from support.asm_corpus import program


def octal(raw):
    return " ".join(f"{word:o}" for (word,) in struct.iter_unpack("<H", raw))


def refusal(*texts, build="eis"):
    with pytest.raises(BuildError) as caught:
        program(*texts, build=build)
    return str(caught.value)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("mov r1,(r2)+; movb *-(r3),*(r4); sub $1,*$2", "10122 115374 0 162737 1 2"),
        ("x: cmp x,x", "26767 177774 177772"),
        ("jsr pc,*4(r5); rts pc; sys 4; halt; wait; rti; reset", "4775 4 207 104404 0 1 2 5"),
        ("1: mul r3,r1; xor r2,(r0); sob r4,1b; sxt r0", "70103 74210 77403 6700"),
        ("1: br 1f; 1: bne 1b; jeq 1b", "400 1377 1776"),
        ("jcs 1f; .=.+1000; 1:", "103002 137 1006" + " 0" * 256),
        (".data; 1+2*3; 1+[2*3]; 10.; !1; 7\\/2; 1\\<3; 'A; \"AB", "11 7 12 177776 3 10 101 41101"),
        (".data; <a\\n\\>>; .even; .byte 1,-1", "5141 76 177401"),
        (".if 0; .if 1; 1; .endif; 2; .endif; 3", "3"),
        ("count = r3; inc count", "5203"),
    ],
)
def test_encoding(text, words):
    aout = program(text)
    assert octal(aout.text + aout.data) == words


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("mov $18,r0", "8 or 9 in the octal number 18"),
        ("0x10", "not a number"),
        ("65536.", "does not fit"),
        ("x" * 33, "longer than 32"),
        ("1 2", "unexpected number"),
        ("emt 5", "unexpected number"),
        (".word 5", "unexpected number"),
        ("mov r0", "expected ,"),
        ("mov #1,r0", "stray #"),
        ("1+", "expected a value"),
        ("1&!2", "expected a value"),
        ("5^3", "not exclusive or"),
        ("1\\/0", "cannot compute"),
        ("177777\\/1", "cannot compute"),
        ("<open", "unfinished string"),
        ("<\\b>", "no escape"),
        ("<\\033>", "no octal escapes"),
        ("nop / \u00b5s", "not printable"),
        (".byte 400", "a byte must be"),
        (".byte 1; nop", "odd address"),
        (".bss; 1", ".bss can hold nothing"),
        ("x: x:", "already defined at a.s:2"),
        ("x: x = 1", "already a label"),
        ("add: nop", "belongs to as(1)"),
        ("10: nop", "one digit"),
        ("br 1f", "no label 1: after"),
        ("br 1b", "no label 1: before"),
        ("br .+402", "cannot reach"),
        ("br .+3", "odd address"),
        ("br x; .data; x:", "cannot leave"),
        ("sob r0,.-176", "124 bytes"),
        ("sob r0,.+4", "only backward"),
        ("clr (3)", "expected a register"),
        ("sys 400", "below 256."),
        ("x: x*2", "cannot apply *"),
        ("x = y", "y, which is undefined"),
        ("x; x = y; y = 1", "used before its value is known"),
        ("inc n; x: n = r1", "used before it is defined"),
        (".=.+n; n = 2", "known by now"),
        (".=.-2", "backward"),
        (".if later; .endif; later = 1", "already defined"),
        (".if 1", "no .endif"),
        (".endif", "no .if"),
        ("clrf r0", "floating-point"),
        ("jmp r0", "traps"),
        ("jmp (r1)+", "models differ"),
        ("jsr pc,(r1)+", "models differ"),
        ("mov r1,(r1)+", "models differ"),
        ("add r2,*-(r2)", "models differ"),
        ("xor r3,-(r3)", "models differ"),
        ("mov sp,-(sp)", "models differ"),
        ("mov pc,2(r0)", "models differ"),
        ("swab r0; bge .", "V bit after swab"),
        ("swab 2(r0); jvs .+2000", "V bit after swab"),
        ("jsr pc,nowhere", "nowhere is undefined"),
        (".if 0; x: nop; .endif", "even inside a false .if"),
    ],
)
def test_refusal_names_file_line_and_cause(text, cause):
    message = refusal(f"nop\n{text}\n")
    assert message.startswith("a.s:2: ")
    assert cause in message


@pytest.mark.parametrize(
    ("text", "builds"),
    [
        *[(text, "1140 eis") for text in ("xor r0,r1", "sob r0,.", "sxt r0", "rtt", "mark 1")],
        *[(f"{op} r0,r2", "eis") for op in ("mul", "div", "ash", "ashc")],
        *[(text, "") for text in ("spl 7", "mfpt", "mfps r0", "mtpi r0", "tstset (r0)")],
        # The same in disguise.
        ("eor = xor; eor r0,r1", "1140 eis"),
        ("rts pc; back = rtt; back", "1140 eis"),
        ("rts pc; 1+xor", "1140 eis"),
        (".data; xor r0,r1", "1140 eis"),
        ("nop; 74001", "1140 eis"),
        ("nop; 12700; 70000; 74001", "1140 eis"),
        ("nop; .byte 1,170", "1140 eis"),
        ("beq 1f; rts pc; 1: 70001", "eis"),
        ("jbr 1f; .=.+1000; 1: 70001", "eis"),
        ("jeq .+2000; 70001", "eis"),
        ("jsr pc,1f; rts pc; 1: 70001", "eis"),
        (".globl f; f: 70001", "eis"),
        # Not instructions, or meant to trap.
        ("rts pc; table: 74001; 70001", "1120 1140 eis"),
        ("f: jsr r5,f; 74001", "1120 1140 eis"),
        (".data; 74001", "1120 1140 eis"),
        ("xor r0,r1 / probe: an 11/20 traps", "1120 1140 eis"),
    ],
)
def test_only_builds_whose_cpu_has_an_instruction_accept_it(text, builds):
    for build in ("1120", "1140", "eis"):
        if build in builds.split():
            aout = program(text, build=build)
            assert aout.text or aout.data
        else:
            assert " lacks " in refusal(text, build=build)


def test_link_orders_text_data_common_and_bss():
    aout = program(
        ".globl f, d; .comm c, 3; f: jsr pc,g; .data; d: b; .bss; .=.+2",
        ".globl g, b, k; k = 7; g: mov d,*$c; .data; _end; .bss; b: .=.+4",
    )
    assert (octal(aout.text), octal(aout.data), aout.bss) == ("4767 0 16737 2 16", "24 30", 10)
    assert aout.symbols == {
        "f": (TEXT, 0),
        "g": (TEXT, 4),
        "d": (DATA, 0o12),
        "c": (BSS, 0o16),
        "b": (BSS, 0o24),
        "k": (ABSOLUTE, 7),
        "_end": (BSS, 0o30),
    }


def test_link_refusals():
    assert refusal(".globl f\nf: nop", "\n\n.globl f; f: nop") == (
        "b.s:3: f is already defined at a.s:2"
    )
    assert refusal("f: nop", "jmp f\njmp g") == "b.s:1: f is undefined\nb.s:2: g is undefined"
    assert "both code and .comm" in refusal(".comm f, 2", ".globl f; f: nop")
    assert "more than a PDP-11 can address" in refusal(*[".bss; .=.+70000"] * 3)


def test_aout_layout():
    aout = Aout(b"\xa0\0", b"hi", 4, {"go": Symbol(TEXT, 2)})
    raw = struct.pack("<8H", 0o407, 2, 2, 4, 8, 0, 0, 1) + b"\xa0\0hi"
    raw += struct.pack("<6H", 0, 4, 0o42, 2, 0, 7) + b"go\0"
    assert aout.to_bytes() == raw
    assert Aout.from_bytes(raw) == aout
    for bad in (*(raw[:size] for size in range(len(raw))), b"#!/bin/sh\n" * 4):
        with pytest.raises(Error, match=r"a\.out"):
            Aout.from_bytes(bad)
