"""Programs that the host assembler and 2.11BSD's must turn into the same bytes.

Each is a list of sources, assembled separately and linked in order.
"""

import random

from chacha11.asm import source
from chacha11.asm.assembler import assemble
from chacha11.asm.extension import NAMES
from chacha11.asm.linker import link
from chacha11.host.paths import SRC

MODES = [
    *["r1", "*r1", "(r2)", "(r3)+", "*(r3)+", "-(sp)", "*-(r4)", "-6(r5)", "*2(r5)", "*(r5)"],
    *["$-1", "$here", "*$177566", "here", "*here", "there+2", "$room", "room(r2)", "177570"],
    *["outside", "$outside+4", "*outside-2", "outside(r3)", ".", "$."],
]
DOUBLE = "mov movb cmp cmpb bit bitb bic bicb bis bisb add sub"
SINGLE = """clr clrb com comb inc incb dec decb neg negb adc adcb sbc sbcb tst tstb
    ror rorb rol rolb asr asrb asl aslb swab sxt"""
CONDITIONS = "ne eq ge lt gt le pl mi hi los vc vs his ec cc lo cs es"
PLAIN = "halt wait rti bpt iot reset rtt nop clc clv clz cln ccc sec sev sez sen scc"

PLACES = """
.globl start
start:
here:	nop
.data
there:	1; 2
.bss
room:	.=.+10
.text
"""
OUTSIDE = ".globl outside; nop; .data; 0; outside: outside; .bss; .=.+3\n"


def _instructions():
    lines = [f"{op} r0,(r1)" for op in DOUBLE.split()]
    lines += [f"{op} -(r2)" for op in SINGLE.split()]
    lines += [f"b{cc} .-2; j{cc} .+4; j{cc} .+2000" for cc in CONDITIONS.split()]
    lines += PLAIN.split()
    lines += [f"{op} $3,r2; {op} here,r4" for op in ("mul", "div", "ash", "ashc")]
    lines += ["xor r1,r2; xor r5,here; sob r3,.; sob r0,.-174; sob r1,.+2; mark 77"]
    lines += ["jsr pc,here; jsr r5,*(sp)+; jmp *here(r0); rts pc; rts r5; sys 0; sys 377"]
    lines += ["br .+400; br .-376"]
    return [PLACES + "\n".join(lines) + "\n"]


def _addresses():
    pairs = "".join(f"mov {a},{b}\n" for a in MODES for b in MODES)
    return [OUTSIDE, PLACES + pairs + ".data\n" + "".join(f"tst {a}\n" for a in MODES)]


EXPRESSIONS = r"""
.globl start
start:	rts pc
.data
	1+2*3; 1+[2*3]; 10-3-2; -1; - 5+2; !7; 17!3; 1+-2; 1+!2; -2*3
	100\/7; 177777\/2; 100%7; 177777%12; 1\<17; 3\<20; 177400\>4; 100000\>17; 5\>0; 5\<0
	14&6; 14|3; 14\%3; 400*400; 65535.; 099.; 177777+2; [[1+2]*[3+4]]
	'a; 'a+1; '\n; '\\; ''; '/; ';; '<; '>; ' ; '"; "ab; "\n\t; "/;
	.byte '\s, '\e, '\0, '\r, '\a, '\p, -1, 377
1:	<plain / not a comment; nor a statement>; <\>\\\n\s\t\e\0\r\a\p'">; <>
2:	.even
	2b-1b; 3f-1b; 3f-.; later*2
3:	size = 2b-1b; size
later = 21.
n = 1
	n
n = n+1
	n
a_name_of_thirty_two_characters_ = 5
	a_name_of_thirty_two_characters_
x.y~z = 6
	x.y~z
"""

ALIASES = """
.globl start, fixed
count = r3
call = jsr
emt = 104000^sys
fixed = 177560
start:	mov	count,-(sp)
	mov	2(count),(count)+
	clr	r0+1
	call	pc,start
	emt	12
	clc|clv
	rts	pc
.data
	0+mov; 37+jmp; r5
"""

