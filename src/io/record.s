/ Devices that move a record at a time, as magnetic tapes and raw disks do.  A
/ read that asks for less than a record loses the rest, and each write is a record
/ of its own.  So such a device gets a buffer, of the size of tar's records.

.globl	record_room, RECORD, RECORD_ROOM

RECORD = 10240.
RECORD_ROOM = RECORD+512.	/ so that a longer record shows
MARGIN = 66.			/ on each side: for in_peek, and for the kernel's check
NEEDED = MARGIN+RECORD_ROOM+MARGIN

TWO_PAGES = 140000		/ the start of the last two 8 KB pages

/ record_room: get a buffer, if a file that is no terminal is such a device.
/ A system that gives no memory has no device that needs it.
/ in:    r0 -> description
/ out:   r0 -> RECORD_ROOM bytes, or is 0 if none are needed; carry set if
/        they are needed and cannot be had
/ keeps: r2-r5
record_room:
	jsr	r5,save_regs
	cmp	F_KIND(r0),$K_DEVICE
	bne	1f
	mov	exit_memory_end,r2
	mov	r2,r3
	add	$NEEDED,r3
	bcs	from_stack
	mov	r3,r0
	jsr	pc,sys_grow
	bcc	3f
	cmp	r0,$err_no_memory
	beq	from_stack
1:	clr	r0
	rts	pc
3:	mov	r3,exit_memory_end
found:	mov	r2,r0
	add	$MARGIN,r0
2:	rts	pc

/ Unix gives a page to the data or to the stack, never to both, so most of the last
/ one lies idle.  If the data can do without the page before it, the buffer fits
/ in those two, below the deepest that the stack goes.
from_stack:
	cmp	$TWO_PAGES,exit_memory_end
	blo	2b
	mov	exit_stack_depth,r0
	add	$NEEDED,r0
	mov	argv,r2
	sub	r0,r2
	mov	r2,r1
	sub	sys_stack_slack,r1
	cmp	r1,$TWO_PAGES+MARGIN
	blo	2b
	mov	r0,exit_stack_depth
	mov	sp,r0
	sub	r2,r0
	jsr	pc,stack_wipe		/ which makes the kernel extend the stack
	br	found
