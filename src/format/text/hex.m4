changecom(`/')dnl
/ Writing bytes as hex.  They may be a key or plaintext, so no branch or
/ address depends on them.

.globl	hex_write

PER_LINE = 32.			/ bytes in a line
BOTH = 401			/ times a byte, is a word with that in each half

/ DIGITS(r) turns the low four bits of each half of a register into a digit.
/ Adding 6 takes the values from 10 up to 16, and they get 'a-'0-10. more:
/ 39, which is 16 + 16 + 8 - 1.
define(`DIGITS', `bic	$![17*BOTH],$1
	mov	$1,r5; add $[6*BOTH],r5; bic $![20*BOTH],r5
	add	$[60*BOTH],$1
	add	r5,$1; add r5,$1
	asr	r5; add r5,$1
	asr	r5; asr r5; asr r5; sub r5,$1')dnl

/ hex_write: write bytes as whole lines of hex, in lower case.
/ in:    r0 -> bytes, even; r1 = count
/ out:   nothing
/ keeps: r2-r5
hex_write:
	jsr	r5,save_regs
	mov	r0,r4
	mov	r1,-(sp)
	beq	3f
1:	mov	$PER_LINE,r2
	cmp	r2,(sp)
	blos	2f
	mov	(sp),r2
2:	sub	r2,(sp)
	jsr	pc,out_place

2:	mov	(r4)+,r3		/ two bytes at a time
	mov	r3,r1; asr r1; asr r1; asr r1; asr r1
	DIGITS(r1)
	DIGITS(r3)
	movb	r1,(r0)+; movb r3,(r0)+
	swab	r1; swab r3
	movb	r1,(r0)+; movb r3,(r0)+
	sub	$2,r2
	bgt	2b

	add	r2,r0; add r2,r0	/ an odd count went a byte too far
	movb	$'\n,(r0)+
	jsr	pc,out_placed
	tst	(sp)
	bne	1b
3:	tst	(sp)+
	rts	pc
