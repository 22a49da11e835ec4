/ Joining up the free space.
/
/ It cannot join the space round a file that is too large to be copied into any
/ free piece.  The host joins all of it whenever it boots a working copy.

.globl	shell_squeeze

/ shell_squeeze: slide each file down into the free space before it.  One that is too
/ long for that goes to the longest free space, and comes back when its
/ turn comes; that at least doubles the free space, so it is seldom needed.
/ in:    nothing
/ out:   nothing
/ keeps: nothing
shell_squeeze:
	jsr	pc,erase_dirty	/ from here on, all that is free is clean
	mov	$FIRST,r2
1:	mov	r2,r5		/ r2 = the start of the free space before r5
2:	cmp	r5,$LIMIT
	blo	3f
	jmp	cache_flush
3:	jsr	pc,trap_check_intr
	mov	r5,r0
	jsr	pc,tar_get_header
	mov	r1,r4
	add	r1,r5
	tst	tar_mode
	beq	2b
	bit	$400,tar_mode	/ one that nobody may read covers bad sectors
	beq	5f
	mov	r0,r3
	sub	r2,r3
	beq	5f
	cmp	r4,r3
	bhi	4f
	jsr	pc,move
	add	r4,r2
	br	1b
4:	jsr	pc,evict
	bcc	1b
5:	mov	r5,r2
	br	2b

/ evict: move a file to the longest free space.  If a crash left its
/ name twice, that could change which is first: then only the second is freed.
/ in:    r0 = its block, r4 = its blocks; the buffer holds its header
/ out:   carry set if there is no room
/ keeps: r2-r5
evict:
	jsr	r5,save_regs
	mov	r0,r5
	mov	cache_buffer,r0
	jsr	pc,text_append	/ the name, out of the buffer's way
	clr	text_length
	jsr	pc,space_longest
	mov	r0,r2
	mov	r1,r3
	cmp	r3,r4
	blo	2f
	mov	$TEXT,r0
	jsr	pc,tar_lookup
	mov	r0,r1
	mov	$TEXT,r0
	jsr	pc,tar_purge
	tst	tar_hole_mark
	beq	1f
	jsr	pc,erase_dirty
	br	3f
1:	mov	r5,r0
	jsr	pc,move
3:	clc
2:	rts	pc

/ move: copy a file into free space, and then free and erase the old one.  The
/ copy is hidden until its header is written, so a crash loses nothing.
/ in:    r0 = its block, r4 = its blocks; r2 = the free space, r3 = its blocks
/ out:   nothing
/ keeps: r2-r5
move:
	jsr	r5,save_regs
	mov	r0,r5
	mov	r2,r0
	mov	r3,r1
	jsr	pc,tar_put_dirty
	mov	r3,r1
	sub	r4,r1
	beq	1f
	add	r4,r0
	clr	tar_hole_mark
	jsr	pc,tar_put_hole
	mov	$DIRTY,tar_hole_mark	/ in case the copying fails
1:	mov	r5,r0
	mov	r2,r1
	jsr	pc,contents
	mov	r5,r0
	jsr	pc,cache_get
	mov	r2,r0
	jsr	pc,drive_header
	mov	r5,r0
	mov	r4,r1
	jsr	pc,tar_put_dirty
	mov	r4,r1
	jmp	erase_blocks

/ contents: copy the blocks after a header.
/ in:    r0 = the header, r4 = the blocks with it, r1 = where it is to be
/ out:   nothing
/ keeps: r2-r5
contents:
	jsr	r5,save_regs
	mov	r0,r5
	sub	r0,r1
	mov	r1,-(sp)	/ how far
	mov	$1,r2
1:	add	r2,r5
	sub	r2,r4
	beq	3f
	mov	$CHUNK,r2
	swab	r2
	asr	r2
	cmp	r2,r4
	blos	2f
	mov	r4,r2
2:	mov	r5,r0
	mov	$TEXT,r1
	clr	r3
	jsr	pc,cache_transfer
	mov	r5,r0
	add	(sp),r0
	mov	$TEXT,r1
	inc	r3
	jsr	pc,cache_transfer
	br	1b
3:	tst	(sp)+
	rts	pc
