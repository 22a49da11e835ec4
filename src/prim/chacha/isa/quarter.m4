include(`prim/util/for.m4')changecom(`/')dnl
/ The ChaCha core for a processor that has a quarter round as one instruction.
/
/ The rounds are written out, at 8 bytes each, and fewer than 20 begin further on.

include(`prim/chacha/isa/mnemonics.m4')dnl

.globl	CHACHA_STACK, chacha_blocks, chacha_setup, chacha_mixed, chacha_added

CHACHA_STACK = 64.+20.+60.	/ the state, some addresses, and an interrupt

define(`PUSH', `	mov	-(r0),-(sp); mov -(r0),-(sp)
')dnl
define(`TWO_ROUNDS', `
	qrc0	sp; qrc1 sp; qrc2 sp; qrc3 sp
	qrd0	sp; qrd1 sp; qrd2 sp; qrd3 sp
')dnl

/ One word of output: pop it, add its initial value, and XOR it into the data.
define(`OUTPUT', `
	mov	(sp)+,r2; mov (sp)+,r3
	add	(r0)+,r2; adc r3; add (r0)+,r3
	xor	r2,(r1)+; xor r3,(r1)+
')dnl

/ chacha_blocks: in, out and keeps: see stream.s.
chacha_blocks:
	jsr	r5,save_regs
	mov	r2,r4			/ r4 = blocks to go
	mov	CC_ROUNDS(r0),r5	/ r5 -> the first round
	asl	r5; asl r5; asl r5
	neg	r5
	add	$chacha_mixed,r5
chacha_setup:
	add	$64.,r0
FOR(`PUSH', 1, 16, 1)dnl
	jmp	(r5)
FOR(`TWO_ROUNDS', 2, 20, 2)dnl
chacha_mixed:
FOR(`OUTPUT', 1, 16, 1)dnl
chacha_added:
	sub	$64.,r0
	inc	CC_COUNTER(r0)
	dec	r4
	jne	chacha_setup
	rts	pc
