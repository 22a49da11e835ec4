/ Text that begins with a byte-order mark, as Windows saves it.

.globl	bom_strip, bom_size

/ bom_strip: drop a text's byte-order mark, and if that is UTF-16's, its NULs.
/ in:    r0 -> text, even, with a byte of room after it; r1 = its size
/ out:   r0 = its new size
/ keeps: r2-r5
bom_strip:
	jsr	r5,save_regs
	mov	r0,r2			/ r2 -> the text, r3 -> what is read next
	mov	r0,r3
	add	r0,r1
	clrb	(r1)			/ so that a short text cannot match
	jsr	pc,bom_size
	add	r0,r3
	clr	r4			/ r4 = the lowest byte that is kept
	cmp	r0,$2
	bne	1f
	inc	r4
1:	mov	r2,r0
	br	3f
2:	cmpb	(r3)+,r4
	blo	3f
	movb	-1(r3),(r0)+
3:	cmp	r3,r1
	blo	2b
	sub	r2,r0
	rts	pc

/ bom_size: measure a text's byte-order mark.
/ in:    r0 -> text, even
/ out:   r0 = 2 for UTF-16's, 3 for UTF-8's, or 0
/ keeps: r1-r5
bom_size:
	mov	$2,-(sp)
	cmp	(r0),$177377		/ ff fe
	beq	2f
	cmp	(r0),$177776		/ fe ff
	beq	2f
	inc	(sp)
	cmp	(r0)+,$135757		/ ef bb bf
	bne	1f
	cmpb	(r0),$277
	beq	2f
1:	clr	(sp)
2:	mov	(sp)+,r0
	rts	pc
