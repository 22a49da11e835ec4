/ Products without MUL, from a table.  The limbs are read as 32 bytes.
/
/ With T(x) = x(x+1)/2, the product of two bytes is
/
/	a b = T(a) + T(-b) - T(a - b).
/
/ Column k of the product sums this over a[i] and b[k-i].  The first two
/ terms make a running sum, which is ready beforehand.  The third is one
/ look-up for each pair.  A square is the same with S(x) = x^2, and takes
/ each pair once, as 2 a b = S(a) + S(b) - S(a - b).
/
/ Columns 2m and 2m+1, which make limb m, are summed together, along a
/ staircase through the pairs (i, j):
/
/	(5,0) (4,0) (4,1) (3,1) (3,2) ... (0,4) (0,5)
/	 odd  even   odd  even   odd      even   odd
/
/ Only i or j changes at a time.  So one addition, of a "step" between
/ neighbouring bytes, moves a pointer from each table entry to the next,
/ and a product of bytes costs three instructions.  The staircase is written
/ out once for each half of the product, and entered part way.
/
/ The table address is secret.  These machines have no cache, and every
/ address is even, so it does not show in the time.
/
/ Bounds: T <= 32640 and S <= 65025.  A running sum or a column is below
/ 2^21, a limb with its carry below 2^30, and that carry below 2^14.  The
/ product is below 2^512, so limb 31 leaves no carry.
/
/ Registers on the staircase: r0 -> table entry; r2:r1 the limb, less the
/ even column; r4:r3 the odd column; r5 -> the steps of b.

STEPA = 0			/ the frame: 2(a[i-1] - a[i]), i = 0..32,
STEPB = STEPA+66.		/ with zeros beyond both ends; the same for b
START = STEPB+66.		/ &T[a[2m+1]], m = 0..15, in every second word
SUMS = START+62.		/ the running sums' share of limb m, in two words
TOTAL = SUMS+64.		/ 257 times the last running sum
LIMBS = TOTAL+4			/ the 32 limbs of the product
RESULT = LIMBS+64.		/ -> d
TRIANGLES = RESULT+4		/ the caller's word: &T[0]
SQUARES = START			/ in a square: &S[0]
ENOUGH = LIMBS			/ at first: the end of the steps for the running sums

ENTRIES = 511.			/ in each table, for x = -255..255

STAIR = 14.			/ bytes of code for a step of j and one of i
HALFSTAIR = 6			/ and for the first of them

.if EIS
finish = 0; steps = 0; lower = 0; upper = 0; tabulate = 0
.endif

.if NOEIS