CONDITIONALS = """
.globl start
yes = 1
no = 0
start:
.if yes
1:	inc r0
.if no
1:	dec r0; <.endif>; 'x
.if yes
	neg r0
.endif
.endif
	br 1b
.endif
.if yes-1; com r0; .endif; .if yes&3; clr r1; .endif
.if .-start
	rts pc
.endif
"""

SEGMENTS = [
    """
.globl start, odd, table
.comm shared, 5
.comm big, 2
start:	mov $_end,r0; mov $_edata,r1; mov $_etext,r2; mov shared,big; rts pc
	.byte -1
.data
odd:	.byte 1, 2, -2
.bss
	.=.+1
.text
	.=.+6
	. = start+100
	rts pc
.data
table:	start; odd; 1f; shared
	.byte -3
	.even
	.byte -4
	.=.+2
.bss
1:	.=.+3
	.even
""",
    ".comm big, 100\n.comm table, 2\n.comm own, 2\nmov big,own; mov table,r0; rts pc\n",
]

ORIGIN = """
.. = 130000
.globl start
start:	mov $start,r0; mov start,r1; mov 177560,r2; jbr 1f; jmp *$start
	.=.+1000
1:	rts pc
.data
	start
"""


def jumps(seed):
    """Jumps crowded around the limit of a branch's reach, to every kind of label."""
    rng = random.Random(seed)
    blocks = 60
    names = [f"at{n}" for n in range(blocks)]
    lines = [".globl at0," + ",".join(rng.sample(names, 15)), "0:1:2:3:4:5:6:7:8:9:"]
    for n, name in enumerate(names):
        lines.append(f"{name}:" if rng.random() < 0.5 else f"{name}: {rng.randrange(10)}:")
        for _ in range(rng.randrange(4)):
            near = names[min(max(n + rng.randint(-7, 7), 0), blocks - 1)]
            target = rng.choice([near, near, f"{rng.randrange(10)}{rng.choice('bf')}"])
            lines.append(f"{rng.choice(['jbr', 'jeq', 'jcs', 'jlos'])} {target}")
        lines.append(f".=.+{2 * rng.randrange(34)}.")
        if n > 10 and rng.random() < 0.1:
            lines.append("jne outside")
    lines.append("0:1:2:3:4:5:6:7:8:9: rts pc")
    return ["\n".join(lines) + "\n", OUTSIDE]


def limit(gap):
    """Jumps both ways over `gap` bytes."""
    space = f".=.+{gap}."
    text = f"jbr 1f; {space}; 1: jeq 2f; {space}; 2: 7: {space}; jbr 7b; jne 2b; jbr 3f; 3: nop"
    return [f".globl start\nstart: {text}\n"]


def _extended(word, name):
    registers = ["r0", "r1", "r2", "r3", "r4", "r5", "sp"]
    source = "" if name.startswith("qr") else f"{registers[word >> 6 & 7]},"
    return f"{name} {source}{registers[word & 7]}\n"


MNEMONICS = (SRC / "prim/chacha/isa/mnemonics.m4").read_text()
EXTENSION = MNEMONICS + ".globl start\nstart:\n" + "".join(map(_extended, NAMES, NAMES.values()))

CORPUS = {
    "instructions": _instructions(),
    "addresses": _addresses(),
    "expressions": [EXPRESSIONS],
    "aliases": [ALIASES],
    "conditionals": [CONDITIONALS],
    "segments": SEGMENTS,
    "origin": [ORIGIN],
    "extension": [EXTENSION],
    "many-jumps": [".globl start\nstart:\n" + "1: nop; jbr 1b\n" * 1030],
}


def program(*texts, build="eis"):
    """The sources are a.s, b.s and so on."""
    files = [source.split(f"{name}.s", text) for name, text in zip("abc", texts, strict=False)]
    return link([assemble([lines], build) for lines in files])
