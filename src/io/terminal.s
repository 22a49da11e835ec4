/ The echo of the terminal that is the input.

.globl	echo_off, echo_restore

/ echo_off: show nothing more that is typed.
/ echo_restore: undo that, if it did anything.  quit calls this.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
echo_off:
	clr	r1
	br	1f
echo_restore:
	tst	muted
	beq	2f
	mov	$1,r1
1:	jsr	r5,keep
	mov	in_descriptor,r0
	mov	$muted,r2
	jmp	sys_echo
2:	rts	pc

.bss
muted:	.=.+2
