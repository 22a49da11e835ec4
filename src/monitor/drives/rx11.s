/ The RX11 floppy disk controller, polled, or an RXV11.
/
/ A block is four sectors, laid out as DEC's systems have them: from track 1 on,
/ every second sector in turn, and each track begins six sectors later than the
/ last.  A sector goes through the controller's buffer, a byte at a time.

.globl	drive_read, drive_move, drive_header, drive_unit
.globl	RXCS, RX_EMPTY, RX_READ

RXCS	= 177170
DB	= 2			/ the data register, from there
FILL	= 1			/ functions, with the go bit
RX_EMPTY = 3
WRITE	= 5
RX_READ	= 7
INIT	= 40000
GARBLED	= 3			/ in DB, when it is done: a CRC or parity error
LOCKED	= 10

TRACK	= 26.			/ sectors
SECTOR	= 128.
TRIES	= 10.

/ drive_header: a header's fields lie in two sectors, and must make sense between
/ the writing of one and the other.  With its first sector balanced, the checksum
/ suits both the old one and the new.  That sector has the mode, so it comes last
/ for a file, whose size must be there first, and first for free space.
/ in, out and keeps: see cache.s.
drive_header:
	jsr	r5,save_regs
	mov	r0,-(sp)
	jsr	pc,tar_balance
	beq	1f
	mov	(sp),r0
	asl	r0; asl r0
	inc	r0
	mov	cache_buffer,r1
	add	$SECTOR,r1
	mov	$1,r2
	mov	$WRITE,r3
	jsr	pc,sectors
	bcc	1f
	jmp	trap_failed
1:	mov	(sp)+,r0
	jmp	cache_put

/ drive_read, drive_move: try again after an error.  in, out and keeps: see cache.s.
drive_read:
	clr	r3
drive_move:
	asl	r3
	neg	r3
	add	$RX_READ,r3	/ the function to write is 2 less
	asl	r0; asl r0
	asl	r2; asl r2

/ sectors: likewise, but r0 and r2 count sectors, and r3 is the function.
sectors:
	mov	$RXCS,r5
	mov	$TRIES,-(sp)
try:	cmp	r3,$WRITE
	bne	2f
	mov	r1,r4
	mov	$FILL,(r5)
1:	tstb	(r5)		/ in line, or an 11/03 would miss the sector
	beq	1b
	bpl	1f
	movb	(r4)+,DB(r5)
	br	1b
1:	tst	(r5)
	bmi	error

2:	mov	drive_unit,r4
	add	r3,r4
	mov	r4,(r5)
	mov	r0,r4
	clr	-(sp)		/ the track
1:	inc	(sp)
	sub	$TRACK,r4
	bcc	1b
	cmp	$12.-TRACK,r4	/ the second time round takes the other sectors
	rol	r4
	add	(sp),r4; add (sp),r4; add (sp),r4
	add	(sp),r4; add (sp),r4; add (sp),r4
	add	$[2*TRACK]-6,r4
1:	sub	$TRACK,r4
	bcc	1b
	add	$TRACK+1,r4
	jsr	pc,await
	mov	r4,DB(r5)
	jsr	pc,await
	mov	(sp)+,DB(r5)
	jsr	pc,await
	tst	(r5)
	bmi	error

	cmp	r3,$WRITE
	beq	3f
	mov	r1,r4
	mov	$RX_EMPTY,(r5)
1:	tstb	(r5)
	beq	1b
	bpl	3f
	movb	DB(r5),(r4)+
	br	1b
3:	add	$SECTOR,r1
	inc	r0
	tst	(sp)+
	dec	r2
	bne	sectors
	rts	pc

/ Any error but garbled data may be a lost seek, so the heads go home.
error:	mov	DB(r5),r4
	cmp	r3,$WRITE
	bne	1f
	bit	$LOCKED,r4
	bne	2f
1:	bit	$GARBLED,r4
	bne	1f
	mov	$INIT,(r5)
	jsr	pc,await
1:	dec	(sp)
	bne	try
	mov	$fail_EIO,(sp)
	br	1f
2:	mov	$fail_EROFS,(sp)
1:	mov	(sp)+,r0
	sec
	rts	pc

/ await: wait until the controller wants a byte, or is done.  The other bits of
/ that byte of RXCS read as zeros.
/ in:    r5 -> RXCS
/ out:   N set if it wants a byte
/ keeps: r0-r5
await:
	tstb	(r5)
	beq	await
	rts	pc

.bss
drive_unit: .=.+2		/ the boot drive, as RXCS wants it
