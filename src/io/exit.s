/ Every way out of a command leads through quit, which leaves no secret in
/ memory and no unfinished file on the disk.

.globl	guard, quit, unfinished, argv, environ

SIG_IGN = 1
SIGHUP = 1
SIGINT = 2
SIGQUIT = 3
SIGPIPE = 13.
SIGTERM = 15.
SIGXCPU = 24.
SIGXFSZ = 25.
RLIMIT_CORE = 4

/ The deepest that a command's stack goes: the core, its callers and a signal.
STACK = CC_STACK+400.

/ guard: a command's first call.  Turn core dumps off and catch the signals.
/ in:    r0 = argc, r1 -> argv, as main gets them
/ out:   argv and environ are set
/ keeps: r2-r5
guard:
	jsr	r5,keep
	mov	r1,argv
	asl	r0
	add	r0,r1
	tst	(r1)+
	mov	r1,environ
	mov	$RLIMIT_CORE,r0
	mov	$action,r1		/ still all zeros
	jsr	pc,sys_setrlimit
	jsr	pc,report_start
	jsr	pc,out_start

	mov	$signals,r4
1:	clr	r2			/ one that is ignored stays so, for nohup
	jsr	pc,2f
	cmp	action,$SIG_IGN
	beq	3f
	mov	2(r4),wanted
	mov	$wanted,r2
	jsr	pc,2f
3:	cmp	(r4)+,(r4)+
	tst	(r4)
	bne	1b
	rts	pc
2:	mov	$caught,r0		/ the trampoline is the handler itself
	mov	(r4),r1
	mov	$action,r3
	jmp	sys_sigaction

/ caught: the handler of every signal.
/ in:    nothing
/ out:   does not return
/ keeps: nothing
caught:
	mov	argv,sp			/ the stack may be at its deepest
	clr	pasting
	clr	r0
	jsr	r5,trouble; <interrupted\0>; .even

/ quit: tidy up and exit.
/ in:    r0 = status; unfinished -> the name of a file to remove, or is 0
/ out:   does not return
/ keeps: nothing
quit:
	mov	r0,r5
	jsr	pc,progress_end
	mov	unfinished,r0
	beq	1f
	jsr	pc,sys_unlink
1:	jsr	pc,echo_restore

	mov	argv,r4			/ an argument may be a key
	mov	r4,sp
	br	3f
2:	tstb	(r0)
	beq	3f
	clrb	(r0)+
	br	2b
3:	mov	(r4)+,r0
	bne	2b
	mov	$STACK,r0
	jsr	pc,burn
	mov	$_edata,r0
	mov	memory_end,r1
	sub	$8.,r1
4:	clr	(r0)+; clr (r0)+; clr (r0)+; clr (r0)+
	cmp	r0,r1
	blo	4b
	clr	(r1)+; clr (r1)+; clr (r1)+; clr (r1)+
	clr	r2; clr r3; clr r4
	mov	r5,r0
	jmp	sys_exit

.data

/ A closed pipe and a file size limit come back as errors from write.
signals:
	SIGHUP;		caught
	SIGINT;		caught
	SIGQUIT;	caught
	SIGTERM;	caught
	SIGXCPU;	caught
	SIGPIPE;	SIG_IGN
	SIGXFSZ;	SIG_IGN
	0

/ A struct sigaction that blocks every signal while its handler runs.
wanted:	0; -1; -1; 0

/ These two are not in .bss, since a signal may come while quit wipes that.
argv:	0
environ: 0

.bss
action:	.=.+8.
unfinished: .=.+2
