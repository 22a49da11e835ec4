changecom(`/')dnl
/ The end of a ladder's step, with MUL.  limb15.m4 has the form of an element.

.globl	fe_squares

BIT15 = 100000
FOLD = 19.			/ 2^255 mod p

/ fe_squares: d, e = d^2 + 121665 a, 121666 a - e^2, where e is the element after d.
/ in, out and keeps: see field.m4; a is neither of them
fe_squares:
	mov	r1,-(sp)
	mov	r0,-(sp)
	mov	r1,r2
	mov	r0,r1
	mov	$plus,r3
	jsr	pc,fe_sqr_then
	mov	(sp)+,r0; add $FE_SIZE,r0
	mov	r0,r1
	mov	(sp)+,r2
	mov	$minus,r3
	jmp	fe_sqr_then

/ plus, minus: finish those squares.  The constant is 2 (2^15 + k), or 1 more.  As in fe_sqr,
/ a column's doubling takes in half of the last one's carry, and its bit 15 comes round.
/ Most of what will overflow is known from the top limb of a, and comes in first, times
/ 19.  That falls short by 9 at most, or for "minus", which takes 12 more, it is over.
/ in, out and keeps: as for fe_wrap_add; see fe_sqr_then
define(`SCALED', `
	mov	r0,-(sp)
	mov	r3,-(sp)
	mov	r1,r5
	mov	FE_SIZE+FE_SIZE+4(r5),r4	/ -> a
	mov	32.(r4),r2
	mov	r2,r0; mul $$1,r0
	$2
	asl	r0
	mov	r0,-(sp); add r2,(sp)	/ half of that overflow
	mul	$FOLD,r0; mul $FOLD,r2
	add	r1,r3; adc r2; add r0,r2
	mov	r5,-(sp); add $FE_SIZE,(sp)
	mov	(r4),r0; mul $$1,r0
	add	r2,r0
	clr	r2
	br	2f
1:	mov	(r4),r0; mul $$1,r0
2:	add	r3,r1; adc r0
	asl	r2; rol r1; rol r0
	mov	(r5),r2; $3
	add	r1,r2; adc r0
	mov	r2,(r5)+
	mov	(r4)+,r3; add r0,r3
	cmp	r5,(sp)
	bne	1b
	mov	(sp)+,r1; sub $FE_SIZE,r1
	sub	(sp)+,r3
	asl	r2; rol r3		/ the rest of it
	$4
	mul	$FOLD,r3
	add	(sp)+,r3
	mov	(sp)+,r0')dnl
plus:	SCALED(28064., , `bic $BIT15,r2; add (r4),r2')
	jmp	fe_wrap_add
minus:	SCALED(28065., `add	$[3],r0', `com r2; bic $BIT15,r2', neg	r3)
	add	$FOLD-1,r3		/ the complement of a number is 18 less that number
	jmp	fe_wrap_sub
