/ The answers of V7 and 2.9BSD to the optional requests of ../requests_line.s.
/ v6line.s has those in which V6 differs.  For each routine with no header:
/ in and out: as for its request; but on failure r0 = errno
/ keeps: nothing

.globl	v7_line, v6_line, v7_kill, v7_modes, v7_restore, v7_await, v7_heed_signals
.globl	v7_exec

WAIT = 7
TIME = 13.
GETPID = 20.
ALARM = 27.
SIGHUP = 1
SIGPIPE = 13.
SIGALRM = 14.
RAW = 40
PARITY = 300

v7_kill: jsr r5,v7_trap_fd; sys 37.
v7_exec: jsr r5,v7_trap; sys 11.
v7_exece: jsr r5,v7_trap; sys 59.

raw:
	mov	$RAW,r2
	mov	$PARITY,r5

/ v7_modes: change a terminal's modes, for sys_raw.
/ in:    r0 = descriptor, r1 = speed, r2 = the flags to set, r5 = those to keep
/ out:   on failure carry set, r0 = errno
/ keeps: nothing
v7_modes:
	mov	r0,r3
	mov	r1,r4
	mov	$unix_was,r1
	jsr	pc,v7_gtty
	bcs	1f
	mov	r2,r0
	mov	r5,r1
	jsr	pc,unix_modes
	jmp	v7_stty

v7_restore:
	mov	unix_line,r0
	mov	$-1,unix_line
	mov	$unix_was,r1
	jmp	v7_stty

/ v7_await: wait for the command to end.
/ in:    nothing
/ out:   as for sys_reap, but on failure r0 = errno
/ keeps: r2-r5
v7_await:
	sys	WAIT
	bcs	1f
	cmp	r0,unix_child
	bne	v7_await
	jmp	unix_ended
1:	rts	pc

/ These make their calls under an alarm, which fails them with EINTR.
read_soon:
	mov	$v7_read,r5
	br	1f
reap:
	mov	$v7_await,r5
1:	jsr	pc,wind
	jsr	pc,(r5)
	mov	r0,r3
	ror	r4			/ keep carry
	clr	r0
	sys	ALARM
	mov	r3,r0
	rol	r4
	rts	pc

/ ring: the alarm's handler.  It may have come before the call began, so it winds again.
/ wind: set the alarm.
/ in:    for ring, sp -> pc and ps
/ out:   nothing
/ keeps: r0-r5
ring:
	jsr	pc,wind
	rti
wind:
	mov	r0,-(sp)
	mov	r1,-(sp)
	mov	$SIGALRM,r0
	mov	$ring,r1
	jsr	pc,v7_signal
	mov	$1,r0
	sys	ALARM
	mov	(sp)+,r1
	mov	(sp)+,r0
	rts	pc

seconds:
	sys	TIME
	mov	r1,r0
	rts	pc

log_out:
	mov	r0,r3
	clr	r1			/ V6 does not give the parent's number
	sys	GETPID
	mov	r1,r4
	mov	r3,r0
	mov	$v7_kill,r5
	jmp	unix_log_out

name_limit:
	mov	$14.,r0
	clc
	rts	pc

/ V7 refuses the call, which is as good as finding no link.
is_link:
	mov	$unix_status,r1
	mov	$2,r2
	jsr	pc,v7_readlink
	mov	$1,r0
	sbc	r0
	rts	pc

publish:
	mov	r0,r3
	jsr	pc,sys_settle
	mov	$unix_draft,r0
	mov	unix_given,r1
	jsr	pc,v7_link
	bcs	1f
	jmp	unix_publish
1:	rts	pc

spawn:
	mov	$2f,r1
	jmp	unix_spawn
2:	jsr	pc,v7_heed_signals
	jsr	pc,unix_shell
	jmp	v7_exece

/ v7_heed_signals: for the command, undo sys_guard's ignoring of SIGPIPE, and nohup's
/ of SIGHUP.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
v7_heed_signals:
	mov	$SIGHUP,r0
	jsr	pc,1f
	mov	$SIGPIPE,r0
1:	clr	r1
	jmp	v7_signal

abandon:
	mov	unix_child,r0
	beq	1f
	clr	unix_child
	mov	$SIGHUP,r1
	jmp	v7_kill
1:	rts	pc

.data
v7_line:
	raw			/ sys_raw
	v7_restore		/ sys_restore
	read_soon		/ sys_read_soon
	seconds			/ sys_seconds
	unix_is_console		/ sys_is_console
	log_out			/ sys_log_out
	name_limit		/ sys_name_limit
	is_link			/ sys_is_link
	publish			/ sys_publish
	spawn			/ sys_spawn
	reap			/ sys_reap
	abandon			/ sys_abandon
	v7_change_dir		/ sys_change_dir
	v7_make_dir		/ sys_make_dir
	v7_read_dir		/ sys_read_dir

v6_line:
	v6_raw			/ sys_raw
	v6_restore		/ sys_restore
	v6_read_soon		/ sys_read_soon
	seconds			/ sys_seconds
	unix_is_console		/ sys_is_console
	log_out			/ sys_log_out
	name_limit		/ sys_name_limit
	v6_is_link		/ sys_is_link
	publish			/ sys_publish
	v6_spawn		/ sys_spawn
	v6_reap			/ sys_reap
	abandon			/ sys_abandon
	v7_change_dir		/ sys_change_dir
	v7_make_dir		/ sys_make_dir
	v7_read_dir		/ sys_read_dir
