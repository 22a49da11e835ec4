/ OpenSSH's lists of patterns: see PATTERNS in its ssh_config(5).

.globl	ssh_patterns_match

/ ssh_patterns_match: ask whether a name matches one of some patterns, and none that has "!"
/ before it.  Commas divide them; "*" stands for any bytes, and "?" for one.
/ in:    r0 -> the name, r1 -> the list; both are strings
/ out:   carry set if it does not
/ keeps: r2-r5
ssh_patterns_match:
	jsr	r5,save_regs
	mov	r1,r5			/ r5 -> the next pattern
	clr	-(sp)			/ how many have matched
	br	4f
1:	cmpb	(r5),$'!
	bne	2f
	inc	r5
	jsr	pc,match
	bcs	3f
	clr	(sp)
	br	5f
2:	jsr	pc,match
	bcs	3f
	inc	(sp)
3:	tstb	(r5)
	beq	5f
	cmpb	(r5)+,$',
	bne	3b
4:	tstb	(r5)
	bne	1b
5:	cmp	(sp)+,$1
	rts	pc

/ match: try one pattern.  After a mismatch only the last "*" need take more.
/ in:    r0 -> the name, r5 -> the pattern
/ out:   carry set if it does not match
/ keeps: r0, r5
match:
	mov	r0,r1			/ r1 and r2 -> what is left of the name and the pattern,
	mov	r5,r2
	clr	r4			/   and r3 and r4 -> the same, just after that "*"
1:	cmpb	(r2),$'*
	bne	2f
	inc	r2
	mov	r1,r3
	mov	r2,r4
	br	1b
2:	tstb	(r2)
	beq	3f
	cmpb	(r2),$',
	beq	3f
	tstb	(r1)
	beq	5f
	cmpb	(r1)+,(r2)+
	beq	1b
	cmpb	-1(r2),$'?
	beq	1b
	br	4f
3:	tstb	(r1)
	beq	6f
4:	mov	r4,r2
	beq	5f
	inc	r3
	mov	r3,r1
	br	1b
5:	sec
6:	rts	pc
