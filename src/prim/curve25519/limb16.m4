/ Field elements for machines without MUL: all but the products.
/
/ An element is 16 limbs of 16 bits, low first.
/
/ Bounds: 0 <= limb < 2^16, before and after every routine.  The value is
/ any number below 2^256, and what overflows comes back in as 2^256 = 38.

NONE = 0			/ moved, where clr would lose the carry
WRAP = 38.			/ 2^256 mod p

.if EIS
fe_reduce = 0; wrap_add = 0; wrap_sub = 0
.endif

.if NOEIS

include(prim/curve25519/times.m4)dnl
dnl SUM(add, adc) defines fe_add and its second half, wrap_add; SUM(sub, sbc)
dnl their mirror images.
define(`SUM', `
define(`COMBINE', `
	mov	(r1)+,r4
	$2	r4
	adc	r3
	$1	(r2)+,r4
	adc	r3		/ at most one of the two carries
	mov	r4,(r0)+
	asr	r3')
define(`RIPPLE', `
	$2	(r0)+')
fe_$1:
	clr	r3
	FOR(`COMBINE', 0, 15, 1)
	sbc	r3
	mov	r3,r4
	bic	$!WRAP,r4
wrap_$1:
	sub	$FE_SIZE,r0
	$1	r4,(r0)+
	FOR(`RIPPLE', 1, 15, 1)
	mov	$NONE,r4
	sbc	r4		/ if it wraps again, limb 0 is within 38c
	bic	$!WRAP,r4	/ of the end that it came in by,
	$1	r4,-FE_SIZE(r0)	/ and this cannot ripple
	rts	pc')dnl

/ fe_add, fe_sub: in, out and keeps: see field.m4.  Their second halves are
/ wrap_add, wrap_sub: finish an element, as d + 2^256 c or d - 2^256 c.
/ in:    r0 -> just past d, r4 = 38c < 2^16 - 38
/ out:   d
/ keeps: r1-r3, r5
SUM(add, adc)
SUM(sub, sbc)

/ fe_reduce: d = a number of 32 limbs, modulo p.  Unrolled, as every product
/ ends here and no register is left to count with.  No carry exceeds 38.
/ in:    r0 -> d, r1 -> the upper 16 limbs, which follow the lower
/ out:   d
/ keeps: nothing
define(`REDUCED', `SCALED(19, -FE_SIZE-2(r1))
	mov	r4,(r0)+
	mov	r3,r5')dnl
.globl	fe_reduce
fe_reduce:
	clr	r5
.if HASXOR
	FOR(`REDUCED', 0, 15, 1)
.endif
.if PDP1120				/ whose age11 has no room for that
	mov	$4,-(sp)
1:	FOR(`REDUCED', 0, 3, 1)
	dec	(sp)
	bne	1b
	tst	(sp)+
.endif
	mov	r3,r2
	mov	r3,r4
	TIMES(38, `DOUBLE16', `ADD16')
	jmp	wrap_add
.endif
