/ Field elements for machines with MUL: all but the products.
/
/ An element is 17 limbs of 15 bits, low first.  MUL is signed, and its
/ time on the 11/40 may depend on the signs, so no operand is negative.
/
/ Bounds: 0 <= limb < 2^15, before and after every routine.  The value is
/ thus below 2^255, but may be p or more.  Inside a routine, a "raw" limb
/ is one whose bit 15 has been carried onward and not yet cleared.

ZERO = 0			/ moved, where clr would lose the carry
BIT15 = 100000
FOLD = 19.			/ 2^255 mod p

.if NOEIS
spread = 0; gather = 0; more_add = 0; more_sub = 0; fe_wrap_add = 0; fe_wrap_sub = 0
.endif

.if EIS
.globl	fe_wrap_add, fe_wrap_sub

dnl SUM(add, adc, bis) defines fe_add and its second half, fe_wrap_add;
dnl SUM(sub, sbc, bic) their mirror images.  Bit 15 of a limb is first
dnl set (or cleared), so that a carry (or borrow) out of bit 14 reaches C.
define(`SUM', `define(`BEGUN', 0)
define(`COMBINE', `
	mov	(r1)+,r4
	ifelse(BEGUN, 0, `define(`BEGUN', 1)', `$2	r4')
	$1	(r2)+,r4	/ within 16 bits
	mov	r4,(r5)+
	asl	r4')
define(`RIPPLE', `
	mov	(r1)+,r4
	$3	r2,r4
	$2	r4
	bic	r2,r4
	mov	r4,(r0)+')
fe_$1:
	clr	r3
more_$1:
	mov	r0,r5
	FOR(`COMBINE', 0, 16, 1)
	mov	$ZERO,r4
	sbc	r4
	bic	$!FOLD,r4
	add	r4,r3
	mov	r0,r1
fe_wrap_$1:
	mov	$BIT15,r2
	mov	(r1)+,r4
	$3	r2,r4
	$1	r3,r4
	bic	r2,r4
	mov	r4,(r0)+
	mov	$ZERO,r3
	FOR(`RIPPLE', 1, 16, 1)
	sbc	r3		/ if it wraps again, limb 0 is within 19c
	bic	$!FOLD,r3	/ of the end that it came in by,
	$1	r3,-FE_SIZE(r0)	/ and this cannot ripple
	rts	pc')dnl

/ fe_add, fe_sub: in, out and keeps: see field.m4.  more_add and more_sub are the same,
/ for b + 2^255 c with r3 = 19c.  Their second halves are
/ fe_wrap_add, fe_wrap_sub: finish an element, as d = x + 2^255 c or x - 2^255 c.
/ in:    r0 -> d, r1 -> x in raw limbs, r3 = 19c, where 19(c + 1) < 2^15
/ out:   d
/ keeps: r5
SUM(add, adc, bis)
SUM(sub, sbc, bic)

/ spread: turn 16 words into limbs, in place, from the top down.
/ in:    r0 -> just past the words, whose value is below 2^255
/ out:   the element, in place
/ keeps: r4, r5
spread:
	clr	(r0)
	mov	$16.,r1			/ limb i starts i bits below word i
1:	mov	(r0),r2
	mov	-(r0),r3
	ashc	r1,r2
	bic	$BIT15,r2
	mov	r2,2(r0)
	sob	r1,1b
	bic	$BIT15,(r0)
	rts	pc

/ gather: undo spread.
/ in:    r4 -> element
/ out:   16 words, in place
/ keeps: r4, r5
gather:
	mov	r4,r0
	add	$32.,r0
	mov	$2,r2
1:	mov	r4,r1
	add	$FE_SIZE,r1
	mov	r2,r3
	asl	-(r0)
2:	ror	-(r1)
	sob	r3,2b
	inc	r2
	cmp	r0,r4
	bne	1b
	rts	pc
.endif
