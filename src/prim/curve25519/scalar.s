/ Integers modulo L = 2^252 + 27742317777372353535851937790883648493, the order of
/ Ed25519's base point.  They are bytes, low first, and are multiplied a byte at a time.
/ No branch or address depends on them.  They leave under 100 bytes of stack to wipe.

.globl	scalar_reduce, scalar_muladd, scalar_even, scalar_order

WIDE = 66.			/ the frame of the first two: a number, with room to grow;
OUT = WIDE			/ -> x

/ scalar_muladd: x = (a b + c) mod L.
/ in:    r0 -> 32 bytes of c and then 32 of a, r1 -> 32 of b
/ out:   x, in place of c
/ keeps: r2-r5
scalar_muladd:
	jsr	r5,save_regs
	mov	r1,r3
	mov	$32.,r2
	jsr	pc,begin
	mov	sp,r4
	mov	r3,-(sp)
	mov	r2,-(sp)
	mov	r1,-(sp)		/ -> the next byte of a
1:	mov	(sp),r0
	inc	(sp)
	clr	r2
	bisb	(r0),r2
	mov	4(sp),r5
	jsr	pc,row
	movb	r3,(r4)
	sub	$31.,r4
	dec	2(sp)
	bne	1b
	add	$6,sp
	br	reduce

/ scalar_reduce: x = x mod L.
/ in:    r0 -> 64 bytes
/ out:   the first 32 of them
/ keeps: r2-r5
scalar_reduce:
	jsr	r5,save_regs
	mov	$64.,r2
	jsr	pc,begin

/ The remainder starts as L and the top 31 bytes, and takes in one more byte at a time.
/ Then, with q its bits from 252 up, it loses (q - 1) L.  That leaves it between
/ 2^252 - 2^134 and 2^253, so the next q is from 255 to 511, and nothing is ever negative.
reduce:
	mov	sp,r4
	add	$33.,r4
	mov	$1,r2
	mov	$scalar_order,r5
	jsr	pc,row
1:	dec	r4			/ -> its 33rd byte
	clr	r2
	bisb	(r4),r2
	swab	r2
	bisb	-1(r4),r2
	asr	r2; asr r2; asr r2; asr r2
	dec	r2
	clrb	(r4)			/ it loses (q - 1) 2^252,
	bicb	$360,-(r4); bisb $20,(r4)
	sub	$31.,r4
	mov	$minus_order,r5
	jsr	pc,half_row		/   gains (q - 1)(2^128 + 2^252 - L),
	sub	r2,r3			/   and loses (q - 1) 2^128
	mov	$16.,r0
2:	clr	r1
	bisb	(r4),r1
	add	r1,r3
	movb	r3,(r4)+
	swab	r3; movb r3,r3
	dec	r0
	bne	2b
	mov	sp,r0
	add	$32.,r0
	cmp	r4,r0
	bne	1b

	mov	sp,r4			/ take L once more, and give it back if that borrows
	mov	$1,r2
	mov	$minus_order,r5
	jsr	pc,row
	sub	r3,r2
	mov	sp,r4
	mov	$scalar_order,r5
	jsr	pc,row
	mov	OUT(sp),r0
	mov	sp,r1
	mov	$32.,r2
	jsr	pc,mem_copy
	add	$OUT+2,sp
	rts	pc

/ begin: make that frame.
/ in:    r0 -> x, r2 = how many of its bytes the number starts as
/ out:   sp -> the frame; r1 points past those bytes
/ keeps: r2-r4
begin:
	mov	(sp),r5
	mov	r0,(sp)
	mov	$WIDE\/2,r1
1:	clr	-(sp)
	dec	r1
	bne	1b
	mov	r0,r1
	mov	sp,r0
	jsr	pc,mem_copy
	jmp	(r5)

/ scalar_even: add L to x if it is odd, for the comb.
/ in:    r0 -> 32 bytes, below L
/ out:   x
/ keeps: r2-r5
scalar_even:
	jsr	r5,save_regs
	mov	r0,r4
	movb	(r4),r2
	bic	$!1,r2
	mov	$scalar_order,r5

/ row, half_row: x += q y, for 32 bytes of each, or 16.
/ in:    r4 -> x, r5 -> y, r2 = q, below 512
/ out:   r3 = the carry; r4 points past x
/ keeps: r2
row:
	mov	$32.,-(sp)
	br	1f
half_row:
	mov	$16.,-(sp)
1:	clr	r3
1:	clr	r1
	bisb	(r4),r1
	add	r1,r3
	clr	r0
	bisb	(r5)+,r0
.if EIS
	mul	r2,r0
	add	r3,r1; adc r0		/ below 2^17
	movb	r1,(r4)+
	clrb	r1; bis r0,r1; swab r1
	mov	r1,r3
.endif
.if NOEIS
	mov	$8.,-(sp)
2:	clr	r1			/ for each bit of y's byte, add q or 0, and halve;
	asr	r0			/   the bits that leave make x's byte
	sbc	r1
	com	r2; bic r2,r1; com r2
	add	r1,r3
	asr	r3; rorb (r4)
	dec	(sp)
	bne	2b
	tst	(sp)+
	inc	r4
.endif
	dec	(sp)
	bne	1b
	tst	(sp)+
	rts	pc

.data
minus_order:				/ 2^256 - L
	026023; 121412; 116345; 123755; 061451; 056410; 003041; 165441
	177777; 177777; 177777; 177777; 177777; 177777; 177777; 167777
scalar_order:
	151755; 056365; 061432; 054022; 116326; 121367; 174736; 012336
	000000; 000000; 000000; 000000; 000000; 000000; 000000; 010000