dnl RUNNING(byte, last) stores the running sums for each limb m: P(2m) + 256 P(2m+1).
dnl P is in r3:r2, and r5 walks the steps of a, at the pace of all the other lists.
dnl The macro "byte" adds a byte's terms to P; "last" follows a limb's second byte.
define(`KEEP', `
	mov	r2,$1(r5)
	mov	r3,$1+2(r5)')dnl
define(`PLUS256', `
	mov	r3,r4; swab r4
	swab	r2; bisb r2,r4
	add	r4,$1+2(r5)
	mov	r2,r4; clrb r4; swab r2
	add	r4,$1(r5)
	adc	$1+2(r5)')dnl
define(`RUNNING', `
	clr	r2
	clr	r3
	mov	sp,r5
	mov	sp,ENOUGH(sp)
	add	$STEPA+64.,ENOUGH(sp)
1:	$1 KEEP(SUMS-2)
	$1 PLUS256(SUMS-4) $2
	cmp	r5,ENOUGH(sp)
	bne	1b
	KEEP(TOTAL-64.) PLUS256(TOTAL-64.)')dnl
dnl
dnl LOWERAT(i) and UPPERAT(i) are the addresses of stair i.
define(`LOWERAT', `lower+[STAIR*eval(31-($1)).]')dnl
define(`UPPERAT', `upper+[STAIR*eval($1-1).]')dnl
dnl
dnl LIMB(m, entry, offset) sums limb m, from a stair and with r5 at a step of b.
dnl Column 32+k has the bytes that column k lacks.  r2 brings and takes the carry.
define(`LIMB', `
	mov	r2,r1
	ifelse(eval($1 < 16), 1, `
	mov	WORD(SUMS, 2*$1+1),r2
	add	WORD(SUMS, 2*$1),r1
	adc	r2', `
	mov	WORD(TOTAL, 1),r2
	add	WORD(TOTAL, 0),r1
	adc	r2
	sub	WORD(SUMS, 2*$1-32),r1
	sbc	r2
	sub	WORD(SUMS, 2*$1-31),r2')
	mov	sp,r5
	add	$[$3],r5
	jsr	pc,$2
	mov	r1,WORD(LIMBS, $1)')dnl
dnl
dnl FINISH(low, high) ends both routines, with the macros for their limbs.
define(`FINISH', `
	clr	r2
	clr	r3
	clr	r4
	FOR(`$1', 0, 15, 1)
	FOR(`$2', 16, 31, 1)
	jmp	finish')dnl

/ fe_mul: d = a * b.  in, out and keeps: see field.m4.
define(`MULBYTE', `
	add	STEPB(r5),r1	/ -> T(-b[i])
	sub	(r5)+,r0	/ -> T(a[i])
	mov	(r0),r4
	add	(r1),r4
	add	r4,r2
	adc	r3')dnl
define(`MULLAST', `
	mov	r0,START-4(r5)')dnl
define(`MULLOW', `
	mov	WORD(START, 2*$1),r0
	LIMB($1, LOWERAT(2*$1+1), STEPB)')dnl
define(`MULHIGH', `
	mov	WORD(START, 2*$1-32),r0
	LIMB($1, UPPERAT(2*$1-31), STEPB+66.)')dnl
fe_mul:
	mov	r0,-(sp)
	sub	$RESULT,sp
	mov	sp,r5
	jsr	pc,steps
	mov	r2,r1
	jsr	pc,steps
	mov	TRIANGLES(sp),r0
	mov	r0,r1
	RUNNING(`MULBYTE', `MULLAST')
	FINISH(`MULLOW', `MULHIGH')

/ fe_mul_both: see field.m4.
fe_mul_both:
	sub	$FE_SIZE,sp
	mov	r0,-(sp)
	mov	FE_SIZE+4(sp),-(sp)
	mov	sp,r0
	cmp	(r0)+,(r0)+
	jsr	pc,fe_mul
	tst	(sp)+
	mov	(sp),r1
	mov	r1,r0
	add	$FE_SIZE,r0
	mov	sp,r2
	tst	(r2)+
	jsr	pc,fe_sub
	mov	(sp)+,r1
	mov	r1,r0
	mov	sp,r2
	jsr	pc,fe_add
	add	$FE_SIZE,sp
	rts	pc

/ fe_sqr: d = a * a, likewise.  Its staircase starts on the diagonal, at
/ (m, m), where S(0) = 0.
define(`SQRBYTE', `
	sub	(r5)+,r0	/ -> S(a[i])
	add	(r0),r2
	adc	r3')dnl
define(`SQRLOW', `
	mov	SQUARES(sp),r0
	LIMB($1, LOWERAT($1), STEPA+eval(2*$1+2).)')dnl
define(`SQRHIGH', `
	mov	SQUARES(sp),r0
	LIMB($1, UPPERAT($1)+HALFSTAIR, STEPA+eval(2*$1+2).)')dnl
fe_sqr:
	mov	r0,-(sp)
	sub	$RESULT,sp
	mov	sp,r5
	jsr	pc,steps
	mov	TRIANGLES(sp),r0
	add	$2*ENTRIES,r0
	mov	r0,SQUARES(sp)
	RUNNING(`SQRBYTE')
	FINISH(`SQRLOW', `SQRHIGH')

/ finish: the end of both: reduce the product into d, and drop the frame.
/ in:    sp -> the frame
/ out:   returns to their caller
/ keeps: nothing
finish:
	mov	sp,r1
	add	$LIMBS+FE_SIZE,r1
	mov	RESULT(sp),r0
	jsr	pc,fe_reduce
	add	$RESULT+2,sp
	rts	pc

/ steps: list the 33 steps of an element.  r0 and r3 hold bytes by turns.
/ in:    r1 -> element, r5 -> list
/ out:   r5 points past the list
/ keeps: r2, r4
define(`STEP', `
	clr	$2
	bisb	(r1)+,$2
	asl	$2
	sub	$2,$1
	mov	$1,(r5)+')dnl
define(`STEPS', `STEP(r0, r3) STEP(r3, r0)')dnl
steps:
	clr	r0
	FOR(`STEPS', 0, 15, 1)
	mov	r0,(r5)+
	rts	pc

/ lower, upper: sum a limb, along a staircase that is entered at any stair.
/ The lower runs from i = 31 down to 0, and the upper from 1 up to 31.
/ in:    the registers as above, r3 = r4 = 0; the frame at 2(sp)
/ out:   r1 = limb, r2 = carry, r3 = r4 = 0
/ keeps: nothing
define(`EVEN', `
	sub	(r0),r1
	sbc	r2')dnl
define(`ODD', `
	add	(r0),r3
	adc	r4')dnl
define(`JOIN', `
	swab	r3		/ r2:r1 -= 256 * r4:r3
	swab	r4
	bisb	r3,r4
	clrb	r3
	sub	r3,r1
	sbc	r2
	sub	r4,r2
	clr	r3
	clr	r4
	rts	pc')dnl
define(`LOWER', `
	add	(r5)+,r0	/ j++
	ODD
	ifelse($1, 0, `JOIN', `
	add	WORD(STEPA+2, $1),r0	/ i--
	EVEN')')dnl
define(`UPPER', `
	sub	-(r5),r0	/ j--
	EVEN
	ifelse($1, 31, `JOIN', `
	sub	WORD(STEPA+2, $1+1),r0	/ i++
	ODD')')dnl
lower:	FOR(`LOWER', 31, 0, -1)
upper:	FOR(`UPPER', 1, 31, 1)

/ tabulate: fill the table of T, and after it that of S.
/ in:    r0 -> room for them
/ out:   r0 = &T[0]
/ keeps: r4, r5
tabulate:
	mov	$-255.,r1		/ x
	mov	$32640.,r2		/ T(x-1)
	clr	r3			/ S(x-1), modulo 2^16
1:	add	r1,r3; add r1,r3; dec r3
	mov	r3,2*ENTRIES(r0)
	add	r1,r2
	mov	r2,(r0)+
	inc	r1
	cmp	r1,$255.
	ble	1b
	sub	$2*256.,r0
	rts	pc
.endif
