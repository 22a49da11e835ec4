/ The environment.

.globl	unix_getenv

/ unix_getenv: answer sys_getenv.
/ in:    r0 -> a name and "="
/ out:   r0 -> its value, or is 0; carry clear
/ keeps: r4, r5
unix_getenv:
	mov	r0,r3
	mov	sys_environ,r2
1:	mov	(r2)+,r0
	beq	3f
	mov	r3,r1
2:	cmpb	(r0)+,(r1)+
	bne	1b
	tstb	(r1)
	bne	2b
	tstb	(r0)
	bne	4f
3:	clr	r0
4:	rts	pc
