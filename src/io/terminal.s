/ Terminals, and their echo.

.globl	is_terminal, echo_off, echo_restore

FLAGS = 4			/ in a struct sgttyb
ECHO = 10

/ is_terminal: ask whether a descriptor is a terminal.
/ in:    r0 = descriptor
/ out:   r0 = 1 or 0, with Z set by it
/ keeps: r2-r5
is_terminal:
	jsr	r5,keep
	mov	$40006,r1		/ TIOCGETP
	mov	$72010,r2
	mov	$modes,r3
	jsr	pc,sys_ioctl
	mov	$1,r0
	sbc	r0
	rts	pc

/ echo_off: show nothing more that is typed at the input, which is a terminal.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
echo_off:
	mov	in_descriptor,r0
	jsr	pc,is_terminal
	bit	$ECHO,modes+FLAGS
	beq	2f
	inc	muted
	bic	$ECHO,modes+FLAGS
	br	1f

/ echo_restore: undo echo_off, if it did anything.  quit calls this.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
echo_restore:
	tst	muted
	beq	2f
	bis	$ECHO,modes+FLAGS
1:	jsr	r5,keep
	mov	in_descriptor,r0
	mov	$100006,r1		/ TIOCSETN, which keeps what was typed ahead
	mov	$72012,r2
	mov	$modes,r3
	jmp	sys_ioctl
2:	rts	pc

.bss
modes:	.=.+6
muted:	.=.+2
