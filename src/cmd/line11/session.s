/ Taking the line over and giving it back, and the ways in which a call fails.

.globl	session_begin, session_hang_up, session_notice, session_remark, session_wrong_key
.globl	session_dead_line, session_cut_short, session_typed_quit
.globl	session_was_cut, session_other_key, session_line_gone, session_not_understood

EX_DEAD = 69.			/ as in sysexits.h: unavailable,
EX_CUT = 75.			/   try again,
EX_WRONG_KEY = 77.		/   and no permission

/ session_begin: once a job knows that it can be done, draw on the seed and take the line over.
/ in:    r0 -> a word for what we are doing
/ out:   progress_verbose = 1 if standard error is a terminal, and not the line
/ keeps: r2-r5
session_begin:
	jsr	r5,save_regs
	mov	r0,r4
	mov	$cmd_key,r0
	jsr	pc,handshake_start
	jsr	pc,seed_protect
	jsr	pc,tree_start		/ only now, since the seed's path may be relative
	mov	$session_hang_up,exit_tty_hook
	mov	line11_speed,r0
	jsr	pc,line_raw
	mov	$1,out_shown		/ which keeps progress_tick quiet
	tst	ttys_by_init		/ a stranger must not write on the console
	bne	1f
	mov	$2,r0
	jsr	pc,line_is
	beq	1f
	clr	out_shown
	inc	audible
	mov	err_descriptor,r0
	jsr	pc,sys_is_terminal
	mov	r0,progress_verbose
1:	mov	r4,r1
	tst	line_own
	beq	session_remark
	mov	$way_out,err_hint
	clr	r0
	jsr	pc,err_warn
	clr	err_hint
	tst	audible
	bne	2f
	mov	$return,r0		/ which a raw terminal does not add
	mov	$return+1,r1
	jmp	err_write

/ session_hang_up: end any call that is still live, and give the line back.
/ exit_clean does this too.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
session_hang_up:
	jsr	pc,message_abort
	jsr	pc,sys_abandon
	jmp	sys_restore

/ session_notice: as err_warn, unless that would put it on the line in clear.
/ session_remark: the same with no name, and only for a person to see.
/ in:    r0 -> name, or is 0; r1 -> cause
/ out:   nothing
/ keeps: r2-r5
session_remark:
	clr	r0
	tst	progress_verbose
	br	1f
session_notice:
	tst	audible
1:	beq	2f
	jmp	err_warn
2:	rts	pc

/ session_wrong_key, session_dead_line, session_cut_short: end the program, each with
/ its own status.
/ session_typed_quit: the same, for the user's word.
/ in:    hint may say more
/ out:   does not return
/ keeps: nothing
session_wrong_key:
	mov	$session_other_key,r3
	mov	$EX_WRONG_KEY,r2
	br	1f
session_dead_line:
	mov	$no_answer,r3
	mov	$EX_DEAD,r2
	br	1f
session_typed_quit:
	mov	$interrupted,r3
	mov	$EX_IO,r2
	tst	call_live
	beq	1f
session_cut_short:
	mov	$session_was_cut,r3
	mov	$EX_CUT,r2
1:	jsr	pc,session_hang_up
	clr	r0
	mov	r3,r1
	jmp	die_with

.data
way_out: <to give up, type quit\0>
session_other_key: <wrong key: the far end has another\0>
no_answer: <no answer\0>
session_was_cut: <the call was cut short\0>
session_line_gone: <the line hung up\0>
session_not_understood: <not understood\0>
interrupted: <interrupted\0>
return:	<\r>
.even

.bss
audible: .=.+2			/ 1 if standard error is not the line
