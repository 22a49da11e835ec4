changecom(`/')dnl
/ 2.11BSD's answers to the requests of ../requests.s, which says what each takes
/ and gives.  They serve the stand-alone pack too, whose monitor has the same calls.

.globl	bsd_probe, bsd_table

/ bsd_probe: claim the program.  This asks nothing, and so comes last in start.s.
/ in:    nothing
/ out:   r0 -> the answers; carry clear
/ keeps: r1-r5
bsd_probe:
	mov	$bsd_table,r0
	clc
	rts	pc

include(`sys/unix/defs.m4')
include(`sys/211bsd/calls.m4')
include(`sys/211bsd/process.m4')
include(`sys/211bsd/files.m4')
include(`sys/211bsd/devices.m4')
include(`sys/211bsd/draft.m4')

.comm	bsd_line,2		/ stands in for line.s, if that is not linked

.data
	bsd_exit		/ sys_exit
	guard			/ sys_guard
	unix_getenv		/ sys_getenv
	moment			/ sys_moment
	bsd_jitter		/ sys_jitter
	bsd_brk			/ sys_grow
	open			/ sys_open
	open_output		/ sys_open_output
	bsd_read		/ sys_read
	bsd_write		/ sys_write
	bsd_close		/ sys_close
	tell			/ sys_tell
	seek			/ sys_seek
	describe		/ sys_describe
	describe_name		/ sys_describe_name
	is_terminal		/ sys_is_terminal
	is_magtape		/ sys_is_magtape
	modes			/ sys_modes
	create			/ sys_create
	scratch			/ sys_scratch
	unix_erase		/ sys_erase
	bsd_unlink		/ sys_remove
	make_private		/ sys_make_private
	bsd_settle		/ sys_settle
	draft_open		/ sys_draft
	draft_commit		/ sys_replace
	lock			/ sys_lock
	unlock			/ sys_unlock
bsd_table: errors; bsd_line

errors:	35.;	err_would_block
	69.;	err_over_quota
	0;	unix_errors
