/ Devices that move a record at a time, as tapes and raw disks do.  A read
/ that asks for less than a record loses the rest, and each write is a record
/ of its own.  So such a device gets a buffer, of the size of tar's records.

.globl	record_room, is_tape, memory_end, RECORD, RECORD_ROOM

RECORD = 10240.
RECORD_ROOM = RECORD+512.	/ so that a longer record shows
MARGIN = 64.			/ on each side: for in_peek, and for the kernel's check
S_IFCHR = 20000

/ record_room: get a buffer, if a file that is no terminal is such a device.
/ The monitor gives no memory, and has no device that needs it.
/ in:    r0 -> struct stat
/ out:   r0 -> RECORD_ROOM bytes, or is 0 if none are needed; carry set if
/        they are needed and cannot be had
/ keeps: r2-r5
record_room:
	jsr	r5,keep
	mov	ST_MODE(r0),r0
	bic	$!S_IFMT,r0
	cmp	r0,$S_IFCHR
	bne	1f
	mov	memory_end,r2
	mov	r2,r3
	add	$RECORD_ROOM+MARGIN+MARGIN,r3
	bcs	2f
	mov	r3,r0
	jsr	pc,sys_brk
	bcc	3f
	cmp	r0,$ENOMEM
	sec
	beq	2f
1:	clr	r0
2:	rts	pc
3:	mov	r3,memory_end
	mov	r2,r0
	add	$MARGIN,r0
	rts	pc

/ is_tape: ask whether a descriptor is a magnetic tape.
/ in:    r0 = descriptor
/ out:   carry set if it is not
/ keeps: r2-r5
is_tape:
	jsr	r5,keep
	mov	$40020,r1		/ MTIOCGET
	mov	$66402,r2
	mov	$any_status,r3
	jmp	sys_ioctl

.data
memory_end: _end
