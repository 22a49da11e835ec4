/ V6's terminals and its want of an alarm.  For each routine with no header:
/ in and out: as for its request in ../requests_line.s; but on failure r0 = errno
/ keeps: nothing

.globl	v6_raw, v6_restore, v6_read_soon, v6_reap, v6_is_link

GETPID = 20.
SLEEP = 35.
SIG_IGN = 1
SIGINT = 2
SIGQUIT = 3
SIGTRC = 5			/ which, once caught, stays caught
SIGKILL = 9.
SIGPIPE = 13.			/ the last
CRMOD = 20
KEPT = 301			/ parity, and hanging up on the last close
STACK = 2560.			/ as v7_probe has extended it

/ A raw terminal would cost a read for each character, and hold only 128.  So it
/ stays cooked, which frames allow for, and its interrupt keys are ignored.
v6_raw:
	tst	r2
	beq	1f
	mov	r0,r4
	mov	r1,r5
	mov	$SIGINT,r0
	jsr	pc,ignore
	mov	$SIGQUIT,r0
	jsr	pc,ignore
	mov	r4,r0
	mov	r5,r1
1:	mov	$CRMOD,r2
	mov	$KEPT,r5
	jmp	v7_modes

v6_restore:
	mov	ticker,r0
	beq	1f
	clr	ticker
	mov	$SIGKILL,r1
	jsr	pc,v7_kill
1:	jmp	v7_restore

v6_is_link:
	clr	r0
	rts	pc

/ A child signals us every second.  That is ignored but during these calls, which it
/ fails with EINTR.
v6_read_soon:
	mov	$v7_read,r5
	br	1f
v6_reap:
	mov	$v7_await,r5
1:	mov	r0,r3
	mov	r1,r4
	tst	ticker
	bne	2f
	jsr	pc,deafen
	sys	GETPID
	mov	r0,parent
	jsr	pc,unix_fork
	bcs	3f
	beq	tick
	mov	r0,ticker
2:	mov	$SIGTRC,r0
	mov	$ticked,r1
	jsr	pc,v7_signal
	mov	r3,r0
	mov	r4,r1
	jsr	pc,(r5)
	mov	r0,r3
	ror	r4			/ keep carry
	jsr	pc,deafen
	mov	r3,r0
	rol	r4
3:	rts	pc
ticked:	rti

/ deafen, ignore: ignore the ticks, or another signal.
/ in:    for ignore, r0 = its number
/ out:   nothing
/ keeps: r2-r5
deafen:
	mov	$SIGTRC,r0
ignore:
	mov	$SIG_IGN,r1
	jmp	v7_signal

/ tick: that child.  It gives up its files, its secrets and most of its memory.
/ in:    nothing
/ out:   exits when its parent has
/ keeps: nothing
tick:
	mov	$SIGPIPE,r2
1:	mov	r2,r0
	jsr	pc,ignore
	dec	r2
	bne	1b
	jsr	pc,unix_shut
	mov	parent,r5
	mov	$_edata,r0
	mov	$_end,r1
	sub	r0,r1
	jsr	pc,mem_wipe
	clr	r0			/ the stack, from its top
	mov	argv,r1
	sub	$STACK,r1
1:	clr	-(r0)
	cmp	r0,r1
	bhi	1b
	mov	$2f,r0
	jsr	pc,v7_break
1:	mov	$1,r0
	sys	SLEEP
	mov	r5,r0
	mov	$SIGTRC,r1
	jsr	pc,v7_kill		/ which is linked before this file
	bcc	1b
	jmp	v7_exit
2:

.bss
ticker:	.=.+2			/ its number, or 0
parent:	.=.+2
