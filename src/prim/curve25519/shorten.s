/ Half-length scalars for checking a signature (Antipa, Brown, Gallant, Lambert, Struik
/ and Vanstone, "Accelerated verification of ECDSA signatures", 2005).  They are public,
/ so this branches.
/
/ A pair (t, r) with r = t k modulo 8 L is held as one number, r 2^256 + t, where t has a
/ sign.  A difference of two pairs is another.  So Euclid's algorithm, from (0, 8 L) and
/ (1, k), gives pairs whose r shrinks as t grows, and stops when r has 128 bits.
/ Of two in a row, one has an odd t.

.globl	scalar_shorten

SIZE = 64.

/ scalar_shorten: find an odd t, with 0 < t <= 2^128, and r = t k modulo 8 L.
/ r has a sign, and is almost always about as short as t.  At worst it is as long as k.
/ in:    r0 -> 32 words, of which the first 16 are k, below L
/ out:   t in those, and r in the rest
/ keeps: r2-r5
scalar_shorten:
	jsr	r5,save_regs
	mov	r0,-(sp)
	mov	r0,r5			/ r5 -> the lesser pair
	mov	r0,r1
	mov	$32.,r2
	add	r2,r0
	jsr	pc,mem_copy
	mov	r5,r0
	mov	r2,r1
	jsr	pc,mem_wipe
	inc	(r5)
	sub	$SIZE,sp
	mov	sp,r4			/ r4 -> the greater
	mov	r4,r0
	mov	r2,r1
	jsr	pc,mem_wipe
	mov	$scalar_order,r1
	jsr	pc,mem_copy
	mov	$3,r3
1:	mov	r4,r0
	jsr	pc,double
	dec	r3
	bne	1b
	br	5f

1:	inc	r3			/ r3 = how far the lesser has been shifted
	mov	r5,r0
	jsr	pc,double
2:	tst	SIZE-2(r5)
	bmi	3f
	jsr	pc,compare
	bhi	1b
3:	jsr	pc,compare
	blo	4f
	jsr	pc,subtract
4:	jsr	pc,halve
	bpl	3b
	clr	r3
	mov	r4,r0; mov r5,r4; mov r0,r5
5:	mov	r5,r0
	add	$SIZE,r0
	mov	$8.,r1
6:	tst	-(r0)
	bne	2b
	dec	r1
	bne	6b

	bit	$1,(r5)
	bne	1f
	mov	r4,r0; mov r5,r4; mov r0,r5
1:	tst	30.(r5)
	bpl	1f
	mov	r4,r0			/ turn both signs
	mov	$SIZE,r1
	jsr	pc,mem_wipe
	jsr	pc,subtract
	mov	r4,r5
1:	mov	SIZE(sp),r0
	mov	r5,r1
	mov	$SIZE,r2
	jsr	pc,mem_copy
	add	$SIZE+2,sp
	rts	pc

/ double: double a pair.
/ in:    r0 -> it
/ out:   nothing
/ keeps: r2-r5
double:
	mov	$SIZE\/8.,r1
	clc
1:	rol	(r0)+; rol (r0)+; rol (r0)+; rol (r0)+
	dec	r1
	bne	1b
	rts	pc

/ halve: undo one doubling of the pair at r5, if r3 counts any.
/ in:    r3, r5
/ out:   r3 is 1 less, and N is its sign
/ keeps: r2, r4, r5
halve:
	tst	r3
	beq	2f
	mov	$SIZE\/8.,r1
	mov	r5,r0
	add	$SIZE,r0		/ which clears the carry
1:	ror	-(r0); ror -(r0); ror -(r0); ror -(r0)
	dec	r1
	bne	1b
2:	dec	r3
	rts	pc

/ compare: compare the pair at r4 with the one at r5.
/ in:    r4, r5
/ out:   the flags, as from cmp
/ keeps: r2-r5
compare:
	mov	r4,r0; add $SIZE,r0
	mov	r5,r1; add $SIZE,r1
1:	cmp	-(r0),-(r1)
	bne	2f
	cmp	r0,r4
	bne	1b
2:	rts	pc

/ subtract: take the pair at r5 from the one at r4.
/ in:    r4, r5
/ out:   the difference, at r4
/ keeps: r3-r5
subtract:
	mov	r4,r0
	mov	$SIZE\/2,r2
	clc
1:	mov	(r5)+,r1
	adc	r1
	bcs	2f			/ 2^16: the word stays, and the borrow goes on
	sub	r1,(r0)
2:	inc	r0; inc r0
	dec	r2
	bne	1b
	sub	$SIZE,r5
	rts	pc
