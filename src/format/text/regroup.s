/ Bits regrouped, highest first: from bytes to Bech32's fives, and back.
/ No branch or address depends on their values.

.globl	bits_regroup

/ bits_regroup: turn symbols of one width into symbols of another, one to a byte.
/ Wider ones may overwrite their source.
/ in:    r0 -> room for them and one more, r1 -> symbols, r2 = how many,
/        r3 = their width in bits, r4 = the new width
/ out:   r0 points past the whole symbols, at one that holds the bits left
/        over, filled out with zeros; r1 = how many bits those are
/ keeps: r2-r5
bits_regroup:
	jsr	r5,save_regs
	mov	r2,-(sp)
	mov	r3,-(sp)
	mov	r4,-(sp)		/ r4 = bits that the new symbol lacks
	clr	r5			/ r5 = those that it has
	br	5f
1:	movb	(r1)+,r2
	mov	$8.,r3
2:	cmp	r3,2(sp)		/ bring the symbol to the top of its byte
	beq	3f
	aslb	r2
	dec	r3
	br	2b
3:	aslb	r2
	rol	r5
	dec	r4
	bne	4f
	movb	r5,(r0)+
	clr	r5
	mov	(sp),r4
4:	dec	r3
	bne	3b
5:	dec	4(sp)
	bpl	1b

	mov	(sp)+,r1
	sub	r4,r1
6:	asl	r5
	dec	r4
	bne	6b
	movb	r5,(r0)
	cmp	(sp)+,(sp)+
	rts	pc
