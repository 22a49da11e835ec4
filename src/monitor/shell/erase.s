/ Overwriting what is no longer in any file.  The kernel only marks such space as
/ dirty, in its header; so a file that is open stays readable, and the mark outlasts
/ a crash.  Free space with no mark holds only zeros and old headers of free space.

.globl	erase_dirty, erase_blocks

/ erase_dirty: erase all the free space that is dirty.  No file may be using any.
/ in:    nothing
/ out:   tar_hole_mark = 0, even after a failure
/ keeps: r2-r5
erase_dirty:
	jsr	r5,save_regs
	clr	tar_hole_mark
	mov	$FIRST,r5
1:	mov	r5,r0
	jsr	pc,tar_get_header
	add	r1,r5
	tst	tar_mode
	bne	2f
	mov	cache_buffer,r2
	tstb	MARK(r2)
	beq	2f
	jsr	pc,erase_blocks
2:	cmp	r5,$LIMIT
	blo	1b
	jmp	cache_flush

/ erase_blocks: write zeros over a member of free space, and only then take its mark away.
/ All the memory from TEXT to the shell is its buffer, since each transfer costs a
/ turn of the disk.
/ in:    r0 = its header's block, r1 = its blocks
/ out:   tar_hole_mark = 0
/ keeps: r2-r5
erase_blocks:
	jsr	r5,save_regs
	clr	tar_hole_mark
	mov	r0,-(sp)
	mov	r1,-(sp)
	mov	r0,r5		/ r5 = the next block, r4 = those that are left
	inc	r5
	mov	r1,r4
	mov	$TEXT,r0	/ r2 = the blocks of zeros, which end at r0
	clr	r2
	mov	$shell_start,r3
	add	mon_offset,r3
	sub	$512.,r3
1:	inc	r2
	mov	$512.,r1
	jsr	pc,mem_wipe
	cmp	r0,r3
	bhi	1f
	cmp	r2,r4
	blo	1b

1:	mov	$1,r3
	dec	r4
	beq	3f
1:	cmp	r2,r4
	blos	2f
	mov	r4,r2
2:	mov	r5,r0
	mov	$TEXT,r1
	jsr	pc,cache_transfer
	add	r2,r5
	sub	r2,r4
	bne	1b
3:	mov	(sp)+,r1
	mov	(sp)+,r0
	jmp	tar_put_hole
