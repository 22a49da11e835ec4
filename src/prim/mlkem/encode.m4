include(prim/mlkem/modq.m4)dnl
/ Polynomials as bytes, with d bits to a coefficient (FIPS 203, 4.2.1).  With 12 bits they
/ are exact, and with fewer they are compressed.  Only d decides a branch or a shift.

.globl	mlkem_encode, mlkem_decode

/ mlkem_encode: write a polynomial.  Compressing spoils it.
/ in:    r0 -> 32 d bytes, which may be its own; r1 -> polynomial, r2 = d
/ out:   r0 points past them
/ keeps: r2-r5
mlkem_encode:
	jsr	r5,save_regs
	mov	r0,r5
	mov	r1,r4
	cmp	r2,$12.
	beq	1f
	jsr	pc,compress
1:	mov	r4,-(sp)
	add	$POLY,(sp)
	mov	r2,-(sp)
	clr	r2			/ r2 = a count of the bits that wait in r3
	clr	r3
1:	clr	r0
	mov	(r4)+,r1
	ashc	r2,r0
	bis	r3,r1
	add	(sp),r2
	br	3f
2:	movb	r1,(r5)+
	ashc	$-8.,r0
3:	sub	$8.,r2
	bge	2b
	add	$8.,r2
	mov	r1,r3
	cmp	r4,2(sp)
	bne	1b
	cmp	(sp)+,(sp)+
	mov	r5,r0
	rts	pc

/ compress: x = 2^d x / q, rounded, modulo 2^d.
/ in:    r2 = d, r4 -> polynomial
/ out:   the numbers, in its place
/ keeps: r2-r5
compress:
	jsr	r5,save_regs
	mov	$-1,r0
	ash	r2,r0
	mov	r0,-(sp)
	mov	$256.,r5
1:	clr	r0
	mov	(r4),r1
	ashc	r2,r0
	add	$1664.,r1		/ half of q
	adc	r0
	DIVIDE(r3)
	sxt	r1
	add	r1,r0
	bic	(sp),r0
	mov	r0,(r4)+
	sob	r5,1b
	tst	(sp)+
	rts	pc

/ mlkem_decode: read a polynomial.
/ in:    r0 -> its place, r1 -> 32 d bytes, r2 = d
/ out:   the polynomial; for d = 12, carry set if a coefficient had to be reduced
/ keeps: r2-r5
mlkem_decode:
	jsr	r5,save_regs
	mov	r0,r4
	mov	r1,r5
	add	$POLY,r0
	mov	r0,-(sp)
	mov	$-1,r0
	ash	r2,r0
	mov	r0,-(sp)
	mov	r2,-(sp)
	clr	r2			/ r2 = a count of the bits that wait in r1
	clr	r1
1:	clr	r3
	bisb	(r5)+,r3
	mov	r3,r0
	ash	r2,r0
	bis	r0,r1
	add	$8.,r2
2:	cmp	r2,(sp)
	blo	1b
	bic	2(sp),r1
	mov	r1,(r4)+
	sub	(sp),r2
	mov	r3,r1			/ those that are left are the last byte's highest
	ash	r2,r1
	clrb	r1
	swab	r1
	cmp	r4,4(sp)
	bne	2b
	mov	(sp),r2
	add	$6,sp
	mov	$256.,r5
	cmp	r2,$12.
	beq	reduce

/ decompress: y = q y / 2^d, rounded.
/ in:    r2 = d, r4 -> past the numbers, r5 = their count
/ out:   the polynomial, in their place
/ keeps: r3
decompress:
	neg	r2
	add	$15.,r2
1:	mov	-(r4),r0
	ash	r2,r0
	mul	$Q+Q,r0
	asl	r1
	adc	r0
	mov	r0,(r4)
	sob	r5,1b
	rts	pc

/ reduce: bring numbers of 12 bits below q.
/ in:    r4 -> past them, r5 = their count
/ out:   the polynomial, in their place; carry set if that changed any
/ keeps: r2
reduce:
	mov	$Q,r3
1:	mov	-(r4),r0
	sub	$Q,r0; LIFT(r0)
	mov	r0,(r4)
	com	r1
	bic	r1,r3			/ r3 = q, until one has not needed q back
	sob	r5,1b
	cmp	r3,$Q
	rts	pc
