/ The KL11's keyboard.  Its interrupt only fills a ring: echo and editing happen
/ there when a line is read.  A ring half full asks the terminal to pause.
/
/ Characters are known by number.  From "kbd_taken" to "kbd_seen" lies the edited line,
/ with a NUL for whatever was dropped from it, and from there to "kbd_typed" the rest.
/
/ The drivers of this folder and jitter/gather.s serve both the monitor and a paper tape.
/ Each of those supplies:
/	kbd_ring, RING, RING_HALF, RING_WRAP, kbd_spins		the keyboard's memory
/	trap_intr_action, trap_border, trap_check_intr, trap_deliver_intr	for ^C
/	clock_register, bus_reset, fail_EIO

.globl	kbd_interrupt, kbd_getc, kbd_cell, kbd_discard, kbd_drop_line, kbd_taken, kbd_seen
.globl	kbd_pending, kbd_held, kbd_wanted, kbd_typed, kbd_lost, TKS, TKB, XON

TKS	= 177560
TKB	= 177562
OVERRUN	= 40000			/ in a DL11's TKB: the character before this was not read
INTR	= 3
XON	= 21
XOFF	= 23

/ kbd_interrupt: the interrupt.
/ in:    a character in TKB
/ out:   to what was interrupted, or to trap_deliver_intr
/ keeps: r0-r5
kbd_interrupt:
	mov	*$TKB,-(sp)	/ at once: SIMH 3.12 may bring two keys in a row
	bit	$OVERRUN,(sp)
	beq	1f
	mov	sp,kbd_lost
1:	mov	r1,-(sp)
	mov	2(sp),r1
	bic	$!177,r1
	beq	3f
	cmp	r1,$INTR
	beq	1f
	sub	$XON,r1
	bit	$![XOFF-XON],r1
	beq	2f

	mov	kbd_typed,r1
	sub	kbd_taken,r1
	cmp	r1,$RING_HALF
	blo	4f
	mov	$XOFF,kbd_wanted
4:	bic	$RING-1,r1
	bis	r1,kbd_lost	/ after an overflow, nothing is stored until
	bne	4f		/   kbd_getc has come to the gap and reported it
	mov	kbd_typed,r1
	jsr	pc,kbd_cell
	movb	2(sp),(r1)
	inc	kbd_typed
4:	tst	con_printing
	bne	3f
	jsr	pc,con_flow
	br	3f

1:	cmp	trap_intr_action,$1
	beq	3f
	mov	kbd_typed,cut
	mov	r1,kbd_pending
	clr	r1
2:	mov	r1,kbd_held

3:	mov	4(sp),r1	/ where were we?
	cmp	r1,trap_border
	bhis	1f
	tst	kbd_pending
	beq	2f
	clr	-(sp)		/ go on at priority 0
	jsr	pc,4f
	jmp	trap_deliver_intr
1:	sub	pc,r1
1:	sub	$look-1b,r1
	cmp	r1,$looked-look
	bhi	2f
	sub	r1,4(sp)	/ about to wait for what has just come: look again
2:	mov	(sp)+,r1
	clr	(sp)+
4:	rti

/ kbd_getc: wait for the next character.  Fails where input was lost.  A machine
/ with no clock counts loops meanwhile, until it has its jitter.
/ in:    nothing
/ out:   r0 = character, with any parity bit; r1 -> its place in the ring, which is now a NUL
/ keeps: r2-r5
kbd_getc:
	jsr	pc,trap_check_intr
	mov	kbd_seen,r1
	cmp	kbd_typed,r1
	bne	2f
	mov	$XON,kbd_wanted
	jsr	pc,con_drain
look:
	tst	kbd_pending
	bne	kbd_getc
	cmp	kbd_typed,r1
	bne	kbd_getc
	tst	kbd_lost
	bne	1f
	tst	clock_ticked
	beq	3f
looked:
	wait
	br	kbd_getc
3:	bis	$!17,r1		/ 16 bytes before the ring are kbd_spins
	add	kbd_ring,r1
	incb	(r1)
	br	kbd_getc
1:	jsr	pc,kbd_drop_line
	clr	kbd_lost
	jsr	r5,con_print; <\n[input lost]\n\0>; .even
	fail_EIO
2:	inc	kbd_seen
	jsr	pc,kbd_cell
	movb	(r1),r0
	clrb	(r1)
	rts	pc

/ kbd_discard: forget ^C and everything typed before it.
/ kbd_drop_line: forget what is left of the edited line.  Neither leaves a copy.
/ in:    nothing
/ out:   nothing
/ keeps: r0, r2-r5
kbd_discard:
	clr	kbd_pending
	clr	kbd_lost
	cmp	kbd_seen,cut
	bpl	kbd_drop_line
	mov	cut,kbd_seen
kbd_drop_line:
	mov	kbd_taken,r1
	cmp	r1,kbd_seen
	beq	1f
	jsr	pc,kbd_cell
	clrb	(r1)
	inc	kbd_taken
	br	kbd_drop_line

/ kbd_cell: a character's place in the ring.
/ in:    r1 = its number
/ out:   r1 -> the place
/ keeps: r0, r2-r5
kbd_cell:
	bic	$RING_WRAP,r1
	add	kbd_ring,r1
1:	rts	pc

.data
kbd_wanted: XON			/ what we ask of the terminal

.bss
kbd_typed: .=.+2		/ characters stored, ever,
kbd_seen: .=.+2			/   edited
kbd_taken: .=.+2		/   and removed
cut:	.=.+2			/ typed, at the last ^C
kbd_pending: .=.+2		/ that ^C has yet to act
kbd_lost: .=.+2			/ the ring overflowed, or the keyboard did
kbd_held: .=.+2			/ the terminal has asked us to pause
