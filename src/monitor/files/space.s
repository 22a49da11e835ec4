/ Finding room.  A file is contiguous, and its size is not known ahead, so
/ at its first write it takes the longest run of free space.  On disk that
/ run stays free until commit gives back the rest and writes the header.

.globl	place, commit, longest, enough

SCRATCH	= 130.			/ a header and 66,048 bytes

/ longest: find the longest run of free space that no slot is using, or the
/ first that is "enough".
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
	mov	stdin,r4
3:	tst	(r4)
	beq	5f
	cmp	f_head(r4),r0
	bne	5f
	inc	h_mode		/ free, perhaps, but in use
5:	jsr	pc,next_slot
	blo	3b
	add	r1,r0
	tst	h_mode
	bne	1b
	add	r1,r5
	cmp	r5,r3
	blos	2b
	mov	r5,r3
	mov	r0,r2
	sub	r5,r2
	cmp	r3,enough
	blo	2b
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
1:	mov	r2,r0
	mov	r3,r1
	bne	1f
	fail_ENOSPC
1:	jsr	pc,puthole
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
1:	tst	(r4)
	beq	3f
	tst	f_head(r4)
	beq	3f
	tstb	f_name(r4)
	beq	3f
	jsr	pc,used
	mov	r1,r0
	neg	r0
	mov	f_room(r4),r1
	add	r1,r0
	asr	r0
	cmp	r0,$SCRATCH
	blos	2f
	mov	$SCRATCH,r0
2:	sub	r0,r1
	jsr	pc,trim
3:	jsr	pc,next_slot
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
	mov	f_head(r4),r3
	mov	f_room(r4),r1
	sub	r2,r1
	blos	1f
	mov	r3,r0
	add	r2,r0
	jsr	pc,puthole
	mov	r3,r0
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
	bitb	$CHANGED,f_state(r4)
	beq	1f
	jsr	pc,place
	jsr	pc,used
	jsr	pc,trim
	mov	r4,r5
	mov	f_head(r5),r0
	mov	r5,r1
	add	$f_name,r1
	mov	r1,-(sp)
	mov	f_size(r5),r2
	mov	f_size+2(r5),r3
	mov	f_mode(r5),r4
	bic	$170000,r4
	jsr	pc,puthead
	clrb	f_state(r5)
	mov	r0,r1
	mov	(sp)+,r0
	jmp	purge
1:	bitb	$MAYWRITE,f_may(r4)
	beq	2f
	jmp	flush
2:	rts	pc

.bss
enough:	.=.+2			/ blocks; all ones but during squeeze
