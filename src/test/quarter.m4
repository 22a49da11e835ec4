changecom(`/')dnl
/ t-quarter: the fast core's quarter round, on its own, for a debugger.
/ For each record "state[64] a b c d", the last four being 16-bit offsets in
/ bytes, mix those four words of the state and write the state.

include(`prim/chacha/quarter.m4')dnl

.globl	main, state, quarter_before, quarter_after

/ MOVE(n, from, to): copy 32 bits, with r0 at the n'th word chosen.
define(`MOVE', `	mov	offsets+[2*$1],r0; add $`'state,r0
	mov	$2,$3; mov 2+$2,2+$3')dnl

inA = SLOT_A; inB = SLOT_B; inC = SLOT_C; inD = SLOT_D
inCH = SLOT_CH; park = SLOT_PARK
toA = SLOT; toB = SLOT+4; toC = SLOT+8.; toCH = toC+2; toD = SLOT+12.

/ main: answer records until the input ends.
/ in:    nothing
/ out:   does not return
/ keeps: nothing
main:
	mov	$state,r0
	mov	$BLOCK_SIZE+8.,r1
	jsr	pc,record_take
quarter_before:
	sub	$SLOT+16.,sp
MOVE(0, 0(r0), inA(sp))
MOVE(1, 0(r0), inB(sp))
MOVE(2, 0(r0), inC(sp))
	mov	2(r0),inCH(sp)		/ which may be elsewhere
MOVE(3, 0(r0), inD(sp))
STREAM()QUARTER(`GET_B', `PUT_B')
MOVE(0, toA-SLOT(sp), 0(r0))
MOVE(1, toB-SLOT(sp), 0(r0))
MOVE(2, toC-SLOT(sp), 0(r0))
MOVE(3, toD-SLOT(sp), 0(r0))
	add	$16.,sp
quarter_after:
	mov	$state,r0
	mov	$BLOCK_SIZE,r1
	jsr	pc,record_give
	jmp	main

.bss
state:	.=.+BLOCK_SIZE
offsets: .=.+8.
