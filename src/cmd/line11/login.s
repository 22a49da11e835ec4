/ An answerer may be left waiting at the terminal where its user logged in.  Whoever is
/ on that line must not find the shell when it ends.

.globl	login_guard

/ login_guard: if the line is such a terminal, have the login end with the program.
/ in:    the line is raw
/ out:   nothing
/ keeps: r2-r5
login_guard:
	jsr	r5,save_regs
	tst	line_own
	beq	2f
	mov	$line_dev_tty,r0	/ if the login is at another, that still has its echo
	jsr	pc,sys_open
	bcs	1f
	mov	r0,r2
	jsr	pc,sys_is_terminal
	mov	r1,r3
	mov	r2,r0
	jsr	pc,sys_close
	bit	$T_ECHO,r3
	bne	2f
1:	clr	r0
	jsr	pc,sys_is_console
	mov	r0,r3
	mov	$2,r0
	jsr	pc,sys_is_console
	bis	r3,r0
	bne	2f
	mov	line_in,terminal
	mov	$log_out,exit_last_hook
2:	rts	pc

/ log_out: the program's last act.
/ in:    r0 = its status
/ out:   does not return
/ keeps: nothing
log_out:
	mov	r0,r5
	mov	terminal,r0
	jsr	pc,sys_log_out
	mov	r5,r0
	jmp	sys_exit

.data
terminal: 0			/ not in .bss, which is wiped by then
