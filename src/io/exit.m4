include(config/platform.m4)dnl
/ Every way out of a command leads through exit_clean, which leaves no secret in
/ memory and no unfinished file on the disk.

.globl	exit_clean, err_descriptor
.globl	MESSAGE, MESSAGE_NAME	/ the stack's room for a message, and a name's in that

IF(tape16 tape32)
MESSAGE = 160.
MESSAGE_NAME = 80.

/ exit_clean, exit_interrupted: as below.  The platform wipes memory, after ^C too.
IF(tape32)
.globl	exit_interrupted
exit_interrupted:
	jmp	trap_deliver_intr
exit_clean:
	mov	r0,r5
	jsr	pc,progress_end
	mov	r5,r0
IF(tape16)
exit_clean:
IF(tape16 tape32)
	jmp	sys_exit

.data
err_descriptor: tape_tty

IF(files)
.globl	exit_guard, exit_interrupted, exit_memory_end, exit_wipe_skip, exit_wipe_extra
.globl	exit_stack_depth, exit_tty_hook, exit_last_hook

MESSAGE = 400.
MESSAGE_NAME = 200.

/ How deep a command's stack goes.
CALLERS = 400.			/ beside the ChaCha core: its callers, and a signal
OTHERS = 1600.			/ in anything else: a hash, a message or the system

/ exit_guard: a command's first call.  From here on, an interrupt leads to exit_clean.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
exit_guard:
	cmp	exit_stack_depth,$OTHERS
	bhis	1f
	mov	$OTHERS,exit_stack_depth
1:	mov	err_descriptor,r0	/ if it is closed, some file may take its place
	mov	$file_scratch,r1
	jsr	pc,sys_describe
	bcc	1f
	mov	$-1,err_descriptor
1:	jsr	pc,out_start
	mov	$exit_interrupted,r0
	jmp	sys_guard

/ exit_interrupted: the handler of every interrupt.
/ in:    nothing
/ out:   does not return
/ keeps: nothing
exit_interrupted:
	mov	argv,sp			/ the stack may be at its deepest
	clr	paste_active
	jsr	pc,echo_restore
	clr	r0
	jsr	r5,die_io; <interrupted\0>; .even

/ exit_clean: tidy up and exit.
/ in:    r0 = status; sys_unfinished -> the name of a file to remove, or is 0
/ out:   does not return
/ keeps: nothing
exit_clean:
	mov	r0,r5
	jsr	pc,progress_end
	tst	sys_unfinished
	beq	1f
	jsr	pc,sys_erase
	mov	sys_unfinished,r0
	jsr	pc,sys_remove
1:	jsr	pc,*exit_tty_hook

	mov	argv,r4			/ an argument may be a key
	mov	r4,sp
	br	3f
2:	negb	(r0)			/ carry = it is not the NUL
	bicb	(r0),(r0)+
	bcs	2b
3:	mov	(r4)+,r0
	bne	2b
	mov	exit_stack_depth,r0
	jsr	pc,stack_wipe
	mov	$exit_wipe_extra,r3
3:	mov	(r3)+,r0
	mov	(r3)+,r1
	jsr	pc,clear
	cmp	r3,$exit_memory_end
	blo	3b
	clr	r3; clr r4
	mov	r5,r0
	jmp	*exit_last_hook

/ clear: set many words to zero.
/ in:    r0 -> the first, r1 points past the last
/ out:   r2 = 0
/ keeps: r3-r5
clear:
	clr	r2
	sub	r0,r1
	br	2f
1:	mov	r2,(r0)+; mov r2,(r0)+; mov r2,(r0)+; mov r2,(r0)+
	mov	r2,(r0)+; mov r2,(r0)+; mov r2,(r0)+; mov r2,(r0)+
	mov	r2,(r0)+; mov r2,(r0)+; mov r2,(r0)+; mov r2,(r0)+
	mov	r2,(r0)+; mov r2,(r0)+; mov r2,(r0)+; mov r2,(r0)+
2:	sub	$32.,r1
	bhis	1b
	add	$32.,r1
	jmp	mem_wipe

.data
err_descriptor: 2
exit_tty_hook: echo_restore	/ what puts the terminal back as it was
exit_last_hook: sys_exit	/ and what ends the program, once all is wiped

/ What is wiped, in pairs of a start and an end.
exit_wipe_extra: 0; 0		/ any part that a command names,
	_edata			/ and all of the bss,
exit_wipe_skip: _edata; _edata	/   but for this part, which was never used
exit_memory_end: _end
exit_stack_depth: CHACHA_STACK+CALLERS	/ and so many bytes below argv
ENDIF
