/ Finding room.  A file is contiguous, and its size is not known ahead, so
/ at its first write it takes the longest run of free space.  On disk that
/ run stays free until commit gives back the rest and writes the header.

.globl	place, commit, longest, enough

SCRATCH	= 130.			/ a header and 66,048 bytes

/ longest: find the longest run of free space that no slot is using, or if
/ "enough" is set, the first that is so long.
/ in:    nothing
/ out:   r2 = its first block, r3 = its length, or 0
/ keeps: r4, r5
longest:
	mov	r4,-(sp)
	mov	r5,-(sp)
	clr	r3
	mov	$FIRST,r0
1:	clr	r5		/ r5 = the length of this run
2:	cmp	r0,$LIMIT
	bhis	4f
	jsr	pc,gethead
	mov	r0,-(sp)
	add	r1,r0
	mov	stdin,r4
3:	tst	f_kind(r4)
	beq	5f
	cmp	f_head(r4),(sp)
	bne	5f
	inc	h_mode		/ free, perhaps, but in use
5:	add	$SLOT,r4
	cmp	r4,spare
	blo	3b
	tst	(sp)+
	tst	h_mode
	bne	1b
	add	r1,r5
	cmp	r5,r3
	blos	2b
	mov	r5,r3
	mov	r0,r2
	sub	r5,r2
	mov	enough,r1
	dec	r1
	cmp	r3,r1
	blos	2b
4:	mov	(sp)+,r5
	mov	(sp)+,r4
	rts	pc

/ place: give a file room, if it has none.  An unlinked file gets no more
/ than SCRATCH blocks, so that an output file can grow beside it.
/ in:    r4 -> slot
/ out:   nothing
/ keeps: r2-r5
place:
	jsr	r5,keep
	tst	f_head(r4)
	bne	2f
	jsr	pc,longest
	cmp	r3,$SCRATCH
	bhis	1f
	jsr	pc,share
	jsr	pc,longest
	tst	r3
	bne	1f
	jsr	r5,fail; ENOSPC
1:	mov	r2,r0
	mov	r3,r1
	jsr	pc,puthole
	mov	r2,f_head(r4)
	mov	r3,f_room(r4)
	mov	$SCRATCH,r1
	tstb	f_name(r4)
	beq	trim
2:	rts	pc

/ share: make every growing file give up SCRATCH blocks of its room, or half
/ of what it has not used, whichever is less.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
share:
	jsr	r5,keep
	mov	stdin,r4
1:	tst	f_kind(r4)
	beq	3f
	tst	f_head(r4)
	beq	3f
	tstb	f_name(r4)
	beq	3f
	jsr	pc,used
	mov	f_room(r4),r0
	sub	r1,r0
	asr	r0
	cmp	r0,$SCRATCH
	blos	2f
	mov	$SCRATCH,r0
2:	mov	f_room(r4),r1
	sub	r0,r1
	jsr	pc,trim
3:	add	$SLOT,r4
	cmp	r4,spare
	blo	1b
	rts	pc

/ used: the blocks that a file has filled, with its header.
/ in:    r4 -> slot
/ out:   r1 = blocks
/ keeps: r2-r5
used:
	mov	f_size(r4),r0
	mov	f_size+2(r4),r1
	jmp	span

/ trim: cut a new file's room in two, and keep the first part.  The second
/ part's header is written first, while the old header still hides it.
/ in:    r4 -> slot, r1 = the blocks to keep
/ out:   nothing
/ keeps: r2-r5
trim:
	jsr	r5,keep
	mov	r1,r2
	mov	f_room(r4),r1
	sub	r2,r1
	blos	1f
	mov	f_head(r4),r0
	add	r2,r0
	jsr	pc,puthole
	mov	f_head(r4),r0
	mov	r2,r1
	jsr	pc,puthole
	mov	r2,f_room(r4)
1:	rts	pc

/ commit: make a file durable under its name.  An older file of that name is
/ freed only afterwards, so a crash leaves one or both.
/ in:    r4 -> slot
/ out:   nothing
/ keeps: r2-r5
commit:
	jsr	r5,keep
	tstb	f_name(r4)
	beq	2f
	bit	$CHANGED,f_state(r4)
	beq	1f
	mov	r4,r2
	add	$f_name,r2
	mov	r2,subject
	jsr	pc,place
	jsr	pc,used
	jsr	pc,trim
	mov	f_mode(r4),h_mode
	bic	$170000,h_mode
	mov	f_size(r4),h_size
	mov	f_size+2(r4),h_size+2
	mov	f_head(r4),r0
	mov	r2,r1
	jsr	pc,puthead
	clr	f_state(r4)
	mov	r2,r0
	mov	f_head(r4),r1
	jmp	purge
1:	bit	$MAYWRITE,f_may(r4)
	beq	2f
	jmp	flush
2:	rts	pc

.bss
enough:	.=.+2
