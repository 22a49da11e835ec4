/ The RK11, polled, and the monitor's one block of buffer.  Writes go
/ straight through, so the buffer never holds what the disk lacks.

.globl	disk_read, disk_write, getblock, putblock, newblock, flush, drive

RKDS	= 177400
RKER	= 177402
RKCS	= 177404
RKWC	= 177406
RKBA	= 177410
RKDA	= 177412
CRESET	= 1			/ functions, with the go bit
WRITE	= 3
READ	= 5
DRESET	= 15
RWSRDY	= 100			/ in RKDS: the heads are at rest
WLO	= 20000			/ in RKER: write lock-out
TRIES	= 4

/ disk_read, disk_write: move whole blocks, trying again after an error.
/ in:    r0 = block, r1 -> words, r2 = count of blocks
/ out:   nothing
/ keeps: r2-r5
disk_read:
	jsr	r5,keep
	mov	$READ,r3
	br	1f
disk_write:
	jsr	r5,keep
	mov	$WRITE,r3
	clr	cached
1:	swab	r2
	neg	r2
	mov	drive,r4	/ RKDA = drive + 16 * (block / 12) + block % 12
	add	r0,r4
1:	add	$16.*4,r4
	sub	$16.*12.,r0
	bcc	1b
1:	sub	$4,r4
	add	$12.,r0
	bcc	1b
	mov	$TRIES,r5

1:	jsr	pc,select
	mov	r1,*$RKBA
	mov	r2,*$RKWC
	mov	r3,r0
	jsr	pc,perform
	bpl	2f
	bit	$WLO,*$RKER
	bne	3f
	jsr	pc,select
	mov	$DRESET,r0
	jsr	pc,perform
	dec	r5
	bne	1b
	jsr	r5,fail; EIO
2:	rts	pc
3:	jsr	r5,fail; EROFS

/ select: clear an old error, address the drive, and let its heads come to
/ rest.  If they never do, the next function reports it.
/ in:    r4 = disk address
/ out:   nothing
/ keeps: r1-r5
select:
	tst	*$RKCS
	bpl	1f
	mov	$CRESET,r0
	jsr	pc,perform
1:	mov	r4,*$RKDA
	mov	$4,-(sp)	/ about 2 seconds on an 11/40
	clr	r0
1:	bit	$RWSRDY,*$RKDS
	bne	1f
	dec	r0
	bne	1b
	dec	(sp)
	bne	1b
1:	tst	(sp)+
	rts	pc

/ perform: start a function, and wait for the controller.
/ in:    r0 = function
/ out:   N set after an error
/ keeps: r0-r5
perform:
	mov	r0,*$RKCS
1:	tstb	*$RKCS
	bpl	1b
	tst	*$RKCS
	rts	pc

/ flush: make the last write durable.  A real drive needs nothing, but SIMH
/ holds a write back until the next transfer.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
flush:
	clr	cached
	mov	$FIRST,r0

/ getblock, putblock: fill the buffer from a block, or write it to one.
/ in:    r0 = block
/ out:   r1 -> the buffer
/ keeps: r0, r2-r5
getblock:
	cmp	r0,cached
	beq	3f
	clr	cached
	jsr	r5,single
	jsr	pc,disk_read
	br	2f
putblock:
	jsr	r5,single
	jsr	pc,disk_write
2:	mov	(sp)+,r2
	mov	(sp)+,r0
	mov	(sp)+,r5
	mov	r0,cached
3:	mov	buffer,r1
	rts	pc

/ single: as jsr r5,single, set up a transfer of one block, to or from the buffer.
/ in:    r0 = block
/ out:   r1 -> the buffer, r2 = 1; r5, r0 and r2 are left on the stack
/ keeps: r0, r3, r4
single:
	mov	r0,-(sp)
	mov	r2,-(sp)
	mov	buffer,r1
	mov	$1,r2
	jmp	(r5)

/ newblock: fill the buffer with zeros.
/ in:    nothing
/ out:   r1 -> the buffer
/ keeps: r0, r2-r5
newblock:
	clr	cached
	mov	buffer,r1
	add	$512.,r1
1:	clr	-(r1)
	cmp	r1,buffer
	bne	1b
	rts	pc

.bss
drive:	.=.+2			/ the boot drive, as RKDA wants it
cached:	.=.+2			/ the block in the buffer, or 0
