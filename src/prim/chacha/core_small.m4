changecom(`/')dnl
/ The small ChaCha core: about 200 bytes of code.
/
/ The scripts in adb/ stop at chacha_step and chacha_stepped, before and after
/ each step.  At both, r0 -> the state, r5 -> the next step's entry in
/ chacha_places, and on the stack lie the addresses of d, c, b and a, or after
/ an odd number of steps b, a, d and c; then the count.

.globl	CHACHA_STACK, chacha_step, chacha_stepped, chacha_places

CHACHA_STACK = 64.+40.+60.	/ the state, some addresses, and an interrupt

include(`prim/chacha/blocks.m4')dnl

/ chacha_permute: the rounds.
/ A quarter round is one step four times over: x += y, z = (z ^ x) <<< n,
/ on a, b, d and on c, d, b in turn.
/ in:    r0 -> state, r1 = rounds
/ out:   the state, mixed in place
/ keeps: r0
chacha_permute:
	asl	r1			/ count down by 4 for each quarter round:
	asl	r1			/   bits 2-3 are its column, and bit 4
	asl	r1			/   is clear in a diagonal round
	asl	r1
1:	sub	$4,r1
	mov	r1,-(sp)
	mov	r1,r5
	mov	r0,r2			/ push the addresses of a, b, c and d
	mov	$4,r3
2:	bic	$!12.,r5
	mov	r2,-(sp)
	add	r5,(sp)
	add	$16.,r2
	bit	$16.,r1
	bne	3f
	add	$4,r5
3:	dec	r3
	bne	2b

	mov	$chacha_places,r5
chacha_step:
	mov	(sp)+,r1		/ z
	mov	(sp)+,r2
	mov	(sp)+,r3		/ y
	mov	(sp),r4			/ x
	mov	r2,(sp)			/ the next step has the other two
	mov	r1,-(sp)
	mov	r4,-(sp)
	mov	r3,-(sp)
	add	(r3)+,(r4)+		/ x += y
	adc	(r4)
	add	(r3),(r4)
	mov	(r4),r3			/ z ^= x
	mov	-(r4),r2
.if HASXOR
	xor	r2,(r1)+
	xor	r3,(r1)
.endif
.if PDP1120
	bic	(r1),r2
	bic	(r4)+,(r1)
	bis	r2,(r1)+
	bic	(r1),r3
	bic	(r4),(r1)
	bis	r3,(r1)
.endif
	mov	(r1),r3
	mov	-(r1),r2
	movb	(r5)+,r4
5:	asl	r2			/ z = r2:r3 <<< n
	rol	r3
	adc	r2
	dec	r4
	bne	5b
	mov	r2,(r1)+
	mov	r3,(r1)
chacha_stepped:
	tstb	(r5)
	bne	chacha_step

	add	$8.,sp
	mov	(sp)+,r1
	bne	1b
	rts	pc

.data
chacha_places:
	.byte	16., 12., 8., 7, 0
.even
