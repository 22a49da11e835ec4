/ The ways into and out of the monitor.  This is its lowest file: below
/ "guarded", as in the program, ^C may act at once.  Above, it waits for a
/ call of attend, so that the disk is never left half changed.

.globl	resident, guarded, launch, fail, attend, deliver, vectors
.globl	unwind, probing, action, trampoline

TKS	= 177560
SIGINT	= 2

resident:

/ leave: end a system call.
/ in:    sp -> r2-r5, pc and ps
/ out:   to the program, with r0 and r1
/ keeps: does not return
leave:
	clr	unwind
	mov	(sp)+,r2
	mov	(sp)+,r3
	mov	(sp)+,r4
	mov	(sp)+,r5

/ launch: enter the program, unless ^C came first.
/ in:    sp -> pc and ps
/ out:   to the program
/ keeps: does not return
launch:
	tst	pending
	bne	deliver

/ tick: the line clock's interrupt, which an 11/03 or 11/23 cannot turn off.
/ in:    sp -> pc and ps
/ out:   to what was interrupted
/ keeps: r0-r5
tick:
	rti
guarded:

/ syscall: the sys instruction.
/ in:    sp -> pc, ps, a word that is skipped, and the arguments
/ out:   r0 and r1 = the result, or carry set and r0 = errno
/ keeps: r2-r5
syscall:
	bic	$1,2(sp)
	mov	r5,-(sp)
	mov	r4,-(sp)
	mov	r3,-(sp)
	mov	r2,-(sp)
	mov	sp,unwind
	mov	10(sp),r0
	mov	$calls,r4
	add	moved,r4
1:	mov	(r4)+,r5
	tst	(r4)+
	beq	2f		/ the last entry takes the rest
	cmp	-2(r4),-2(r0)
	bne	1b
2:	add	moved,r5
	mov	16(sp),r0
	mov	20(sp),r1
	mov	22(sp),r2
	mov	24(sp),r3
	jsr	pc,(r5)
	br	leave

/ fail: as "jsr r5,fail; errno", abandon the system call or the command.
/ in:    r5 -> the error number
/ out:   to the program, or to complain
/ keeps: does not return
fail:
	mov	(r5),r0
	tst	unwind
	beq	1f
	mov	unwind,sp
	bis	$1,12(sp)
	br	leave
1:	jmp	complain

/ attend: act on a ^C that is waiting.
/ in:    nothing
/ out:   returns only if there was none
/ keeps: r0-r5
attend:
	tst	pending
	bne	deliver
	rts	pc

/ deliver: act on ^C.  A handler gets it once, and cannot return.
/ in:    nothing
/ out:   to the trampoline, as in 2.11BSD: r0 -> the handler, (sp) = SIGINT
/ keeps: does not return
deliver:
	clr	unwind
	jsr	pc,discard
	jsr	r5,shout; <^C\n\0>; .even
	mov	action,r0
	cmp	r0,$1
	blos	1f
	clr	action
	clr	-(sp)		/ no context
	clr	-(sp)		/ no code
	mov	$SIGINT,-(sp)
	jmp	*trampoline
1:	mov	$128.+SIGINT,r0
	jmp	finish

/ buserror, illegal, power, stray: the traps that end a program.
/ in:    sp -> pc
/ out:   to finish, with the status that a Unix shell would give
/ keeps: does not return
buserror:
	tst	probing
	beq	1f
	clr	probing
	jsr	r5,fail; ENXIO
1:	mov	$10.,r2
	jsr	r5,trapped; <bus error\0>; .even
illegal:
	mov	$4,r2
	jsr	r5,trapped; <illegal instruction\0>; .even
power:
	halt
stray:
	mov	$5,r2
	jsr	r5,trapped; <unexpected trap\0>; .even

/ trapped: report a trap, as in: jsr r5,trapped; <cause\0>; .even
/ in:    r5 -> cause, r2 = the signal's number; the trap's pc at 2(sp)
/ out:   to finish
/ keeps: does not return
trapped:
	mov	2(sp),r3
	mov	top,sp
	jsr	pc,reclaim
	mov	r5,r0
	jsr	pc,append
	jsr	r5,say; <, pc \0>; .even
	mov	r3,r0
	mov	$8.,r1
	jsr	pc,numeral
	jsr	pc,tell
	mov	r2,r0
	add	$128.,r0
	jmp	finish

/ vectors: set every vector, since a program may have written over them.
/ in:    nothing
/ out:   the keyboard may interrupt
/ keeps: r2-r5
vectors:
	jsr	r5,keep
	mov	$4,r0
	mov	$known,r1
	add	moved,r1
1:	mov	$stray,r2
	cmp	r0,(r1)
	bne	2f
	tst	(r1)+
	mov	(r1)+,r2
2:	add	moved,r2
	mov	r2,(r0)+
	clr	(r0)+
	cmp	r0,$400
	blo	1b
	mov	$200,*$62	/ the keyboard's priority
	mov	$300,*$102	/ and the clock's
	mov	$100,*$TKS
	rts	pc

known:	4;	buserror
	10;	illegal
	24;	power
	34;	syscall
	60;	keyboard
	100;	tick
	0

.bss
unwind:		.=.+2		/ sp in the current system call, or 0
probing:	.=.+2		/ a bus error means a missing device
action:		.=.+2		/ for SIGINT: 0, 1 to ignore it, or a handler
trampoline:	.=.+2
