/ Reading a file of keys by lines, which may be longer than the room for them.

.globl	ssh_line

/ ssh_line: read a line, and drop its newline, NULs, any byte-order mark and what will not fit.
/ in:    r0 -> room, even; r1 = its size, at least 4; r2 -> a routine like in_byte
/ out:   the line, as a string; r0 = its length; carry set if the file had ended
/ keeps: r2-r5
ssh_line:
	jsr	r5,save_regs
	mov	r0,r3			/ r3 -> the room, r4 -> the line's end,
	mov	r0,r4
	mov	r0,r5			/   r5 -> the last byte of room
	add	r1,r5
	dec	r5
1:	jsr	pc,(r2)
	bcs	2f
	movb	r0,(r4)
	beq	1b
	cmp	r0,$'\n
	beq	3f
	cmp	r4,r5
	adc	r4
	br	1b
2:	cmp	r4,r3
	bne	3f
	sec
	rts	pc
3:	clrb	(r4)
	mov	r3,r0
	jsr	pc,bom_size
	mov	r3,r1
	add	r0,r1
	mov	r4,r2
	sub	r1,r2
	cmp	r1,r3
	beq	4f
	mov	r3,r0
	jsr	pc,mem_copy
	clrb	(r0)
4:	mov	r2,r0
	clc
	rts	pc
