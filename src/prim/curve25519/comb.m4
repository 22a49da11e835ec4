include(prim/util/for.m4)dnl
include(prim/curve25519/frame.m4)dnl
/ Multiples of Ed25519's base point B, by signed combs (Hamburg, "Fast and compact
/ elliptic-curve cryptography", 2012).  The file that includes this one sets
/ COMBS, TEETH and SPACING, whose product is N, and holds the constants.
/
/ B has an odd order L.  The scalar s is even, so s + L and s - L are odd, and one
/ of them is a sum of the first N powers of two, each with a sign.  The signs are the
/ bits of n = s/2 + bias, with 1 for plus, where bias = (2^N - 1 +- L)/2.
/
/ A comb takes TEETH of those bits, SPACING apart.  With S = 2^SPACING, entry i of comb c
/ is S^(c TEETH) (S^(TEETH-1) +- ... +- S +- 1) B, where the bits of i are the signs.
/ It is held as (y + x)/2, (y - x)/2 and d x y.  Each number is 16 words, low first.

.globl	comb_multiply, comb_recode, comb_round

ENTRIES = 1\<[TEETH-1]
NEXT = 1\<[17.-TEETH]		/ from one entry's number to the next, at the top of a word
FIRST = SPARE			/ not 0 while the point has no value

/ comb_multiply: multiply B by SCALAR, which is even and below 2^255.
/ in:    r5 -> a new frame
/ out:   the point at E, F, G and H
/ keeps: r5
comb_multiply:
	jsr	pc,comb_recode
	inc	FIRST(r5)
	mov	$SPACING-1,ROUND(r5)
	br	2f
1:	RUN(edwards_double)
2:	jsr	pc,comb_round
	dec	ROUND(r5)
	bpl	1b
	rts	pc

/ comb_recode: turn the s at SCALAR into n.
/ in:    r5 -> the frame
/ out:   nothing
/ keeps: r5
comb_recode:
	AT(r0, SCALAR+32.)		/ which clears the carry
	mov	$16.,r1
1:	ror	-(r0)
	dec	r1
	bne	1b
	mov	$bias,r2
1:	clr	r3
	add	(r2)+,r1; adc r3
	add	r1,(r0)+; adc r3
	mov	r3,r1
	cmp	r2,$bias+32.
	bne	1b
	rts	pc

/ comb_round: add the multiples of B that are to be doubled ROUND times, if there are any.
/ in:    r5 -> the frame
/ out:   nothing
/ keeps: r5
comb_round:
	mov	ROUND(r5),-(sp)
	mov	$table,-(sp)
	cmp	2(sp),$SPACING
	bhis	4f
1:	jsr	pc,fetch
	RUN(expand)
	mov	$first,r0
	asr	FIRST(r5)
	bcs	2f
	RUN(edwards_extend)
	mov	$edwards_add,r0
2:	jsr	pc,curve_run
	cmp	(sp),$table+[COMBS*ENTRIES*96.]
	bne	1b
4:	cmp	(sp)+,(sp)+
	rts	pc

/ fetch: take a comb's bits, and find their entry.  All its entries are read, and all
/ but one masked out.
/ in:    2(sp) -> the comb's entries, 4(sp) = the number of its first bit, r5 -> the frame
/ out:   those two words for the next comb; MASK; the entry's words at PLUS, MINUS and DXY
/ keeps: r5
define(`SCAN', `
	mov	(r1)+,r3; bic r2,r3; bis r3,(r0)+')dnl
fetch:
	clr	r4
	mov	$TEETH,r2
1:	mov	4(sp),r0
	add	$SPACING,4(sp)
	mov	r0,r1
	bic	$!7,r1
	asr	r0; asr r0; asr r0
	add	r5,r0
	movb	SCALAR(r0),r3
2:	asr	r3
	dec	r1
	bpl	2b
	ror	r4
	dec	r2
	bne	1b

	asl	r4			/ the table has the highest tooth as plus;
	sbc	r2			/   if it is minus, turn every sign
	mov	r2,MASK(r5)
	mov	r4,r3; asl r3; add $NEXT,r3
	bic	r2,r3
	sub	r3,r4

	AT(r0, PLUS)
	mov	$FE_SIZE\/2,r2
1:	clr	(r0)+; clr (r0)+; clr (r0)+
	dec	r2
	bne	1b
	mov	2(sp),r1
	add	$ENTRIES*96.,2(sp)
	mov	r5,-(sp)
1:	clr	r2
	cmp	r2,r4; sbc r2		/ all ones unless this is the entry
	sub	$NEXT,r4
	sub	$3*FE_SIZE,r0
	mov	$3,r5
2:	FOR(`SCAN', 1, 16, 1)
.if FE_SIZE-32.
	add	$FE_SIZE-32.,r0
.endif
	dec	r5
	bne	2b
	cmp	r1,4(sp)
	bne	1b
	mov	(sp)+,r5
	rts	pc

.data
expand:	OP(fe_expand, PLUS)
	OP(fe_expand, MINUS)
	OP(fe_expand, DXY)
	END

/ The first entry needs no addition.
first:	OP(fe_swap, PLUS, MINUS, MASK)
	OP(fe_sub, E, PLUS, MINUS)
	OP(fe_add, H, PLUS, MINUS)
	OP(fe_one, F)
	OP(fe_one, G)
	END
