/ Saving registers.

.globl	save_regs

/ save_regs: as "jsr r5,save_regs", a routine's first instruction, makes it keep r2-r5.
/ The rest of the routine runs as a subroutine of this one, and ends with a
/ plain rts pc.
/ in:    r0-r4 pass through to the routine; r5 does not
/ out:   the routine's r0, r1 and carry
/ keeps: r2-r5
save_regs:
	mov	r4,-(sp)
	mov	r3,-(sp)
	mov	r2,-(sp)
	jsr	pc,(r5)
	mov	(sp)+,r2
	mov	(sp)+,r3
	mov	(sp)+,r4
	mov	(sp)+,r5
	rts	pc
