/ The RX01 floppy disk: its size, and its block 0.  A bootstrap ROM reads only the
/ first 128 bytes of that to address 0, and jumps there.

/ The archive and its two end blocks fill the disk, but for track 0, which is IBM's.
.globl	FIRST, LIMIT, WITH_EIS, media_inspect
TRACK	= 26.
FIRST	= 24.
LIMIT	= [[76.*TRACK]\/4]-2
WITH_EIS = 0

DB	= 2			/ the data register, from RXCS
UNIT	= 20			/ in RXCS
DONE	= 40
TRIES	= 10.			/ errors that a boot survives

/ first: read the rest of block 0.
/ in:    r0 = the drive that was booted
/ out:   to boot, with the registers as read_sector leaves them
/ keeps: does not return
first:
	nop			/ these two mark a boot block, to some ROMs
	br	1f
1:	mov	$40000,sp
	mov	$TRIES,-(sp)
	neg	r0
	bic	$!UNIT,r0
	add	$RX_READ,r0
	mov	$RXCS,r5
1:	bit	$DONE,(r5)	/ a ROM may not have waited for this
	beq	1b
	mov	$128.,r1
	mov	$1,r2
	mov	r2,r3
1:	add	$2,r3
	jsr	pc,read_sector
	bmi	2f
	cmp	r1,$512.
	blo	1b
	br	boot
2:	halt
	br	2b

	. = first+100
	102; 2			/ the clock's vector leads to this 2, an rti: see trap.s

/ read_sector: read the next 128 bytes.
/ in:    r0 = the function, r1 -> room, r2 = track, r3 = sector, r5 -> RXCS;
/        above the return address, the tries that are left
/ out:   r1 points past them; N set if the tries ran out
/ keeps: r0, r2-r5
read_sector:
	mov	r0,(r5)
	jsr	pc,3f
	mov	r3,DB(r5)
	jsr	pc,3f
	mov	r2,DB(r5)
	jsr	pc,3f
	tst	(r5)
	bmi	2f
	mov	$RX_EMPTY,(r5)
1:	tstb	(r5)
	beq	1b
	bpl	4f
	movb	DB(r5),(r1)+
	br	1b
2:	dec	2(sp)
	bpl	read_sector
4:	rts	pc
3:	tstb	(r5)
	beq	3b
	rts	pc

	. = first+200		/ the end of what the ROM reads
	. = first+400		/ and of the vectors

/ boot: read the rest of the boot area, in the order that rx11.s describes.
/ in:    as read_sector has left them, after four sectors
/ out:   to setup: r4 = the drive, as the driver wants it
/ keeps: does not return
boot:
	mov	$4,r4		/ sectors read from this track
1:	add	$2,r3
	cmp	r4,$TRACK\/2
	bne	2f
	inc	r3
2:	cmp	r4,$TRACK
	bne	2f
	clr	r4
	inc	r2
	add	$5,r3
2:	cmp	r3,$TRACK
	blos	2f
	sub	$TRACK,r3
2:	jsr	pc,read_sector
	bmi	1f
	inc	r4
	cmp	r1,$FIRST*512.
	blo	1b
	mov	r0,r4
	sub	$RX_READ,r4
	jmp	mon_setup
1:	jmp	boot_unreadable

/ media_inspect: a floppy has no list of bad sectors.  in, out and keeps: see setup.s.
media_inspect:
	rts	pc
