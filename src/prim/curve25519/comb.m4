include(prim/util/for.m4)dnl
include(prim/curve25519/frame.m4)dnl
/ Multiples of Ed25519's base point B, by signed combs (Hamburg, "Fast and compact
/ elliptic-curve cryptography", 2012).  The file that includes this one sets
/ SPACING and MOST, the entries in its largest comb, and holds the constants.
/ N is SPACING times the teeth of all the combs.
/
/ B has an odd order L.  The scalar s is even, so s + L and s - L are odd, and one
/ of them is a sum of the first N powers of two, each with a sign.  The signs are the
/ bits of n = s/2 + bias, with 1 for plus, where bias = (2^N - 1 +- L)/2.
/
/ Each comb in turn takes as many of those bits as it has teeth, SPACING apart.  With
/ S = 2^SPACING, and m teeth in the combs before it, entry i of a comb of t teeth is
/ S^m (S^(t-1) +- ... +- S +- 1) B, where the bits of i are the signs.
/ It is three numbers of 16 words: (y + x)/2, (y - x)/2 and d x y.  A comb's table has the
/ lowest word of those three for each entry in turn, then the next word, and so on.  From
/ each word is taken the same one of the next entry, if there is one, modulo 2^16.

.globl	comb_multiply, comb_recode, comb_round, comb_first

SCAN_SIZE = 16.+[4*PDP1120]	/ bytes of code, for each entry
YOUNG = SPARE			/ 2 while the point has no value, 1 while F and G are 1, or 0

dnl COMB(teeth, entries) comes before each comb's table, and a 0 after the last.
define(`COMB', `$1; scan+[[MOST.-$2.]*SCAN_SIZE]')dnl

/ comb_multiply: multiply B by SCALAR, which is even and below 2^255.
/ in:    r5 -> the frame
/ out:   the point at E, F, G and H
/ keeps: r5
comb_multiply:
	jsr	pc,comb_recode
	mov	$2,YOUNG(r5)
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
	mov	$comb_first,r0
	asr	YOUNG(r5)
	bne	3f
	mov	$second,r0
	bcs	2f
	mov	$edwards_extend,r0
2:	jsr	pc,curve_run
	mov	$edwards_add,r0
3:	jsr	pc,curve_run
	mov	(sp),r0
	tst	(r0)
	bne	1b
4:	cmp	(sp)+,(sp)+
	rts	pc

/ fetch: take a comb's bits, and find their entry.  All its differences are added up, and
/ the sum is masked to 0 after each one that comes before that entry's.
/ in:    2(sp) -> the comb, 4(sp) = the number of its first bit, r5 -> the frame
/ out:   those two words for the next comb; MASK; the entry's words at PLUS, MINUS and DXY
/ keeps: r5
define(`SCAN', `
	add	(r1)+,r3; add (r1)+,r4; add (r1)+,r5
	ifelse($1, MOST, , `
.if HASXOR
	inc	r2; sxt r0
.endif
.if PDP1120
	clr	r0; cmp r0,r2; sbc r0; add r0,r2
.endif
	bic	r0,r3; bic r0,r4; bic r0,r5')')dnl
fetch:
	clr	r4
	mov	2(sp),r1
	mov	(r1),r2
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
	mov	r4,r3; asl r3; inc r3
	bic	r2,r3
	sub	r3,r4
	mov	2(sp),r1
	mov	(r1)+,r3
	clr	r2			/ r2 = the entry's number
	br	2f
1:	asl	r4; rol r2
2:	dec	r3
	bne	1b
.if HASXOR
	com	r2
.endif
	mov	(r1)+,-(sp)
	mov	r2,-(sp)
	mov	r5,-(sp); add $32.,(sp)
	mov	r5,-(sp)		/ the frame, and a word further each time
word:	mov	4(sp),r2
	clr	r3; clr r4; clr r5
	jmp	*6(sp)
scan:	FOR(`SCAN', 1, MOST, 1)
	mov	(sp),r0
	mov	r3,PLUS(r0); mov r4,MINUS(r0); mov r5,DXY(r0)
	tst	(r0)+
	mov	r0,(sp)
	cmp	r0,2(sp)
	jne	word
	mov	r0,r5; sub $32.,r5
	add	$8.,sp
	mov	r1,2(sp)
	rts	pc

.data
expand:	OP(fe_expand, PLUS)
	OP(fe_expand, MINUS)
	OP(fe_expand, DXY)
	END

/ The first entry needs no addition.
comb_first:
	OP(fe_swap, PLUS, MINUS, MASK)
	OP(fe_sub, E, PLUS, MINUS)
	OP(fe_add, H, PLUS, MINUS)
	OP(fe_one, F)
	OP(fe_one, G)
	END

/ For the second, this stands for edwards_extend.
second:	OP(fe_mul, T, E, H)
	OP(fe_add, Y, H, E)
	OP(fe_sub, X, H, E)
	END
