/ Bech32 of any length, by look-ups.  Their time shows the digits, so give this only what
/ is public.

.globl	bech32_encode_long, bech32_decode_long, bech32_digit

/ bech32_encode_long: add some bytes' digits to a prefix.
/ in:    r0 -> the prefix, a string; r1 -> bytes, r2 = their count, not a multiple of 5
/ out:   r0 points past the digits
/ keeps: r2-r5
bech32_encode_long:
	jsr	r5,save_regs
	mov	r0,r5
	jsr	pc,bech32_values
	mov	r0,r4
	mov	r5,r0
	jsr	pc,bech32_alphabet
1:	movb	(r1),r3
	add	r2,r3
	movb	(r3),(r1)+
	cmp	r1,r4
	blo	1b
	mov	r4,r0
	rts	pc

/ bech32_decode_long: take some bytes from a text.  As in bech32_decode, they are right only
/ if they encode as the same text.
/ in:    r0 -> room for them, r1 -> text, r2 = their count, r3 = the length of its prefix,
/        r4 = its whole length, which must suit those
/ out:   carry set if the text is wrong
/ keeps: r2-r5
bech32_decode_long:
	jsr	r5,save_regs
	mov	r4,r5
	inc	r5
	bic	$1,r5
	sub	r5,sp			/ a copy of the text
	add	sp,r5
	mov	r0,-(sp)
	mov	r1,-(sp)
	mov	r2,-(sp)
	mov	r3,-(sp)
	mov	r5,-(sp)
	mov	sp,r5
	add	$10.,r5
	mov	r4,-(sp)

	sub	r3,r4			/ r4 = digits
	add	r1,r3
	mov	r5,r2
1:	movb	(r3)+,r0
	jsr	pc,bech32_digit
	movb	r0,(r2)+
	dec	r4
	bne	1b
	sub	r5,r2
	mov	r5,r0
	mov	r5,r1
	mov	$5,r3
	mov	$8.,r4
	jsr	pc,bits_regroup
	mov	-2(r5),r0
	mov	r5,r1
	mov	-6(r5),r2
	jsr	pc,mem_copy

	mov	r5,r0
	mov	-4(r5),r1
	mov	-8.(r5),r2
	jsr	pc,mem_copy
	clrb	(r0)
	mov	r5,r0
	mov	-2(r5),r1
	mov	-6(r5),r2
	jsr	pc,bech32_encode_long
	mov	r5,r0
	mov	-4(r5),r1
	mov	(sp)+,r2
	jsr	pc,mem_differ
	mov	(sp),sp
	rts	pc

/ bech32_digit: the value of a digit, in either case.
/ in:    r0 = character
/ out:   r0 = 0..31.; carry set if it is not a digit
/ keeps: r2-r5
bech32_digit:
	bis	$LOWER_CASE,r0
	mov	$bech32_lower,r1
1:	cmpb	r0,(r1)+
	beq	2f
	tstb	(r1)
	bpl	1b
	clr	r0
	sec
	rts	pc
2:	mov	r1,r0
	sub	$bech32_lower+1,r0
	rts	pc
