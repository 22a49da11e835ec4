/ 2.11BSD's answers to the optional requests of ../requests_line.s, and the pack's.
/ For each routine:
/ in and out: as for its request; but on failure r0 = errno
/ keeps: nothing

.globl	bsd_line

EINTR = 4
ENOMEM = 12.
EEXIST = 17.
ENOTTY = 25.
ENOSYS = 78.
WNOHANG = 1
SIGHUP = 1
SIGPIPE = 13.
SIGXFSZ = 25.

TIOCGETP_HI = 40006;	TIOCGETP_LO = 72010
TIOCSETP_HI = 100006;	TIOCSETP_LO = 72011
RAW = 40
PARITY = 300

bsd_wait4: jsr r5,bsd_trap; sys 7; rts pc
bsd_link: jsr r5,bsd_trap; sys 9.; rts pc
bsd_getppid: jsr r5,bsd_trap; sys 27.; rts pc
bsd_kill: jsr r5,bsd_trap; sys 37.; rts pc
bsd_execve: jsr r5,bsd_trap; sys 59.; rts pc
bsd_setpgrp: jsr r5,bsd_trap; sys 82.; rts pc
bsd_killpg: jsr r5,bsd_trap; sys 146.; rts pc

raw:
	mov	r0,r5
	mov	r1,r4
	mov	$TIOCGETP_HI,r1
	mov	$TIOCGETP_LO,r2
	mov	$unix_was,r3
	jsr	pc,bsd_ioctl
	bcs	2f
	mov	$RAW,r0
	mov	$PARITY,r1
	mov	r5,r3
	jsr	pc,unix_modes
	mov	r1,r3
	jsr	pc,1f
	bcc	2f
	cmp	r0,$ENOTTY		/ the pack has had no room for its annex
	sec
	bne	2f
	mov	$ENOMEM,r0
	rts	pc
restore:
	mov	unix_line,r0
	mov	$-1,unix_line
	mov	$unix_was,r3
1:	mov	$TIOCSETP_HI,r1
	mov	$TIOCSETP_LO,r2
	jmp	bsd_ioctl
2:	rts	pc

read_soon:
	mov	r0,r4
	mov	r1,r5
	clr	-(sp)			/ an fd_set is of longs, high word first
	clr	-(sp)
	sec
1:	rol	2(sp)
	rol	(sp)
	dec	r0
	bpl	1b
	mov	sp,r1
	mov	$a_second,-(sp)
	clr	-(sp)
	clr	-(sp)
	mov	r1,-(sp)
	mov	r4,-(sp)
	inc	(sp)
	clr	-(sp)
	sys	93.			/ select
	rol	r1			/ keep carry
	add	$16.,sp
	ror	r1
	bcs	2b
	tst	r0
	beq	not_yet
	mov	r4,r0
	mov	r5,r1
	jmp	bsd_read

seconds:
	mov	$unix_status,r0
	clr	r1
	jsr	pc,bsd_gettimeofday
	mov	unix_status+2,r0
	rts	pc

log_out:
	mov	r0,r3
	jsr	pc,bsd_getppid
	mov	r0,r4
	mov	r3,r0
	mov	$bsd_kill,r5
	jmp	unix_log_out

name_limit:
	mov	$63.,r0
	clc
	rts	pc

is_link:
	mov	$unix_status,r1
	mov	$2,r2
	jsr	pc,bsd_readlink
	mov	$1,r0
	sbc	r0
	rts	pc

/ The pack has no link, but neither has it another process to race with.
publish:
	mov	r0,r3
	jsr	pc,bsd_settle
	bcs	1f
	mov	$unix_draft,r0
	mov	unix_given,r1
	jsr	pc,bsd_link
	bcs	2f
	jmp	unix_publish
2:	cmp	r0,$ENOSYS
	bne	fail
	mov	unix_given,r0
	mov	$unix_status,r1
	jsr	pc,bsd_stat
	mov	$EEXIST,r0
	bcc	fail
	mov	$unix_draft,r0
	mov	unix_given,r1
	jsr	pc,bsd_rename
	bcs	1f
	clr	sys_unfinished
1:	rts	pc

spawn:
	mov	$1f,r1
	jmp	unix_spawn
1:	jsr	pc,bsd_getpid		/ a group of its own, for "abandon"
	mov	r0,r1
	jsr	pc,bsd_setpgrp
	mov	$SIGPIPE,r1		/ sys_guard had these ignored
	jsr	pc,2f
	mov	$SIGXFSZ,r1
	jsr	pc,2f
	mov	$SIGHUP,r1		/ and init or nohup may have had this
	jsr	pc,2f
	jsr	pc,unix_shell
	jmp	bsd_execve
2:	mov	$by_default,r2
	clr	r3
	jmp	bsd_sigaction

reap:
	mov	$-1,r0			/ any child, since some may have been abandoned
	mov	$unix_status,r1
	mov	$WNOHANG,r2
	clr	r3
	jsr	pc,bsd_wait4
	bcs	fail
	tst	r0
	beq	not_yet
	cmp	r0,unix_child
	bne	reap
	mov	unix_status,r1
	jmp	unix_ended
not_yet:
	mov	$EINTR,r0
fail:	sec
	rts	pc

abandon:
	mov	unix_child,r2
	beq	1f
	clr	unix_child
	mov	$bsd_kill,r3		/ in case it has no group yet
	jsr	pc,2f
	mov	$bsd_killpg,r3
2:	mov	r2,r0
	mov	$SIGHUP,r1
	jmp	(r3)
1:	rts	pc

.data
bsd_line:
	raw			/ sys_raw
	restore			/ sys_restore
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
	bsd_change_dir		/ sys_change_dir
	bsd_make_dir		/ sys_make_dir
	bsd_read_dir		/ sys_read_dir

a_second: 0; 1; 0; 0		/ a struct timeval

.bss
by_default: .=.+8.		/ a struct sigaction
