/ Finding room.  A file is contiguous, and its size is not known ahead, so
/ at its first write it takes the longest run of free space.  On disk that
/ run stays free until commit gives back the rest and writes the header.
/
/ While a file has it the run is marked as dirty, in case the file is never
/ committed.  What is given back is clean, unless "space_dirty" says otherwise.

.globl	space_place, space_commit, space_longest, space_unused, space_shrink, space_dirty

SCRATCH	= 130.			/ a header and 66,048 bytes

/ share: make every growing file give up SCRATCH blocks of its room, or half
/ of what it has not used, whichever is less.
/ in, out and keeps: as longest, which follows
share:
	jsr	r5,save_regs
	mov	mon_stdin,r4
1:	tst	(r4)
	beq	3f
	tstb	f_name(r4)
	beq	3f
	jsr	pc,space_unused
	asr	r1
	cmp	r1,$SCRATCH
	ble	2f
	mov	$SCRATCH,r1
2:	jsr	pc,trim
3:	jsr	pc,name_next_slot
	blo	1b

/ space_longest: find the longest run of free space that no slot is using.
/ in:    nothing
/ out:   r0 = its first block, r1 = its length, or 0; tainted is set if any of it is dirty
/ keeps: r2-r5
space_longest:
	jsr	r5,save_regs
	clr	r3		/ r3 = its length so far, r2 = its end
	clr	-(sp)		/ its marks
	clr	-(sp)
	mov	$FIRST,r0
1:	clr	r5		/ r5 = the length of this run, (sp) = its marks
	clr	(sp)
2:	cmp	r0,$LIMIT
	bhis	4f
	jsr	pc,tar_get_header
	mov	cache_buffer,r4
	bisb	MARK(r4),(sp)
	mov	mon_stdin,r4
3:	tst	(r4)
	beq	5f
	cmp	f_head(r4),r0
	bne	5f
	inc	tar_mode	/ free, perhaps, but in use
5:	jsr	pc,name_next_slot
	blo	3b
	add	r1,r0
	tst	tar_mode
	bne	1b
	add	r1,r5
	cmp	r5,r3
	blos	2b
	mov	r5,r3
	mov	r0,r2
	mov	(sp),2(sp)
	br	2b
4:	tst	(sp)+
	bis	(sp)+,space_dirty
	mov	r2,r0
	sub	r3,r0
	mov	r3,r1
2:	rts	pc

/ space_place: give a file room, if it has none.  An unlinked file gets no more
/ than SCRATCH blocks, so that an output file can grow beside it.
/ in:    r4 -> slot
/ out:   nothing
/ keeps: r2-r5
space_place:
	tst	f_head(r4)
	bne	2b
	jsr	pc,space_longest
	cmp	r1,$SCRATCH
	bhis	1f
	jsr	pc,share
	tst	r1
	bne	1f
	fail_ENOSPC
1:	jsr	pc,claim
	tstb	f_name(r4)
	bne	2b
	sub	$SCRATCH,r1
	br	trim

/ space_unused: the blocks of its room that a file has not begun to fill.
/ in:    r4 -> slot
/ out:   r1 = blocks, or -1 if it has no room
/ keeps: r2-r5
space_unused:
	mov	f_size(r4),r0
	mov	f_size+2(r4),r1
	jsr	pc,tar_blocks
	neg	r1
	add	f_room(r4),r1
2:	rts	pc

/ space_shrink, trim: cut a new file's room in two, and keep the first part.  The second
/ part's header is written first, while the old header still hides it.
/ in:    r4 -> slot; for trim, r1 = the blocks to give up, if positive.  shrink gives
/        up all that are unused
/ out:   nothing
/ keeps: r2-r5
space_shrink:
	jsr	pc,space_unused
trim:
	tst	r1
	ble	2b
	mov	f_head(r4),r0
	add	f_room(r4),r0
	sub	r1,r0
	mov	space_dirty,tar_hole_mark
	jsr	pc,tar_put_hole
	mov	r0,r1
	mov	f_head(r4),r0
	sub	r0,r1

/ claim: make blocks a new file's room.  The slot changes only once the disk has.
/ in:    r4 -> slot, r0 = the first block, r1 = how many
/ out:   nothing
/ keeps: r0-r5
claim:
	mov	r1,-(sp)
	jsr	pc,tar_put_dirty
	mov	(sp)+,r1
	mov	r0,f_head(r4)
	mov	r1,f_room(r4)
2:	rts	pc

/ space_commit: make a file durable under its name.  An older file of that name is
/ freed only afterwards, so a crash leaves one or both.  A file with no name only
/ shrinks, so that there is less to erase.
/ in:    r4 -> slot
/ out:   nothing
/ keeps: r2-r5
space_commit:
	jsr	r5,save_regs
	tstb	f_name(r4)
	beq	space_shrink
	bitb	$CHANGED,f_state(r4)
	beq	1f
	jsr	pc,space_place
	jsr	pc,space_shrink
	mov	r4,r5
	mov	r4,r1
	cmp	(r1)+,(r1)+
	mov	(r1)+,r0	/ f_head
	tst	(r1)+
	mov	(r1)+,r4	/ f_mode
	mov	(r1)+,r2	/ f_size
	mov	(r1)+,r3
	cmp	(r1)+,(r1)+	/ f_name
	mov	r1,-(sp)
	bic	$170000,r4
	jsr	pc,tar_put_header
	clrb	f_state(r5)
	mov	r0,r1
	mov	(sp)+,r0
	jmp	tar_purge
1:	bitb	$MAYWRITE,f_may(r4)
	beq	2b
	jmp	cache_flush

.bss
space_dirty: .=.+2		/ DIRTY, or 0 if all the unused room of new files is clean
