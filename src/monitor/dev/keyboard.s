/ The KL11's keyboard.  Its interrupt only fills a ring: echo and editing
/ happen when a line is read.  A ring half full asks the terminal to pause.

.globl	keyboard, getchar, discard, pending, held, wanted

TKB	= 177562
RING	= 1024.
INTR	= 3
XON	= 21
XOFF	= 23

/ keyboard: the interrupt.
/ in:    a character in TKB
/ out:   to what was interrupted, or to deliver
/ keeps: r0-r5
keyboard:
	mov	*$TKB,-(sp)	/ at once: SIMH 3.12 may bring two keys in a row
	mov	r1,-(sp)
	mov	2(sp),r1
	mov	r0,2(sp)
	mov	r1,r0
	bic	$177600,r0
	beq	3f
	cmp	r0,$XOFF
	bne	1f
	mov	r0,held
	br	3f
1:	cmp	r0,$XON
	beq	2f
	cmp	r0,$INTR
	beq	1f
	jsr	pc,store
	br	3f
1:	cmp	action,$1
	beq	3f
	mov	typed,cut
	mov	r0,pending
2:	clr	held

3:	mov	4(sp),r0	/ where were we?
	mov	$guarded,r1
	add	moved,r1
	cmp	r0,r1
	bhis	1f
	tst	pending
	beq	3f
	clr	6(sp)
	mov	$deliver,r0
	br	2f
1:	sub	moved,r0
	cmp	r0,$look
	blo	3f
	cmp	r0,$looked
	bhi	3f
	mov	$look,r0	/ about to wait for what has just come
2:	add	moved,r0
	mov	r0,4(sp)
3:	mov	(sp)+,r1
	mov	(sp)+,r0
	rti

/ store: put a character into the ring.  After an overflow, nothing is
/ stored until getchar has come to the gap and reported it.
/ in:    r0 = character
/ out:   nothing
/ keeps: r2-r5
store:
	mov	typed,r1
	sub	taken,r1
	cmp	r1,$RING\/2
	blo	1f
	mov	$XOFF-XON,wanted
	cmp	r1,$RING
	blo	1f
	mov	r1,lost
1:	tst	lost
	bne	1f
	mov	typed,r1
	jsr	pc,cell
	movb	r0,(r1)
	inc	typed
1:	tst	printing
	bne	1f
	jmp	regulate
1:	rts	pc

/ getchar: wait for the next character.  Fails where input was lost.
/ in:    nothing
/ out:   r0 = character
/ keeps: r2-r5
getchar:
	jsr	pc,attend
	cmp	typed,taken
	bne	take
	clr	wanted
	jsr	pc,drain
look:
	tst	pending
	bne	getchar
	cmp	typed,taken
	bne	getchar
	tst	lost
	bne	1f
looked:
	wait
	br	getchar
1:	clr	lost
	jsr	r5,shout; <\n[input lost]\n\0>; .even
	jsr	r5,fail; EIO

/ take: remove the oldest character, leaving no copy.
/ in:    the ring is not empty
/ out:   r0 = character
/ keeps: r2-r5
take:
	mov	taken,r1
	jsr	pc,cell
	movb	(r1),r0
	clrb	(r1)
	inc	taken
	rts	pc

/ discard: forget ^C and everything typed before it.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
discard:
	clr	pending
	clr	lost
1:	mov	cut,r0
	sub	taken,r0
	ble	1f
	jsr	pc,take
	br	1b
1:	jmp	dropline

/ cell: a character's place in the ring.
/ in:    r1 = its number
/ out:   r1 -> the place
/ keeps: r0, r2-r5
cell:
	bic	$-RING,r1
	add	$ring,r1
	add	moved,r1
	rts	pc

.bss
typed:	.=.+2			/ characters stored, ever
taken:	.=.+2			/ characters removed, ever
cut:	.=.+2			/ typed, at the last ^C
pending: .=.+2			/ that ^C has yet to act
lost:	.=.+2			/ the ring overflowed
held:	.=.+2			/ the terminal has asked us to pause
wanted:	.=.+2			/ XON+wanted is what we ask of it
ring:	.=.+RING
