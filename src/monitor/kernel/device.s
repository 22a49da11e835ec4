/ The kinds of file, and reading and writing by kind.

.globl	dev_read, dev_write, dev_find, dev_ready, dev_probed, dev_writing, FILE, TTY

/ A row has a routine to read, one to write, a register whose top bit says that
/ the device is not ready, and a name of 10 bytes.  For each routine:
/ in:    r4 -> slot, r5 -> bytes, r0 = r2 = count, not 0
/ out:   r0 = the count moved; a write moves all, or fails
/ keeps: nothing
/ While a program runs, the annex may put routines of its own in the console's row.
STATUS	= 4
NAME	= 6
ROW	= NAME+10.

FILE:	file_read;	file_write
TTY:	tty_read;	tty_write;	0;	</dev/tty\0\0>
	ptr_read;	refuse;		PRS;	</dev/ptr\0\0>
	refuse;		ptp_write;	PPS;	</dev/ptp\0\0>
	nothing;	everything;	0;	</dev/null\0>
	isdir;		isdir;		0;	<.\0>; .=.+8.
LAST:	isdir;		isdir;		0;	<..\0\0>

/ dev_find: is this the name of a device, or of the one directory?
/ in:    r0 -> name
/ out:   r1 = kind, r2 = mode; carry set, and r2 kept, if it is not
/ keeps: r0, r3-r5
dev_find:
	mov	$TTY,-(sp)
1:	mov	(sp),r1
	add	$NAME,r1
	add	mon_offset,r1
	jsr	pc,name_same
	bcc	1f
	add	$ROW,(sp)
	cmp	$LAST,(sp)
	bhis	1b
	br	2f
1:	mov	$20666,r2
	cmpb	(r0),$'.	/ or else a slash, which leaves carry clear too
	bne	2f
	mov	$40755,r2
2:	mov	(sp)+,r1
	rts	pc

/ dev_ready: fail if a device is missing, or is not ready.
/ in:    r1 = kind
/ out:   nothing
/ keeps: r1-r5
dev_ready:
	mov	mon_offset,r0
	add	r1,r0
	mov	STATUS(r0),r0
	beq	2f
	tst	(r0)
dev_probed: 			/ for trap_bus_error
	bpl	2f
	fail_ENXIO

/ dev_read, dev_write: move bytes from or to an open file.
/ in:    r4 -> slot, r1 -> bytes, r2 = count
/ out:   r0 = the count moved; a write moves all, or fails
/ keeps: nothing
dev_read:
	clr	r3
	br	1f
dev_write:
	mov	$1,r3
1:	mov	r3,dev_writing
	inc	r3		/ MAYREAD or MAYWRITE
	jsr	pc,trap_check_intr
	bitb	r3,f_may(r4)
	beq	refuse
	mov	r1,r5
	mov	r2,r0
	beq	2f
	asl	r3		/ the routine's place in the row, plus 2
	add	(r4),r3
	mov	mon_offset,r1
	add	r1,r3
	add	-(r3),r1
	jmp	(r1)

nothing:
	clr	r0
everything:
2:	rts	pc
refuse:
	fail_EBADF
isdir:
	fail_EISDIR

.bss
dev_writing: .=.+2		/ 1 during a write, or 0
