include(config/platform.m4)dnl
/ The echo of a terminal.

.globl	echo_off

IF(tape32)
.globl	echo_restore

/ echo_restore: as below.
echo_restore:
	mov	$T_ECHO,r1
	br	1f

IF(tape16 tape32)
/ echo_off: as below.  A tape has one terminal, whose echo is back after each command.
echo_off:
	clr	r1
1:	jmp	sys_modes

IF(files)
.globl	echo_change, echo_restore

/ echo_off: show nothing more that is typed at the input.
/ echo_change: change the modes of any terminal, until echo_restore.
/ in:    for echo_change, r0 = descriptor, r2 = modes to clear, r3 = modes to set
/ out:   on failure carry set, r0 -> reason
/ keeps: r2-r5
echo_off:
	jsr	r5,save_regs
	mov	in_descriptor,r0
	mov	$T_ECHO,r2
	clr	r3
echo_change:
	mov	r0,terminal
	jsr	pc,sys_is_terminal
	mov	r1,r0
	bic	r2,r1
	bis	r3,r1
	cmp	r0,r1
	beq	2f			/ whoever did that will undo it
	mov	r0,usual
	inc	changed
1:	mov	terminal,r0
	jmp	sys_modes

/ echo_restore: undo that, if it did anything.  exit_clean calls this.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
echo_restore:
	tst	changed
	beq	2f
	mov	usual,r1
	jsr	pc,1b
	clr	changed
2:	rts	pc

.bss
terminal: .=.+2
changed: .=.+2
usual:	.=.+2			/ its modes before that
ENDIF
