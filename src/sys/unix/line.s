/ The parts of their answers to the optional requests that the Unix systems share.  fork and
/ pipe are alike in all, and so is dup if its descriptor is both in r0 and on the stack.

.globl	unix_fork, unix_spawn, unix_shut, unix_shell, unix_ended, unix_publish
.globl	unix_is_console, unix_log_out, unix_modes, unix_child, unix_line, unix_was
.globl	unix_line_errors, err_nothing_yet, err_no_commands, sys_forked
.globl	NO_DIRECTORIES, MKDIR_FAILED

FORK = 2
DUP = 41.
PIPE = 42.
NOFILE = 30.			/ the most descriptors in any of them

EINTR = 4
ENOSYS = 78.
NO_DIRECTORIES = 200.		/ these two are our own
MKDIR_FAILED = 201.

SIGKILL = 9.
HANG_UP = 400			/ as a speed: not "leave it", and yet a byte of 0

SG_FLAGS = 4			/ in a struct sgttyb
ST_RDEV = 12.

/ unix_fork: make a child.
/ in:    nothing
/ out:   r0 = its number, or 0 in the child, with Z set by that; on failure carry
/        set, r0 = errno
/ keeps: r2-r5
unix_fork:
	inc	sys_forked
	sys	FORK
	br	1f
	dec	sys_forked
	bit	r0,r0
	rts	pc
1:	clr	r0
	rts	pc

/ unix_spawn: answer sys_spawn.
/ in:    r0 -> the command, r1 -> a routine for the child, which gets that in r0,
/        and returns only if it cannot run it
/ out:   r0, r1 = descriptors; on failure carry set, r0 = errno
/ keeps: nothing
unix_spawn:
	mov	r0,command
	mov	r1,r5
1:	jsr	pc,open_null		/ no pipe may be 0, 1 or 2
	bcs	2f
	cmp	r0,$2
	blos	1b
	jsr	pc,sys_close

2:	sys	PIPE
	bcs	4f
	mov	r0,r2
	mov	r1,-(sp)
	sys	PIPE
	bcs	3f
	mov	r0,r3
	mov	r1,r4
	jsr	pc,unix_fork
	bcs	2f
	beq	child
	mov	r0,unix_child
	mov	r4,r0
	jsr	pc,sys_close
	mov	(sp)+,r0
	jsr	pc,sys_close
	mov	r2,r0
	mov	r3,r1
	clc
	rts	pc

2:	mov	r0,r5
	mov	r3,r0
	jsr	pc,sys_close
	mov	r4,r0
	jsr	pc,sys_close
	mov	r5,r0
3:	mov	r0,r5
	mov	r2,r0
	jsr	pc,sys_close
	mov	(sp)+,r0
	jsr	pc,sys_close
	mov	r5,r0
	sec
4:	rts	pc

child:	clr	r2
	mov	$3,r3
	jsr	pc,close_some
	jsr	pc,open_null
	mov	(sp),r0
	jsr	pc,dup
	mov	r4,r0
	jsr	pc,dup
	mov	r3,r2
	jsr	pc,unix_shut
	mov	command,r0
	jsr	pc,(r5)
	mov	$127.,r0
	jmp	sys_exit

/ open_null, dup: open /dev/null, or copy a descriptor, to the lowest that is free.
/ in:    for dup, r0 = descriptor
/ out:   r0 = the new one; carry set on failure
/ keeps: r2-r5
open_null:
	mov	$null,r0
	jmp	sys_open
dup:
	jsr	r5,bsd_trap; sys DUP; rts pc

/ unix_shut, close_some: close all the descriptors from one on, or up to another.
/ in:    r2 = the first; for close_some, r3 = the first to be left open
/ out:   nothing
/ keeps: r4, r5; close_some keeps r3
unix_shut:
	mov	$NOFILE,r3
close_some:
	mov	r2,r0
	jsr	pc,sys_close
	inc	r2
	cmp	r2,r3
	blo	close_some
	rts	pc

