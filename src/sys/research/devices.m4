/ Terminals and magnetic tapes.

TIOCSETN = 72012

/ Major device numbers, as mkconf deals them out.  Any after the RL11's may be a tape.
TM11 = 12.
TU16 = 15.
RL11 = 18.

.text

/ is_terminal, is_magtape: answer the requests of those names.
/ in:    r0 = descriptor
/ out:   r0 = 1 or 0; carry clear; unix_status = a terminal's struct sgttyb
/ keeps: r2-r5
is_terminal:
	mov	$unix_status,r1
	jsr	pc,v7_gtty
	bcc	1f
2:	clr	r0
	rts	pc
is_magtape:
	jsr	pc,fstat
	movb	unix_status+ST_RDEV+1,r0
	cmp	r0,$TM11
	beq	1f
	cmp	r0,$TU16
	beq	1f
	cmp	r0,$RL11
	blos	2b
1:	mov	$1,r0
	rts	pc

/ echo: answer sys_echo.  V6 cannot keep what was typed ahead.
/ in:    r0 = descriptor, r1 = 1 or 0, r2 -> a word to set if it changes
/ out:   on failure carry set, r0 = errno
/ keeps: nothing
echo:
	mov	r0,r4
	mov	r1,r3
	mov	r2,r5
	jsr	pc,is_terminal
	mov	r3,r0
	jsr	pc,unix_echo
	beq	2f
	mov	r4,r0
	mov	$unix_status,r1
	tst	sixth
	beq	1f
	jmp	v7_stty
1:	mov	r1,r2
	mov	$TIOCSETN,r1
	jmp	v7_ioctl
2:	rts	pc
