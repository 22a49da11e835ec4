include(prim/util/for.m4)changecom(`/')dnl
/ Integers modulo L = 2^252 + 27742317777372353535851937790883648493, the order of
/ Ed25519's base point.  They are words at an even address, low first.  The work goes a
/ bit at a time, with masks for branches.  The caller wipes the stack.

.globl	scalar_reduce, scalar_muladd, scalar_even, scalar_check

/ scalar_reduce: x = x mod L.
/ in:    r0 -> 32 words
/ out:   the first 16 of them
/ keeps: r2-r5
define(`DOUBLE', `
	rol	(r0)+')dnl
scalar_reduce:
	jsr	r5,save_regs
	mov	r0,-(sp)
	add	$64.,r0
	clr	-(sp)			/ the remainder starts as the top 15 words
	mov	$15.,r1
1:	mov	-(r0),-(sp)
	dec	r1
	bne	1b
	mov	r0,-(sp)
	clr	-(sp)
1:	sub	$2,2(sp)		/ -> the next word
	mov	$16.,(sp)
2:	mov	sp,r0
	cmp	(r0)+,(r0)+
	asl	*2(sp)
	FOR(`DOUBLE', 0, 15, 1)
	sub	$32.,r0
	mov	$minus_order,r1
	clr	r2
	jsr	pc,increase
	sub	$32.,r0
	sub	r4,r2			/ it carries unless it has gone below 0
	jsr	pc,increase		/ r1 -> order
	dec	(sp)
	bne	2b
	cmp	2(sp),36.(sp)
	bne	1b
	tst	(sp)+
	mov	(sp)+,r0
	mov	$16.,r1
1:	mov	(sp)+,(r0)+
	dec	r1
	bne	1b
	tst	(sp)+
	rts	pc

/ scalar_muladd: x = (a b + c) mod L.
/ in:    r0 -> 32 words: a, and then c; r1 -> b
/ out:   x, in the first 16
/ keeps: r2-r5
define(`HALVE', `
	ror	-(r0)')dnl
scalar_muladd:
	jsr	r5,save_regs
	mov	r1,-(sp)
	mov	$256.,-(sp)
1:	mov	(r0),r2
	bic	$!1,r2
	dec	r2
	add	$32.,r0
	mov	2(sp),r1
	jsr	pc,increase
	mov	$2,r1
	asr	r4
2:	FOR(`HALVE', 0, 15, 1)
	dec	r1
	bne	2b
	dec	(sp)
	bne	1b
	cmp	(sp)+,(sp)+
	jmp	scalar_reduce

/ scalar_even: add L to x if it is odd, for the comb.
/ in:    r0 -> 16 words, below L
/ out:   x
/ keeps: r2-r5
scalar_even:
	jsr	r5,save_regs
	mov	(r0),r2
	bic	$!1,r2
	dec	r2
	mov	$order,r1
	br	increase

/ scalar_check: is a public x below L?
/ in:    r0 -> 16 words
/ out:   carry set if not
/ keeps: r2-r5
scalar_check:
	add	$32.,r0
	mov	$order+32.,r1
1:	cmp	-(r1),-(r0)
	bne	2f
	cmp	r1,$order
	bne	1b
	sec
2:	rts	pc

/ increase: add 16 words to others, or add 0 with the same loads and stores.
/ in:    r0 -> the sum, r1 -> the addend, r2 = 0 to add it, or -1
/ out:   r4 = the carry; r0 and r1 point past the words
/ keeps: r2
define(`ADD', `
	mov	(r1)+,r3; bic r2,r3
	clr	$2
	add	$1,r3; adc $2
	add	r3,(r0)+; adc $2')dnl
define(`ADD2', `ADD(r4, r5) ADD(r5, r4)')dnl
increase:
	clr	r4
	jsr	pc,1f			/ what follows runs twice
1:	FOR(`ADD2', 0, 3, 1)
	rts	pc

.data
minus_order:
	026023; 121412; 116345; 123755; 061451; 056410; 003041; 165441
	177777; 177777; 177777; 177777; 177777; 177777; 177777; 167777
order:	151755; 056365; 061432; 054022; 116326; 121367; 174736; 012336
	000000; 000000; 000000; 000000; 000000; 000000; 000000; 010000
