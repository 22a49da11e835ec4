/ What differs from boot to boot on a bare machine.  It is gathered once, when a
/ program first asks: the loops that fit in each of 128 ticks of the line clock, or
/ with no clock, the loops that kbd_getc has counted before each key.
/
/ A simulator counts out its ticks in instructions, and takes the host's time into
/ account only once in 60 ticks.  A RESET has it start afresh, with ticks that are
/ very short.  So after each tick that is too long for any real machine comes a
/ RESET, and the short ones are not held against the time that we may take.
/
/ This runs at any address, and ^C may stop it at once.  It reaches the rest of the
/ monitor by way of r3.  bus_reset is the disk's or the tape's.

.globl	jitter_stamp, jitter_gather, JITTER_TICKS

ENABLE	= 100			/ in the clock's register
EOT	= 4

JITTER_TICKS = 128.
TICK	= 64.			/ what a tick takes from the budget
BUDGET	= JITTER_TICKS*TICK
SHORT	= 8192.			/ loops; after a RESET, a tick of fewer takes only 1

APART	= 4			/ loops by which a key's wait must differ from the last, mod 256,
KEYS	= 12.			/   and how many keys must

jitter_stamp: _end		/ see call_jitter

/ jitter_gather: add the jitter to some bytes.
/ in:    r3 = the distance that the monitor has moved, r4 -> 16 bytes, even
/ out:   carry clear
/ keeps: r3
jitter_gather:
	mov	r4,-(sp)
	mov	$kbd_spins,-(sp)
	add	r3,(sp)
again:	tstb	jitter_gathered(r3)
	bne	fold
	tstb	clock_ticked(r3)
	bne	by_ticks

	mov	(sp),r1
	mov	$KEYS,r2
	mov	$15.,r4
1:	movb	(r1)+,r0
	movb	(r1),r5
	sub	r5,r0
	add	$APART,r0
	cmpb	$2*APART,r0
	sbc	r2
	dec	r4
	bne	1b
	tst	r2
	ble	done
	jsr	r5,con_print(r3); <type keys at random, then ^D\n\0>; .even
1:	jsr	pc,kbd_getc(r3)
	jsr	pc,kbd_drop_line(r3)
	bic	$!177,r0
	cmp	r0,$EOT
	bne	1b
	br	again

by_ticks:
	mov	$BUDGET,r2
	clr	-(sp)			/ SHORT, once there has been a RESET
	mov	sp,r5			/ r5 = 0 if there has been no short tick since that
count:	clr	r0
	clr	r1
	clrb	clock_ticked(r3)
	mov	$ENABLE,*clock_register(r3)
1:	add	$1,r0; adc r1
	tstb	clock_ticked(r3)
	beq	1b
	sub	$TICK,r2
	tst	r1
	bne	1f
	mov	sp,r5
	cmp	r0,(sp)
	bhis	1f
	add	$TICK-1,r2
1:	mov	2(sp),r4
	add	$16.,r4
1:	add	-(r4),r0
	swab	r0
	mov	r0,(r4)
	cmp	r4,2(sp)
	bne	1b
	tst	r1
	beq	2f
	tst	r5
	beq	2f
	tst	(sp)
	bne	1f
	mov	$SHORT,(sp)
	mov	$BUDGET,r2		/ the ticks so far may have taken no time
1:	sub	$TICK,r2
	jsr	pc,con_drain(r3)
	jsr	pc,bus_reset
	clr	r5
	br	count			/ which gives the devices time to recover
2:	tst	r2
	bgt	count
	tst	(sp)+

done:	incb	jitter_gathered(r3)
fold:	mov	(sp)+,r1
	mov	(sp)+,r0
	mov	$8.,r2
1:	add	(r1)+,(r0)+
	dec	r2
	bne	1b
	clc
	rts	pc
