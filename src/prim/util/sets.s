/ Questions about secret characters.  No branch or address depends on them.

.globl	set_contains, set_count

/ set_contains: look for a character in a string, or at its end.
/ in:    r0 = character, 0..127.; r1 -> string
/ out:   r3 = all ones if it is there, or 0
/ keeps: r0, r2, r4, r5
set_contains:
	mov	r4,-(sp)
	clr	r3
1:	movb	(r1),r4
	sub	r0,r4
	cmp	r4,$1; sbc r3
	tstb	(r1)+
	bne	1b
	mov	(sp)+,r4
	rts	pc

/ set_count: count the different values among some bytes.
/ in:    r0 -> bytes, r1 = how many, at least 1
/ out:   r0 = count
/ keeps: r2-r5
set_count:
	jsr	r5,save_regs
	mov	r0,r2
	add	r0,r1
	clr	r0
1:	movb	-(r1),r3
	mov	r1,r4
	mov	$1,-(sp)		/ 1 until an earlier byte is the same
	br	3f
2:	movb	-(r4),r5
	sub	r3,r5
	cmp	r5,$1
	sbc	(sp); adc (sp)
3:	cmp	r4,r2
	bne	2b
	add	(sp)+,r0
	cmp	r1,r2
	bne	1b
	rts	pc
