/ The echo of a terminal.

.globl	echo_off, echo_off_at, echo_restore

/ echo_off, echo_off_at: show nothing more that is typed, at the input or elsewhere.
/ echo_restore: undo that, if it did anything.  quit calls this.
/ in:    for echo_off_at, r0 = descriptor
/ out:   on failure carry set, r0 -> reason
/ keeps: r2-r5
echo_off:
	mov	in_descriptor,r0
echo_off_at:
	mov	r0,terminal
	clr	r1
	br	1f
echo_restore:
	tst	muted
	beq	2f
	mov	$1,r1
1:	jsr	r5,keep
	mov	terminal,r0
	mov	$muted,r2
	jmp	sys_echo
2:	rts	pc

.bss
terminal: .=.+2
muted:	.=.+2
