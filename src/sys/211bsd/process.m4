/ Signals and the clock.

SIG_IGN = 1
SIGHUP = 1
SIGINT = 2
SIGQUIT = 3
SIGPIPE = 13.
SIGTERM = 15.
SIGXCPU = 24.
SIGXFSZ = 25.
RLIMIT_CORE = 4

.text

/ guard: answer sys_guard.  A handler that never returns can be its own trampoline.
/ in:    r0 -> the handler
/ out:   carry clear
/ keeps: nothing
guard:
	mov	r0,r5
	mov	$RLIMIT_CORE,r0
	mov	$action,r1		/ still all zeros
	jsr	pc,bsd_setrlimit
	mov	$signals,r4
	mov	r5,wanted
	jsr	pc,1f
	mov	$SIG_IGN,wanted
1:	clr	r2			/ one that is ignored stays so, for nohup
	jsr	pc,3f
	cmp	action,$SIG_IGN
	beq	2f
	mov	$wanted,r2
	jsr	pc,3f
2:	inc	r4
	tstb	(r4)
	bne	1b
	inc	r4
	rts	pc
3:	mov	r5,r0
	movb	(r4),r1
	mov	$action,r3
	jmp	bsd_sigaction

/ moment: answer sys_moment.
/ in:    r0 -> 16 bytes
/ out:   they begin with a struct timeval and the process's number
/ keeps: r3-r5
moment:
	mov	r0,r2
	clr	r1
	jsr	pc,bsd_gettimeofday
	jsr	pc,bsd_getpid
	mov	r0,8.(r2)
	rts	pc

.data
signals:
	.byte	SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU, 0	/ to catch
	.byte	SIGPIPE, SIGXFSZ, 0				/ to leave to write
	.even

/ A struct sigaction that blocks every signal while its handler runs.
wanted:	0; -1; -1; 0

.bss
action:	.=.+8.
