/ Wiping the stack.

.globl	stack_wipe

/ stack_wipe: set to zero what finished routines left below the stack pointer.
/ in:    r0 = how many bytes; up to 7 more are cleared
/ out:   nothing
/ keeps: r2-r5
stack_wipe:
	mov	sp,r1
1:	clr	-(sp)
	clr	-(sp)
	clr	-(sp)
	clr	-(sp)
	sub	$8.,r0
	bgt	1b
	mov	r1,sp
	rts	pc
