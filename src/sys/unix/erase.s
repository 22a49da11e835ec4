/ Unix leaves a removed file's blocks as they were.

.globl	unix_erase

BLOCK = 512.
ST_NLINK = 6

/ unix_erase: answer sys_erase.  It goes by the descriptor, since another user may
/ have made the name lead elsewhere.
/ in and out: nothing
/ keeps: r4, r5
unix_erase:
	jsr	r5,unix_names		/ which are room for a block
	mov	unix_made,r3
	mov	r3,r0
	mov	r5,r1
	jsr	pc,sys_describe
	bcs	2f
	cmp	unix_status+ST_NLINK,$1
	bne	2f			/ it has been given its own name
	mov	r3,r0
	clr	r1
	clr	r2
	jsr	pc,sys_seek
	mov	F_SIZE(r5),r4
	mov	F_SIZE+2(r5),-(sp)
	mov	$BLOCK,r2
	mov	r5,r0
	mov	r2,r1
	jsr	pc,mem_wipe
1:	mov	r3,r0
	mov	r5,r1
	jsr	pc,sys_write
	sub	r2,r4; sbc (sp)
	bpl	1b
	tst	(sp)+
	mov	r3,r0
	jmp	sys_settle		/ or the kernel would drop the writes with the file
2:	rts	pc
