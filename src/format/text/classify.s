/ Telling texts apart by how they begin.

.globl	text_classify

/ text_classify: find the first prefix in a table that a text has.  Each entry is
/	.byte value; <prefix\0>
/ and the last has an empty prefix, which every text has.
/ in:    r0 -> text, r1 -> table
/ out:   r0 = the entry's value, with N and Z set by it
/ keeps: r2-r5
text_classify:
	mov	r2,-(sp)
	mov	r0,-(sp)
1:	mov	(sp),r2
	movb	(r1)+,r0
2:	tstb	(r1)
	beq	4f
	cmpb	(r1)+,(r2)+
	beq	2b
3:	tstb	(r1)+
	bne	3b
	br	1b
4:	tst	(sp)+
	mov	(sp)+,r2
	tst	r0
	rts	pc
