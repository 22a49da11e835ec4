include(config/platform.m4)dnl
/ The person at the terminal, wherever the command's input and output may go.

.globl	tty_mute, tty_tell

IF(tape32)
/ tty_mute, tty_tell: as below.  A tape's terminal is its standard error.
tty_mute:
	mov	$T_CBREAK,r1
	jsr	pc,sys_modes
	mov	err_descriptor,r0
	rts	pc
tty_tell:
	add	r0,r1
	jmp	err_write

IF(files)
/ tty_mute: find the terminal, and have it pass on each key as it is, with no echo.
/ If there is none, end the program.  A single-user shell may have no /dev/tty, so
/ standard error or standard input will do instead.
/ in:    nothing
/ out:   r0 = a descriptor to read it by
/ keeps: r2-r5
tty_mute:
	jsr	r5,save_regs
	mov	$name,r0
	jsr	pc,sys_open
	bcc	1f
	mov	err_descriptor,r0
	jsr	pc,2f
	bne	3f
	clr	r0
1:	jsr	pc,2f
	bne	3f
	jsr	r5,die_usage; <no terminal to ask for a passphrase at; use -k\0>; .even
2:	mov	r0,descriptor
	jsr	pc,sys_is_terminal
	tst	r0
	rts	pc
3:	mov	$err_device_busy,r0
	bit	$T_RAW,r1		/ another command may be asking
	bne	broken
	mov	descriptor,r0
	mov	$T_ECHO+T_CRMOD+T_LCASE,r2
	mov	$T_RAW+T_CBREAK,r3
	jsr	pc,echo_change
	bcs	broken
	mov	descriptor,r0
	rts	pc

/ tty_tell: after tty_mute, write to the terminal.  A failure ends the program.
/ in:    r0 -> bytes, r1 = count
/ out:   nothing
/ keeps: r2-r5
tty_tell:
	jsr	r5,save_regs
	mov	r0,r4
	mov	r1,r2
	mov	descriptor,r3
	mov	$name,r0
	jsr	pc,sys_open_output
	bcs	1f
	mov	r0,r3
	jsr	pc,1f
	mov	r3,r0			/ the pack has few descriptors
	jmp	sys_close
1:	mov	r3,r0
	mov	r4,r1
	jsr	pc,file_write_all
	bcs	broken
	rts	pc

broken:
	mov	$name,r1
	jmp	die_errno

name:	</dev/tty\0>; .even

.bss
descriptor: .=.+2
ENDIF
