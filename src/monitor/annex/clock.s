/ Time.  The clock is asked to go on ticking when there is first something to wait
/ for.  Until a tick comes, time is counted in moments: a loop of that length, a call
/ of select, or a character that is read.
/
/ A second is 60 ticks, so at 50 Hz the time runs a sixth slow.  A KW11-L is started
/ at the first wait and stopped after the command.  A clock is known only by its
/ ticks, so one with no register, as on an 11/03 or 11/23, serves too.  With no
/ ticks, the loop's second is a true one on an 11/70 and about five on an 11/20.
/ Calls and characters count so that steady input does not stop the time.

.globl	clock_wait, clock_time, clock_stop, clock_interrupt, clock_countdown
.globl	clock_seconds, clock_running, SECOND

ENABLE	= 100
SECOND	= 1920.			/ moments; a character takes one at 19,200 baud
TICK	= SECOND\/60.
TURNS	= 550.			/ of the loop: 0.9 us each on an 11/70, 4.9 on an 11/20

/ clock_wait: let a little time pass.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
clock_wait:
	tst	ticking
	beq	1f
	wait
	rts	pc
1:	jsr	r5,annex_vector; 100; clock_interrupt
	mov	$ENABLE,*clock_register
	mov	$TURNS,r0
1:	dec	r0
	bne	1b

/ clock_time: count one, unless there is a clock.
/ in:    nothing
/ out:   nothing
/ keeps: r1-r5
clock_time:
	tst	ticking
	bne	1f
	mov	$1,r0

/ elapse: count time.
/ in:    r0 = moments
/ out:   nothing
/ keeps: r0-r5
elapse:
	sub	r0,clock_countdown
	sub	r0,fraction
	bgt	1f
	add	$SECOND,fraction
	add	clock_running,clock_seconds
1:	rts	pc

/ clock_interrupt: a tick.
/ in:    sp -> pc and ps
/ out:   to what was interrupted
/ keeps: r0-r5
clock_interrupt:
	mov	r0,-(sp)
	mov	$TICK,r0
	mov	r0,ticking
	movb	r0,clock_ticked
	jsr	pc,elapse
	mov	(sp)+,r0
	rti

/ clock_stop: have no more ticks counted.  The next one turns the clock off.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
clock_stop:
	jsr	r5,annex_vector; 100; clock_tick
	clr	ticking
	rts	pc

ticking: 0			/ a tick has come
clock_countdown: 0		/ moments, for whoever sets it
fraction: SECOND		/ moments until the next second
clock_running: 0		/ 1 once the program has called select
clock_seconds: 0		/ since then
