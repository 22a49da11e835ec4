include(config/platform.m4)dnl
/ The room for Poly1305's large tables.  A short message takes less time
/ without them, and if no message has had them, exit_clean need not wipe them.

.globl	polyroom_get

IF(tape16 tape32)
/ polyroom_get: as below.  A tape's multiplier has one size of table.
polyroom_get:
	clr	r0
	rts	pc

IF(files)
.globl	polyroom_unused

LONG = 320.			/ the length at which they start to pay

.comm	workspace,2		/ the multiplier makes room for POLY_ROOM bytes

/ polyroom_unused: at the start, tell exit_clean that the room past the small tables
/ is unused.
/ in:    nothing
/ out:   nothing
/ keeps: r0-r5
polyroom_unused:
	tst	$POLY_ROOM
	beq	1f
	mov	$workspace+WORK_SHORT,exit_wipe_skip	/ in this order, an interrupt loses nothing
	mov	$workspace+WORK_ROOM,exit_wipe_skip+2
	add	$POLY_ROOM,exit_wipe_skip+2
1:	rts	pc

/ polyroom_get: get the room, if a message is long enough to gain by it.
/ in:    r0 = the message's length
/ out:   r0 -> the room, or is 0
/ keeps: r1-r5
polyroom_get:
	cmp	r0,$LONG
	bhis	1f
	clr	r0
	rts	pc
1:	mov	exit_wipe_skip,exit_wipe_skip+2
	mov	$workspace+WORK_ROOM,r0
	rts	pc
ENDIF
