/ Waiting for input.

.globl	await_input, await_within

/ await_input: wait until a read would not.
/ in:    r4 -> slot
/ out:   nothing
/ keeps: r2-r5
1:	jsr	pc,clock_wait
await_input:
	jsr	pc,readable
	bcs	1b
	rts	pc

/ await_within: likewise, but no longer than a time.
/ in:    r4 -> slot, r3 = seconds
/ out:   carry set if the time ran out
/ keeps: r2, r4, r5
await_within:
	clr	clock_countdown
1:	jsr	pc,readable
	bcc	3f
	tst	clock_countdown
	bgt	2f
	sub	$1,r3
	bcs	3f
	mov	$SECOND,clock_countdown
2:	jsr	pc,clock_wait
	br	1b
3:	rts	pc

/ readable: would a read return at once?  Only the two terminals can say no.
/ in:    r4 -> slot
/ out:   carry set if not
/ keeps: r2-r5
readable:
	jsr	pc,trap_check_intr
	cmp	(r4),$TTY
	bne	1f
	jmp	typing_ready
1:	cmp	(r4),$TTY1
	clc
	bne	3b
	jsr	pc,typing_edit
	jsr	pc,line_ready
	bis	line_lost,r0
	cmp	r0,$1
	rts	pc
