include(prim/mlkem/modq.m4)dnl
/ Polynomials from seeds (FIPS 203, 4.2.2).

.globl	mlkem_sample_noise, mlkem_sample_matrix

/ NOISE makes a coefficient from the low four bits of r3, and drops them.
define(`NOISE', `clr	r0
	asr	r3; adc r0; asr r3; adc r0
	asr	r3; sbc r0; asr r3; sbc r0; LIFT(r0)
	mov	r0,(r4)+')dnl

/ mlkem_sample_noise: a secret polynomial, with coefficients from -2 to 2.
/ in:    r0 -> its place, r1 -> seed, r2 = its serial number
/ out:   the polynomial
/ keeps: r2-r5
mlkem_sample_noise:
	jsr	r5,save_regs
	mov	r0,r4
	add	$POLY-128.,r0		/ the bits wait where the last coefficients will be
	mov	r0,r5
	mov	r2,(r0)
	mov	r0,r2
	mov	$1,r3
	jsr	pc,mlkem_prf
	mov	$128.,r2
1:	movb	(r5)+,r3
	NOISE
	NOISE
	sob	r2,1b
	rts	pc

BLOCK = SHA3_CTX		/ above sp, after a context: bytes from it,
FRAME = BLOCK+168.		/   up to here

/ mlkem_sample_matrix: an entry of the matrix.  That is public, and this branches on it.
/ in:    r0 -> its place, r1 -> seed, r2 = its column + 256 times its row
/ out:   the entry, as a transform
/ keeps: r2-r5
mlkem_sample_matrix:
	jsr	r5,save_regs
	sub	$FRAME,sp
	mov	r2,BLOCK(sp)
	mov	r0,r4
	mov	r1,r3
	mov	sp,r0
	mov	$SHAKE128,r1
	jsr	pc,sha3_init
	mov	sp,r0
	mov	r3,r1
	mov	$32.,r2
	jsr	pc,sha3_update
	mov	sp,r3
	add	$BLOCK,r3
	mov	sp,r0
	mov	r3,r1
	mov	$2,r2
	jsr	pc,sha3_update

	mov	$256.,r5
1:	mov	sp,r3
	add	$BLOCK,r3
	mov	sp,r0
	mov	r3,r1
	mov	$168.,r2
	jsr	pc,sha3_squeeze
	mov	$56.,r2
2:	clr	r0			/ three bytes are two numbers
	bisb	(r3)+,r0
	swab	r0
	clr	r1
	bisb	(r3),r0
	swab	r0
	bic	$!7777,r0
	cmp	r0,$Q
	bhis	3f
	mov	r0,(r4)+
	dec	r5
	beq	4f
3:	bisb	(r3)+,r1
	swab	r1
	bisb	(r3)+,r1
	swab	r1
	ash	$-4,r1
	bic	$!7777,r1
	cmp	r1,$Q
	bhis	3f
	mov	r1,(r4)+
	dec	r5
	beq	4f
3:	sob	r2,2b
	br	1b
4:	add	$FRAME,sp
	rts	pc
