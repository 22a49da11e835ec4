/ Some seconds of arithmetic: if standard error is a terminal, a line that grows by dots.
/ Once output has gone to a terminal there is none, since it would lie amid that.

.globl	progress_tick, progress_tick_end

EVERY = 16.			/ steps to a dot; a power of 2

/ progress_tick: count a step.
/ in:    nothing
/ out:   nothing
/ keeps: r3-r5
progress_tick:
	mov	steps,r2
	inc	steps
	bit	$EVERY-1,r2
	bne	2f
	tst	out_shown
	bne	2f
	mov	err_descriptor,r0
	jsr	pc,sys_is_terminal
	tst	r0
	beq	2f
	mov	$dot,r0
	tst	r2
	bne	1f
	jsr	pc,progress_break
	mov	$computing,r0
1:	mov	$dot+1,r1
	jmp	progress_line

/ progress_tick_end: after the last step, finish the line.
/ in:    nothing
/ out:   nothing
/ keeps: carry, r2-r5
progress_tick_end:
	rol	-(sp)
	clr	steps
	jsr	pc,progress_break
	ror	(sp)+
2:	rts	pc

.data
computing: <computing>
dot:	<.>
.even

.bss
steps:	.=.+2
