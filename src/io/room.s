/ The room for Poly1305's large tables.  A short message takes less time
/ without them, and if no message has had them, quit need not wipe them.

.globl	room_spare, room_for

LONG = 320.			/ the length at which they start to pay

.comm	workspace,2		/ the multiplier makes room for POLY_ROOM bytes

/ room_spare: tell quit, at the start, that the room is unused past the small tables.
/ in:    nothing
/ out:   nothing
/ keeps: r0-r5
room_spare:
	tst	$POLY_ROOM
	beq	1f
	mov	$workspace+WORK_SHORT,spared	/ in this order, an interrupt loses nothing
	mov	$workspace+WORK_ROOM,spared+2
	add	$POLY_ROOM,spared+2
1:	rts	pc

/ room_for: get the room, if a message is long enough to gain by it.
/ in:    r0 = the message's length
/ out:   r0 -> the room, or is 0
/ keeps: r1-r5
room_for:
	cmp	r0,$LONG
	bhis	1f
	clr	r0
	rts	pc
1:	mov	spared,spared+2
	mov	$workspace+WORK_ROOM,r0
	rts	pc
