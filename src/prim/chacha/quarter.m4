/ The quarter round, once for machines with XOR and once for those without.
/
/ QUARTER expands to the body in quarter40.m4 or quarter20.m4.  Both take b
/ in r0 (low) and r1, leave the new b there, and use every register.  They
/ read a, c and d from the stack at the offsets inA, inC and inD, write them
/ at toA, toC and toD, and may park halves from offset "park" on.  The high
/ half of c has offsets of its own, inCH and toCH.
/
/ quarter40.m4 takes an 11/40 104.60 us.  It is the answer of a shortest-path
/ search, run to its end, over the orders of the 16-bit steps and the contents
/ of six registers.  The search could load, pop, park or copy any value, add
/ and XOR into the stack, read a half of c or d on top without popping it, and
/ make a value again from any two that XOR to it.  Each rotation was one step.
/ A second search found no rotation by 8 in fewer than our seven instructions.
/ It tried every sequence of up to six on three registers, from 25 moving,
/ logical and shifting opcodes.
/
/ Offsets count from where sp stood at the last ORIGIN.  After STREAM, TAKE
/ pops its operand, the cheapest load there is, and m4 counts the bytes gone
/ so that AT can still find the rest.  After FIXED, sp does not move.

define(`ORIGIN', `define(`GONE', 0)')dnl
define(`AT', `$1-GONE.(sp)')dnl
define(`STREAM', `define(`TAKE', `define(`GONE', eval(GONE+2))(sp)+')define(`TOP', `(sp)')')dnl
define(`FIXED', `define(`TAKE', defn(`AT'))define(`TOP', defn(`AT'))')dnl

/ A stream holds the operands in the order in which they are popped.  With XOR,
/ that is b, a, the low half of c, d, and one parked half, which takes the place
/ of c's high half.  Without, it is b, a, d, c and three parked halves.
SLOT_B = 0
SLOT_A = 4
SLOT_C = 8.+[4*PDP1120]
SLOT_CH = 14.
SLOT_D = 10.-[2*PDP1120]
SLOT_PARK = 14.+[2*PDP1120]
SLOT = 16.+[6*PDP1120]

/ ADD(lo, hi, to_lo, to_hi): a 32-bit addition.
define(`ADD', `add	$1,$3; adc $4; add $2,$4')dnl

/ XOR(from, to, scratch), for machines that lack it.
define(`XOR', `mov	$1,$3; bic $2,$3; bic $1,$2; bis $3,$2')dnl

include(`prim/util/rotate.m4')dnl

/ QUARTER(before, after): "before" and "after" are macros that fetch and
/ store b, or empty where b stays in its registers.
define(`QUARTER', `
.if HASXOR
ORIGIN`'$1`'include(`prim/chacha/quarter40.m4')$2
.endif
.if PDP1120
ORIGIN`'$1`'include(`prim/chacha/quarter20.m4')$2
.endif
')dnl
define(`GET_B', `	mov	TAKE(inB),r0; mov TAKE(inB+2),r1
')dnl
define(`PUT_B', `	mov	r0,AT(toB); mov r1,AT(toB+2)
')dnl

/ A core may have a macro that defines QUARTER anew.
ifdef(`OWN_QUARTER', `OWN_QUARTER()')dnl
