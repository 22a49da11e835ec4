/ The end of every command on a tape.  From this file up, ^C waits for trap_check_intr.

.globl	sys_exit, tape_status, trap_deliver_intr, trap_check_intr, trap_border

/ trap_check_intr, trap_deliver_intr: act on ^C, if one is waiting or because it is.
/ in:    nothing
/ out:   returns only if there was none
/ keeps: r0-r5
trap_check_intr:
	tst	kbd_pending
	bne	trap_deliver_intr
	rts	pc
trap_deliver_intr:
	jsr	pc,kbd_discard
	jsr	r5,con_print; <^C\n\0>; .even
	mov	$130.,r0

/ sys_exit: wipe all that the command could have touched, and go to the prompt.
/ in:    r0 = the exit status
/ out:   to tape_prompt, which is the program's
/ keeps: does not return
sys_exit:
	clr	trap_border
	mov	$TOP,sp
	mov	r0,tape_status
	mov	$_edata,r0
1:	clr	(r0)+
	cmp	r0,$trap_border
	blo	1b
	mov	$_end,r0
1:	clr	(r0)+
	cmp	r0,sp
	blo	1b
	clr	r4
	clr	con_quiet
	jsr	pc,kbd_drop_line
	clrb	con_previous+1
	cmp	con_previous,$'\r
	beq	1f
	clr	con_previous
1:	jmp	tape_prompt

.bss
trap_border: .=.+2		/ -> trap_check_intr while chacha runs, or else 0
tape_status: .=.+2		/ of the last command
