/ The RL11 disk controller, polled, or an RLV11 or RLV12.
/
/ It makes no seek unasked, moves the heads only by a difference, and cannot go on
/ past the end of a track.  So each track's share of a transfer is three functions:
/ read a header to learn where the heads are, seek, and move the data.  The
/ controller waits for the seek to end, and checks each sector's header, so a seek
/ that goes astray is an error and never a write in the wrong place.
/
/ Between tries the drive is reset, unless only the data was garbled.  A cartridge
/ that is changed while a program runs gives the error at once.

.globl	drive_read, drive_move, drive_header, drive_unit
.globl	RLCS, RLBA, RLDA, RLMP, RL_SEEK, RL_READ

RLCS	= 174400
RLBA	= 174402
RLDA	= 174404		/ for data: 128 * cylinder + 64 * head + sector
RLMP	= 174406
STATUS	= 4			/ functions
RL_SEEK	= 6
HEADER	= 10
RL_WRITE = 12
RL_READ	= 14

INWARD	= 4			/ in RLDA, for a seek
HEAD1	= 20
ASK	= 3			/ in RLDA, for the status
RESET	= 10
CHANGED_PACK = 1000		/ in the status
LOCKED	= 20000

TRACK	= 20.			/ blocks, of two sectors each
TRIES	= 8.

/ drive_header: all of a header that is not zeros lies in its first sector.
/ drive_read, drive_move: try again after an error.  in, out and keeps: see cache.s.
drive_header:
	jmp	cache_put
drive_read:
	clr	r3
drive_move:
	asl	r3
	neg	r3
	add	$RL_READ,r3	/ the function to write is 2 less
	mov	r0,r4		/ r4 = 2 * (32 * (block / 20) + block % 20)
1:	add	$32.*12.,r4
	sub	$32.*TRACK,r0
	bcc	1b
1:	sub	$12.,r4
	add	$TRACK,r0
	bcc	1b
	asl	r4

track:	neg	r0		/ r0 = the blocks before ours, on this track
	add	$TRACK,r0
	cmp	r0,r2
	blos	1f
	mov	r2,r0
1:	sub	r0,r2
	swab	r0
	neg	r0		/ the count of words
	mov	$TRIES,-(sp)

try:	mov	$HEADER,r5
	jsr	pc,function
	bmi	error
	mov	*$RLMP,r5
	mov	r4,-(sp)
	bis	$177,r5
	bis	$177,(sp)
	sub	(sp)+,r5	/ 128 * the cylinders to cross
	bcc	1f
	neg	r5
	bis	$INWARD,r5
1:	bit	$100,r4
	beq	1f
	bis	$HEAD1,r5
1:	inc	r5		/ the marker bit
	mov	r5,*$RLDA
	mov	$RL_SEEK,r5
	jsr	pc,function
	bmi	error
	mov	r1,*$RLBA
	mov	r4,*$RLDA
	mov	r0,*$RLMP
	mov	r3,r5
	jsr	pc,function
	bmi	error

	sub	r0,r1
	sub	r0,r1
	bis	$77,r4
	inc	r4
	tst	(sp)+
	clr	r0
	tst	r2
	bne	track
	rts	pc

/ A pack that is changed under a program is not tried again: it may be another.
error:	mov	$ASK,r5
	jsr	pc,status
	mov	*$RLMP,-(sp)
	mov	$ASK+RESET,r5
	jsr	pc,status
	mov	(sp)+,r5
	cmp	r3,$RL_WRITE
	bne	1f
	bit	$LOCKED,r5
	bne	4f
1:	tst	trap_border
	beq	1f
	bit	$CHANGED_PACK,r5
	bne	3f
1:	dec	(sp)
	bne	try
3:	mov	$fail_EIO,(sp)
	br	1f
4:	mov	$fail_EROFS,(sp)
1:	mov	(sp)+,r0
	sec
	rts	pc

/ status, function: have the controller do something, and wait.  It has a timer.
/ in:    r5 = the function, or for status the request
/ out:   N set after an error
/ keeps: r0-r4
status:
	mov	r5,*$RLDA
	mov	$STATUS,r5
function:
	bis	drive_unit,r5
	mov	r5,*$RLCS
1:	tstb	*$RLCS
	bpl	1b
	tst	*$RLCS
	rts	pc

.bss
drive_unit: .=.+2		/ the boot drive, as RLCS wants it
