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
1:	jsr	pc,space_place

2:	mov	r2,-(sp)	/ the count, to be returned
	beq	done

/ Each piece is as much as one transfer can move.  r5 -> bytes, (sp) = what is left.
piece:
	mov	r2,-(sp)
	mov	f_pos(r4),r0
	mov	f_pos+2(r4),r1
	bis	$777,r0
	jsr	pc,tar_blocks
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
	clrb	r2
	swab	r2
	asr	r2
	beq	partial
	cmp	r2,r3
	blos	1f
	mov	r3,r2
1:	mov	r5,r1
	mov	dev_writing,r3
	jsr	pc,cache_transfer
	asl	r2
	swab	r2
	br	advance

partial:
	mov	r0,r2
	jsr	pc,space_unused
	mov	r2,r0
	cmp	r1,r3		/ has the block nothing of the file's yet?
	bne	1f
	jsr	pc,cache_new
	br	2f
1:	jsr	pc,cache_get
2:	mov	r0,r3
	mov	f_pos(r4),r2
	bic	$177000,r2
	add	r2,r1
	sub	$512.,r2
	neg	r2
	cmp	r2,(sp)
	blos	1f
	mov	(sp),r2
1:	mov	r5,r0
	tst	dev_writing
	beq	1f
	mov	r1,r0
	mov	r5,r1
1:	jsr	pc,mem_copy
	tst	dev_writing
	beq	advance
	mov	r3,r0
	jsr	pc,cache_put

advance:			/ by r2 bytes
	add	r2,r5
	add	r2,f_pos(r4)
	adc	f_pos+2(r4)
	sub	r2,(sp)
	jsr	pc,remaining
	bpl	1f
	mov	-(r1),f_size+2(r4)
	mov	-(r1),f_size(r4)
	bisb	$CHANGED,f_state(r4)
1:	mov	(sp)+,r2
	bne	piece
done:
	mov	(sp)+,r0
	rts	pc

/ remaining: size less position.
/ in:    r4 -> slot
/ out:   r0 = the low word, r3 = the high word, which sets N and Z; r1 points past f_pos
/ keeps: r2, r4, r5
remaining:
	mov	r4,r1
	add	$f_size,r1
	mov	(r1)+,r0
	mov	(r1)+,r3
	sub	(r1)+,r0
	sbc	r3
	sub	(r1)+,r3
	rts	pc
