/ The RK11 disk controller, polled.

.globl	drive_read, drive_move, drive_header, drive_unit, RKCS, RKWC, RKBA, RKDA, RK_READ

RKDS	= 177400
RKER	= 177402
RKCS	= 177404
RKWC	= 177406
RKBA	= 177410
RKDA	= 177412
CRESET	= 1			/ functions, with the go bit
RK_READ	= 5
DRESET	= 15
RWSRDY	= 100			/ in RKDS: the heads are at rest
WLO	= 20000			/ in RKER: write lock-out
TRIES	= 4

/ drive_header: a block is one sector.
/ drive_read, drive_move: try again after an error.  in, out and keeps: see cache.s.
drive_header:
	jmp	cache_put
drive_read:
	clr	r3
drive_move:
	asl	r3
	neg	r3
	add	$RK_READ,r3	/ the function to write is 2 less
	swab	r2
	neg	r2
	mov	drive_unit,r4	/ RKDA = drive + 16 * (block / 12) + block % 12
	add	r0,r4
1:	add	$16.*4,r4
	sub	$16.*12.,r0
	bcc	1b
1:	sub	$4,r4
	add	$12.,r0
	bcc	1b
	mov	$TRIES,-(sp)
	mov	$RKCS,r5

1:	jsr	pc,function
	bpl	3f
	mov	$fail_EROFS,r0
	bit	$WLO,*$RKER
	bne	2f
	mov	r3,-(sp)
	mov	$DRESET,r3
	jsr	pc,function
	mov	(sp)+,r3
	dec	(sp)
	bne	1b
	mov	$fail_EIO,r0
2:	sec
3:	inc	(sp)+		/ pop, and leave carry alone
	rts	pc

/ function: clear an old error, address the drive, let its heads come to rest, and
/ have it do something.  If they never do, the function reports it.
/ in:    r1, r2, r3, r4 = what RKBA, RKWC, RKCS and RKDA are to hold; r5 -> RKCS
/ out:   as await
/ keeps: r1-r5
function:
	tst	(r5)
	bpl	1f
	mov	$CRESET,(r5)
	jsr	pc,await
1:	mov	$RKDA,r0
	mov	r4,(r0)
	mov	r1,-(r0)
	mov	r2,-(r0)
	mov	$5,-(sp)	/ over 2 seconds on an 11/40
1:	bit	$RWSRDY,*$RKDS
	bne	1f
	dec	r0
	bne	1b
	dec	(sp)
	bne	1b
1:	tst	(sp)+
	mov	r3,(r5)

/ await: wait for the controller.
/ in:    r5 -> RKCS
/ out:   N set after an error; carry clear
/ keeps: r0-r5
await:
	tstb	(r5)
	bpl	await
	tst	(r5)
	rts	pc

.bss
drive_unit: .=.+2		/ the boot drive, as RKDA wants it
