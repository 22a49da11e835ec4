/ Terminals and magnetic tapes.

TIOCGETP_HI = 40006;	TIOCGETP_LO = 72010
TIOCSETN_HI = 100006;	TIOCSETN_LO = 72012
MTIOCGET_HI = 40020;	MTIOCGET_LO = 66402

.text

/ is_terminal, is_magtape: answer the requests of those names.
/ in:    r0 = descriptor
/ out:   r0 = 1 or 0; carry clear; r3 -> what the driver said
/ keeps: r4, r5
is_terminal:
	mov	$TIOCGETP_HI,r1
	mov	$TIOCGETP_LO,r2
	br	1f
is_magtape:
	mov	$MTIOCGET_HI,r1
	mov	$MTIOCGET_LO,r2
1:	mov	$unix_status,r3
	jsr	pc,bsd_ioctl
	mov	$1,r0
	sbc	r0
	rts	pc

/ echo: answer sys_echo.
/ in:    r0 = descriptor, r1 = 1 or 0, r2 -> a word to set if it changes
/ out:   on failure carry set, r0 = errno
/ keeps: nothing
echo:
	mov	r0,r4
	mov	r2,r5
	mov	r1,-(sp)
	jsr	pc,is_terminal
	mov	(sp)+,r0
	jsr	pc,unix_echo
	beq	2f
	mov	r4,r0
	mov	$TIOCSETN_HI,r1
	mov	$TIOCSETN_LO,r2
	jmp	bsd_ioctl
2:	rts	pc
