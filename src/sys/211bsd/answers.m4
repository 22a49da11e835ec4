changecom(`/')dnl
/ 2.11BSD's answers to the requests of ../requests.s, which says what each takes
/ and gives.  They serve the stand-alone pack too, whose monitor has the same calls.

.globl	bsd_probe, bsd_table, bsd_errors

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
	bsd_line
bsd_table: bsd_errors
	sys_read;		bsd_read
	sys_write;		bsd_write
	sys_describe;		describe
	sys_describe_name;	describe_name
	sys_open;		open
	sys_open_output;	open_output
	sys_close;		bsd_close
	sys_tell;		tell
	sys_seek;		seek
	sys_is_terminal;	is_terminal
	sys_is_magtape;		is_magtape
	sys_modes;		modes
	sys_create;		create
	sys_scratch;		scratch
	sys_erase;		unix_erase
	sys_remove;		bsd_unlink
	sys_make_private;	make_private
	sys_settle;		bsd_settle
	sys_draft;		draft_open
	sys_replace;		draft_commit
	sys_lock;		lock
	sys_unlock;		unlock
	sys_guard;		guard
	sys_getenv;		unix_getenv
	sys_moment;		moment
	sys_jitter;		bsd_jitter
	sys_grow;		bsd_brk
	sys_exit;		bsd_exit

bsd_errors:
	35.;	err_would_block
	69.;	err_over_quota
	0;	unix_errors
