/ The bytes of a regular file.  Whole blocks at even addresses go straight
/ between the disk and the program; the rest goes through the buffer.

.globl	file_read, file_write

/ file_read: read, up to the end of the file.  in, out and keeps: see device.s.
file_read:
	jsr	pc,remaining
	bpl	1f
	clr	r2
1:	bne	2f
	cmp	r0,r2
	bhis	2f
	mov	r0,r2
	br	2f

/ file_write: likewise.  A file cannot have a gap, or outgrow its room.
file_write:
	jsr	pc,remaining
	bpl	1f
	fail_EINVAL
1:	jsr	pc,place

2:	mov	r2,-(sp)	/ r5 -> bytes, r2 = what is left
	beq	3f
1:	jsr	pc,piece
	add	r3,r5
	add	r3,f_pos(r4)
	adc	f_pos+2(r4)
	sub	r3,r2
	jsr	pc,remaining
	bpl	2f
	mov	f_pos(r4),f_size(r4)
	mov	f_pos+2(r4),f_size+2(r4)
	bisb	$CHANGED,f_state(r4)
2:	tst	r2
	bne	1b
3:	mov	(sp)+,r0
	rts	pc

/ remaining: size less position.
/ in:    r4 -> slot
/ out:   r0 = the low word, r3 = the high word, which sets N and Z
/ keeps: r1, r2, r4, r5
remaining:
	mov	f_size(r4),r0
	mov	f_size+2(r4),r3
	sub	f_pos(r4),r0
	sbc	r3
	sub	f_pos+2(r4),r3
	rts	pc

/ piece: move as much as one transfer can.
/ in:    r4 -> slot, r5 -> bytes, r2 = count, not 0
/ out:   r3 = the count moved
/ keeps: r2, r4, r5
piece:
	mov	r2,-(sp)
	mov	f_pos(r4),r0
	mov	f_pos+2(r4),r1
	bis	$777,r0
	jsr	pc,span
	dec	r1		/ the position's block, counted from the header
	mov	r1,r0
	add	f_head(r4),r0
	mov	f_room(r4),r3
	sub	r1,r3		/ the blocks from there on
	bhi	2f
	bitb	$NEW,f_state(r4)
	bne	1f
	fail_EFBIG
1:	fail_ENOSPC

2:	bit	$777,f_pos(r4)
	bne	partial
	bit	$1,r5
	bne	partial
	cmp	r2,$512.
	blo	partial
	clrb	r2
	swab	r2
	asr	r2
	cmp	r2,r3
	blos	1f
	mov	r3,r2
1:	mov	r5,r1
	tst	writing
	bne	1f
	jsr	pc,disk_read
	br	2f
1:	jsr	pc,disk_write
2:	asl	r2
	swab	r2
	br	4f

partial:
	mov	r0,-(sp)
	jsr	pc,remaining
	bis	r0,r3		/ 0 at the end of the file
	mov	f_pos(r4),r0
	bic	$177000,r0
	mov	r0,-(sp)
	bis	r0,r3
	bne	1f
	jsr	pc,newblock
	br	2f
1:	mov	2(sp),r0
	jsr	pc,getblock
2:	mov	$512.,r3
	sub	(sp),r3
	add	(sp)+,r1
	cmp	r2,r3
	blos	1f
	mov	r3,r2
1:	mov	r5,r0
	mov	(sp)+,r3
	tst	writing
	bne	1f
	jsr	pc,copy
	br	4f
1:	mov	r1,r0
	mov	r5,r1
	jsr	pc,copy
	mov	r3,r0
	jsr	pc,putblock
4:	mov	r2,r3
	mov	(sp)+,r2
	rts	pc
