/ Tar headers.  The members lie end to end from FIRST to LIMIT, which the medium
/ sets, and one of mode 0 is free space.  Every change to the archive is the
/ writing of one header, and leaves it whole.
/
/ Free space that may still hold a file's bytes is dirty: it has a "~" after its
/ name, until shell/erase.s has overwritten it.
/
/ A new file is written inside a free member, and comes into being with its header.
/ An older file of its name is freed after that, so a crash leaves the old or the
/ new one whole.  At worst the name is there twice: the first counts, and replacing
/ or removing it frees both.  A header also stays good if only some of its sectors
/ are written: on an RL02 its second is always zeros, and a floppy has balance.s.

.globl	tar_get_header, tar_put_header, tar_put_hole, tar_put_dirty, tar_blocks
.globl	tar_lookup, tar_purge, tar_mode, tar_hole_mark
.globl	tar_checksum, tar_add_up, tar_get_octal, tar_put_octal, SIZE_FIELD, MARK, DIRTY

DIRTY	= '~
MARK	= 10.			/ offsets in a header
MODE	= 100.
SIZE	= 124.
CHKSUM	= 148.
SIZE_FIELD = SIZE		/ for other files: .byte cannot take a global name

/ tar_get_header: read a header into the buffer.  Fails if it is damaged.
/ in:    r0 = block
/ out:   r1 = the member's blocks, the header included; tar_mode
/ keeps: r0, r2-r5
tar_get_header:
	jsr	r5,save_regs
	mov	r0,-(sp)
	jsr	pc,cache_get
	jsr	pc,tar_checksum
	jsr	r5,tar_get_octal; CHKSUM
	cmp	r0,r4
	bne	1f
	jsr	r5,tar_get_octal; MODE
	mov	r0,tar_mode
	jsr	r5,tar_get_octal; SIZE
	cmp	r1,$377
	bhis	1f
	jsr	pc,tar_blocks
	mov	(sp),r0
	add	r1,(sp)
	cmp	(sp)+,$LIMIT
	bhi	1f
	rts	pc
1:	fail_EIO

/ tar_put_dirty, tar_put_hole: make blocks into one member of free space.
/ in:    r0 = the first block, r1 = how many; for tar_put_hole, tar_hole_mark = DIRTY or 0
/ out:   nothing
/ keeps: r0, r2-r5
tar_put_dirty:
	mov	$DIRTY,tar_hole_mark
tar_put_hole:
	jsr	r5,save_regs
	dec	r1
	asl	r1		/ size = blocks * 512
	swab	r1
	clr	r3
	bisb	r1,r3
	clrb	r1
	mov	r1,r2
	clr	r4
	mov	pc,r1
1:	add	$hole-1b,r1

/ tar_put_header: write a header.
/ in:    r0 = block, r1 -> name, r2, r3 = size, r4 = mode
/ out:   nothing
/ keeps: r0, r5
tar_put_header:
	mov	r0,-(sp)
	mov	r1,r0
	jsr	pc,cache_new
1:	movb	(r0)+,(r1)+
	bne	1b
	jsr	r5,tar_put_octal; .byte 11., SIZE+11.
	mov	r4,r2
	jsr	r5,tar_put_octal; .byte 7, MODE+7
	jsr	pc,tar_checksum
	mov	r4,r2
	jsr	r5,tar_put_octal; .byte 7, CHKSUM+7
	mov	(sp)+,r0
	jmp	drive_header

hole:	<free/space>
tar_hole_mark: DIRTY		/ as last written; so at first, the shell looks for some

/ tar_checksum: add up the buffer, taking the checksum's own field as blanks.
/ in:    nothing
/ out:   r4 = the sum
/ keeps: r3, r5
tar_checksum:
	mov	cache_buffer,r1
	mov	$8.*40,r4
	mov	$CHKSUM,r2
	jsr	pc,tar_add_up
	add	$8.,r1
	mov	$512.-CHKSUM-8.,r2

/ tar_add_up: add bytes to a sum.
/ in:    r1 -> bytes, r2 = count, r4 = the sum
/ out:   r1 points past them, r4 = the new sum
/ keeps: r3, r5
tar_add_up:
	clr	r0
	bisb	(r1)+,r0
	add	r0,r4
	dec	r2
	bne	tar_add_up
	rts	pc

/ tar_get_octal: as "jsr r5,tar_get_octal; offset", read a field.
/ in:    r5 -> its offset
/ out:   r0, r1 = its value
/ keeps: r4, r5
tar_get_octal:
	mov	cache_buffer,r2
	add	(r5)+,r2
	clr	r0
	clr	r1
1:	movb	(r2)+,r3
	sub	$'0,r3
	cmp	r3,$7
	bhi	2f
	asl r0; rol r1
	asl r0; rol r1
	asl r0; rol r1
	bis	r3,r0
	br	1b

/ tar_put_octal: as "jsr r5,tar_put_octal; .byte digits, end", write a field.
/ in:    r5 -> its digits, and the offset just past them; r2, r3 = value
/ out:   r3 = 0
/ keeps: r4, r5
tar_put_octal:
	movb	(r5)+,r0
	clr	r1
	bisb	(r5)+,r1
	add	cache_buffer,r1
1:	movb	r2,-(r1)
	bicb	$370,(r1)
	bisb	$'0,(r1)
	asr r3; ror r2
	asr r3; ror r2
	asr r3; ror r2
	dec	r0
	bne	1b
2:	rts	r5

/ tar_blocks: the blocks that a file takes, with its header.
/ in:    r0, r1 = size
/ out:   r1 = blocks
/ keeps: r2-r5
tar_blocks:
	add	$512.+511.,r0
	adc	r1
	clrb	r0
	bis	r0,r1
	swab	r1
	ror	r1
	rts	pc

/ tar_lookup: find a file.  Of two with one name, which a crash can leave, the
/ first counts.
/ in:    r0 -> name
/ out:   r0 = its block and the rest as from tar_get_header; carry set if none
/ keeps: r2-r5
tar_lookup:
	jsr	r5,save_regs
	mov	r0,r2
	mov	$FIRST,r3

/ search: go on looking.
/ in:    r2 -> name, r3 = block
/ out:   as lookup; r3 = the block after the file
/ keeps: r2, r4, r5
search:
	cmp	$LIMIT-1,r3
	blo	2f		/ which is carry
	mov	r3,r0
	jsr	pc,tar_get_header
	add	r1,r3
	tst	tar_mode
	beq	search
	mov	r0,-(sp)
	mov	r1,-(sp)
	mov	r2,r0
	mov	cache_buffer,r1
	jsr	pc,name_same
	mov	(sp)+,r1
	mov	(sp)+,r0
	bcs	search
2:	rts	pc

/ tar_purge: free every file of a name, but for one.
/ in:    r0 -> name, r1 = the block of the one, or 0
/ out:   nothing
/ keeps: r2-r5
tar_purge:
	jsr	r5,save_regs
	mov	r0,r2
	mov	r1,r4
	mov	$FIRST,r3
1:	jsr	pc,search
	bcs	1f
	cmp	r0,r4
	beq	1b
	jsr	pc,tar_put_dirty
	br	1b
1:	jmp	cache_flush

.bss
tar_mode: .=.+2
