/ Where every program begins.

.globl	start, argv

/ start: find out which system this is, run the program's main, and exit with
/ the status that it returns.
/ in:    sp -> argc, then argv
/ out:   to main: r0 = argc, r1 -> argv, as does "argv"
/ keeps: does not return
start:
	mov	sp,r1
	tst	(r1)+
	mov	r1,argv
	mov	$systems,r2
1:	jsr	pc,*(r2)+
	bcs	1b
	mov	r0,sys_answers
	mov	argv,r1
	mov	r1,r0
1:	tst	(r0)+
	bne	1b
	mov	r0,sys_environ
	mov	(sp),r0
	jsr	pc,main
	jmp	sys_exit

.data

/ The systems, in the order in which they are tried.  For each routine:
/ in:    nothing
/ out:   r0 -> its answers, as requests.s wants them; carry set if the program
/        is running under some other system
/ keeps: r2-r5
systems:
	v7_probe
	bsd_probe

argv:	0			/ not in .bss, which a program wipes as it ends
