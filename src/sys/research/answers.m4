changecom(`/')dnl
/ The answers of Research Unix to the requests of ../requests.s: of the Sixth Edition,
/ and of the Seventh, whose calls 2.9BSD has too.

.globl	v7_probe

SEEK = 19.
STACK = 2560.			/ the most that a program uses, but for a tape's record
SINCR = 1344.			/ what these kernels add to that, with their rounding

/ v7_probe: claim the program, unless it is under 2.11BSD or the monitor.  Any
/ other call of theirs could crash these kernels.  This one is a seek in all of
/ them, and fails, but each skips as many words as its seek has arguments there.
/ in:    argc at 2(sp)
/ out:   r0 -> the answers; carry set if it is not ours
/ keeps: r2-r5
v7_probe:
	mov	$-1,r0			/ no descriptor, in r0 or on the stack
	mov	r0,-(sp)
	mov	r0,-(sp)
	clr	r1
	sys	SEEK
	br	elsewhere
	nop
	inc	r1			/ V6 goes on here, and V7 below
	cmp	(sp)+,(sp)+

	sub	$STACK,sp		/ an 11/40 cannot restart every instruction that
	clr	(sp)			/   would extend the stack, so do it now
	add	$STACK,sp
	mov	$SINCR,sys_stack_slack
	mov	r1,sixth
	jne	v6_start
	mov	$table,r0
	rts	pc
elsewhere:
	cmp	(sp)+,(sp)+
	sec
	rts	pc

include(`sys/unix/defs.m4')
include(`sys/research/process.m4')
include(`sys/research/files.m4')
include(`sys/research/devices.m4')
include(`sys/research/draft.m4')
include(`sys/research/lock.m4')
include(`sys/research/v6.m4')

.comm	v6_line,2		/ these stand in for line.s, if that is not linked
.comm	v7_line,2

.data
sixth:	0			/ 1 under V6

/ v6_start changes those that have labels.
	v7_exit			/ sys_exit
	guard			/ sys_guard
to_getenv:
	unix_getenv		/ sys_getenv
	moment			/ sys_moment
	jitter			/ sys_jitter
	v7_break		/ sys_grow
	open			/ sys_open
	open_output		/ sys_open_output
	v7_read			/ sys_read
to_write:
	v7_write		/ sys_write
	v7_close		/ sys_close
to_tell:
	tell			/ sys_tell
to_seek:
	seek			/ sys_seek
	describe		/ sys_describe
	describe_name		/ sys_describe_name
	is_terminal		/ sys_is_terminal
	is_magtape		/ sys_is_magtape
	modes			/ sys_modes
	create			/ sys_create
	scratch			/ sys_scratch
	unix_erase		/ sys_erase
	v7_unlink		/ sys_remove
	make_private		/ sys_make_private
	settle			/ sys_settle
	draft_open		/ sys_draft
	draft_commit		/ sys_replace
	lock			/ sys_lock
	unlock			/ sys_unlock
table:	errors
to_line: v7_line

errors:	EFAULT;	err_odd_length	/ the only bad buffer that we ever pass
	35.;	err_over_quota	/ these three are 2.9BSD's
	36.;	err_too_many_links
	37.;	err_would_block
	0;	unix_errors
