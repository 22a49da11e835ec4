/ A disk's side of gather.s, which follows it.  The two must lie within block 1 of the boot area,
/ from which call_jitter reads them: so they take no memory from a program.

.globl	bus_reset

ENABLE	= 100

	. = .+40.		/ to get past block 0

/ bus_reset: RESET, and let the terminals interrupt again.
/ in:    r3 = the distance that the monitor has moved
/ out:   nothing
/ keeps: r2-r5
bus_reset:
	clr	r1
	mov	mon_stop_hook(r3),r0
	sub	r3,r0
	cmp	r0,$trap_no_annex
	beq	1f
	mov	line_open(r3),r1
	beq	1f
	mov	*$RCSR,r0
1:	reset
	mov	$ENABLE,*$TKS
	tst	r1
	beq	1f
	mov	r0,*$RCSR
1:	rts	pc