/ unix_shell: get the arguments for an exec of the command.  V6 has no use for r2.
/ in:    nothing
/ out:   r0 -> the shell's name, r1 -> its arguments, r2 -> our environment
/ keeps: r3-r5
unix_shell:
	mov	sys_environ,r2
	mov	$shell,r0
	mov	$words,r1
	rts	pc

/ unix_ended: finish the answer to sys_reap.
/ in:    r1 = the status that wait gave
/ out:   r0 = what sys_reap gives; carry clear
/ keeps: r2-r5
unix_ended:
	clr	unix_child
	mov	r1,r0
	bic	$!177,r0
	beq	1f
	add	$128.,r0
	rts	pc
1:	swab	r1
	bisb	r1,r0
	rts	pc

/ unix_publish: finish the answer to sys_publish, once link has given the draft its name.
/ in:    r3 = its descriptor
/ out:   carry clear
/ keeps: r2-r5
unix_publish:
	mov	sys_unfinished,r0
	clr	sys_unfinished
	jsr	pc,sys_remove
	mov	r3,r0
	jsr	pc,sys_settle
	clc
	rts	pc

/ unix_is_console: answer sys_is_console.  That is the first unit of the first driver.
/ in:    r0 = descriptor
/ out:   r0 = 1 or 0; carry clear
/ keeps: r2, r4, r5
unix_is_console:
	mov	r0,r3
	jsr	pc,sys_is_terminal
	tst	r0
	beq	1f
	mov	r3,r0
	mov	$described,r1
	jsr	pc,sys_describe
	clr	r0
	cmp	unix_status+ST_RDEV,$1; adc r0
1:	rts	pc

/ unix_log_out: answer sys_log_out.  Group 0 is all of the login, unless its shell has
/ job control; that shell is then our parent.
/ in:    r0 = descriptor, r4 = the parent's number, r5 -> the system's kill
/ out:   returns only if it fails
/ keeps: nothing
unix_log_out:
	mov	$HANG_UP,r1
	clr	r2
	jsr	pc,sys_raw
	cmp	r4,$1
	blos	1f			/ init
	mov	r4,r0
	jsr	pc,2f
1:	clr	r0
2:	mov	$SIGKILL,r1
	jmp	(r5)

/ unix_modes: make the modes for sys_raw, from those in unix_was, which keep the speed.
/ in:    r0 = the flags to set, r1 = those to keep; r3 = descriptor, r4 = speed, or 0
/ out:   r0 = descriptor, r1 -> a struct sgttyb
/ keeps: r2-r5
unix_modes:
	com	r1
	mov	unix_was+SG_FLAGS,modes+SG_FLAGS
	bic	r1,modes+SG_FLAGS
	bis	r0,modes+SG_FLAGS
	tst	r4
	beq	1f
	movb	r4,unix_was
	movb	r4,unix_was+1
1:	mov	unix_was,modes
	mov	r3,unix_line
	mov	r3,r0
	mov	$modes,r1
	rts	pc

.data
unix_line: -1			/ the terminal that sys_raw has changed
modes:	0; <#@>; 0		/ no frame has that erase or that kill
words:	shell+5; dash_c
command: 0; 0
unix_line_errors:
	EINTR;	err_nothing_yet
	ENOSYS;	err_no_commands
	NO_DIRECTORIES; no_directories
	MKDIR_FAILED; mkdir_failed
	0;	0
shell:	</bin/sh\0>
dash_c:	<-c\0>
err_nothing_yet: <nothing yet\0>
err_no_commands: <commands are not run here\0>
no_directories: <the pack has no directories\0>
mkdir_failed: <mkdir failed\0>
null:	</dev/null\0>
.even

.bss
described: .=.+F_BYTES
unix_was: .=.+6			/ its struct sgttyb
unix_child: .=.+2		/ the command's process, or 0
sys_forked: .=.+2		/ not 0 in a child, which must leave the line alone
