/ Keeping files off an RL02's bad sectors.  This runs once, where it was linked.
/
/ The last track has two lists of them, the factory's and the user's, each in five
/ copies.  A list is a block: a serial number, two words of 0, and then pairs of a
/ cylinder and 256 * head + sector, up to a word of all ones.
/
/ A bad sector in free space is put inside a member called bad/sector, which
/ nobody may read, and which therefore stays where it is.

.globl	media_inspect

COPIES	= 5
STEP	= 2			/ blocks from one to the next
MOST	= 125.			/ in a list
COVER	= 1			/ that member's mode

/ media_inspect: cover every sector that is listed.  in, out and keeps: see setup.s.
media_inspect:
	mov	$TEXT,r5	/ their blocks go here, and then 0
	mov	$LAST_TRACK,r4
	jsr	pc,read_list
	mov	$LAST_TRACK+[COPIES*STEP],r4
	jsr	pc,read_list
	clr	(r5)
	mov	$TEXT,r5
1:	mov	(r5)+,r4
	beq	1f
	jsr	pc,cover
	br	1b
1:	mov	$DIRTY,tar_hole_mark(r3)	/ as it was, for the shell
	rts	pc

/ read_list: note the blocks of the archive that one list has.
/ in:    r4 = the block of its first copy, r5 -> room for them, r3 = the distance
/ out:   r5 points past them
/ keeps: r3
read_list:
	mov	$COPIES,r2
1:	jsr	pc,read_copy
	bcc	1f
	add	$STEP,r4
	dec	r2
	bne	1b
	jsr	r5,con_print(r3); <The list of bad sectors cannot be read.\n\0>; .even
2:	rts	pc

1:	mov	$TEXT2+4,r4
	mov	(r4)+,r0
	bis	(r4)+,r0
	bne	2b		/ it has been overwritten
1:	mov	(r4)+,r0
	cmp	r0,$512.
	bhis	2b
	asl	r0		/ block = 20 * (2 * cylinder + head) + sector / 2
	movb	(r4)+,r1
	bisb	(r4)+,r0
	mov	r0,r2
	asl	r0; asl r0; add r2,r0
	asl	r0; asl r0
	asr	r1
	add	r1,r0
	cmp	r0,$FIRST
	blo	3f
	cmp	r0,$LIMIT
	bhis	3f
	mov	r0,(r5)+
3:	cmp	r4,$TEXT2+8.+[4*MOST]
	blo	1b
	rts	pc

/ read_copy: read a block to TEXT2.
/ in:    r4 = block, r3 = the distance
/ out:   carry set if it cannot be read
/ keeps: r2-r5
read_copy:
	jsr	r5,save_regs(r3)
	mov	r4,r0
	mov	$TEXT2,r1
	mov	$1,r2
	jmp	drive_read(r3)

/ cover: see that a bad block is under cover, or else name the file that has it.
/ Each header is written while the old one still hides it, and that one last.
/ in:    r4 = block, r3 = the distance
/ out:   nothing
/ keeps: r2-r5
cover:
	jsr	r5,save_regs(r3)
	mov	$FIRST,r5
1:	mov	r5,r0		/ the member from r0 to r5 has it
	jsr	pc,tar_get_header(r3)
	add	r1,r5
	cmp	r5,r4
	blos	1b
	tst	tar_mode(r3)
	bne	taken
	mov	cache_buffer(r3),r1
	movb	MARK(r1),tar_hole_mark(r3)	/ its parts are as dirty as it is

	mov	r4,r2		/ r2 and r4 = the good blocks on each side
1:	cmp	r2,r0
	beq	taken
	dec	r2
	mov	r2,r1
	jsr	pc,listed
	beq	1b
	mov	r0,-(sp)
1:	inc	r4
	cmp	r4,r5
	beq	1f
	mov	r4,r1
	jsr	pc,listed
	beq	1b
	mov	r4,r0
	mov	r5,r1
	sub	r4,r1
	jsr	pc,tar_put_hole(r3)

1:	mov	r3,r5
	mov	r2,r0
	sub	r2,r4
	dec	r4
	swab	r4		/ size = blocks * 512
	clr	r3
	asl	r4; rol r3
	mov	r4,r2
	mov	$COVER,r4
	mov	$name,r1
	jsr	pc,tar_put_header(r5)
	mov	r0,r1
	mov	(sp)+,r0
	sub	r0,r1
	beq	1f
	jsr	pc,tar_put_hole(r5)
1:	jmp	cache_flush(r5)

taken:	cmp	tar_mode(r3),$COVER
	beq	1f
	jsr	r5,con_print(r3); <A sector is listed as bad in \0>; .even
	mov	cache_buffer(r3),r1
2:	movb	(r1)+,r0
	beq	2f
	jsr	pc,con_putc(r3)
	br	2b
2:	jsr	r5,con_print(r3); <.\n\0>; .even
1:	rts	pc

/ listed: is a block in the lists?
/ in:    r1 = block
/ out:   Z set if it is
/ keeps: r0-r5
listed:
	mov	r0,-(sp)
	mov	$TEXT,r0
1:	cmp	(r0),r1
	beq	1f
	tst	(r0)+
	bne	1b
	mov	(sp)+,r0	/ a block, and so not 0
	rts	pc
1:	mov	(sp)+,r0
	sez
	rts	pc

name:	<bad/sector\0>
	.even
