/ Tar headers.  The members lie end to end from FIRST to LIMIT, and one of
/ mode 0 is free space.  Every change to the archive is the writing of one
/ header, and leaves it whole.

.globl	gethead, puthead, puthole, span, lookup, purge, h_mode, h_size

MODE	= 100.			/ offsets in a header
SIZE	= 124.
CHKSUM	= 148.

/ gethead: read a header into the buffer.  Fails if it is damaged.
/ in:    r0 = block
/ out:   r1 = the member's blocks, the header included; h_mode, h_size
/ keeps: r0, r2-r5
gethead:
	jsr	r5,keep
	jsr	pc,getblock
	mov	r0,r5
	jsr	pc,checksum
	mov	$CHKSUM,r1
	jsr	pc,getoctal
	cmp	r2,r4
	bne	1f
	mov	$MODE,r1
	jsr	pc,getoctal
	mov	r2,h_mode
	mov	$SIZE,r1
	jsr	pc,getoctal
	mov	r2,h_size
	mov	r3,h_size+2
	cmp	r3,$100
	bhis	1f
	mov	r2,r0
	mov	r3,r1
	jsr	pc,span
	mov	r5,r0
	add	r1,r5
	cmp	r5,$LIMIT
	bhi	1f
	rts	pc
1:	jsr	r5,fail; EIO

/ puthole: make blocks into one member of free space.
/ in:    r0 = the first block, r1 = how many
/ out:   nothing
/ keeps: r2-r5
puthole:
	dec	r1
	asl	r1		/ size = blocks * 512
	swab	r1
	clr	h_size
	clr	h_size+2
	movb	r1,h_size+2
	clrb	r1
	mov	r1,h_size
	clr	h_mode
	mov	$hole,r1
	add	moved,r1

/ puthead: write a header.
/ in:    r0 = block, r1 -> name; h_mode, h_size
/ out:   nothing
/ keeps: r2-r5
puthead:
	jsr	r5,keep
	mov	r0,r5
	mov	r1,r2
	jsr	pc,newblock
1:	movb	(r2)+,(r1)+
	bne	1b
	mov	h_size,r2
	mov	h_size+2,r3
	mov	$SIZE+11.,r1
	mov	$11.,r0
	jsr	pc,putoctal
	mov	h_mode,r2
	mov	$MODE+7,r1
	mov	$7,r0
	jsr	pc,putoctal
	jsr	pc,checksum
	mov	r4,r2
	mov	$CHKSUM+7,r1
	mov	$7,r0
	jsr	pc,putoctal
	mov	r5,r0
	jmp	putblock

hole:	<free/space\0>
	.even

/ checksum: add up the buffer, taking the checksum's own field as blanks.
/ in:    nothing
/ out:   r4 = the sum
/ keeps: r5
checksum:
	mov	buffer,r1
	mov	$8.*40,r4
	mov	$CHKSUM,r2
	jsr	pc,1f
	add	$8.,r1
	mov	$512.-CHKSUM-8.,r2
1:	clr	r0
	bisb	(r1)+,r0
	add	r0,r4
	dec	r2
	bne	1b
	rts	pc

/ getoctal: read a field.
/ in:    r1 = its offset
/ out:   r2, r3 = its value
/ keeps: r4, r5
getoctal:
	add	buffer,r1
	clr	r2
	clr	r3
1:	movb	(r1)+,r0
	sub	$'0,r0
	cmp	r0,$7
	bhi	1f
	asl r2; rol r3
	asl r2; rol r3
	asl r2; rol r3
	bis	r0,r2
	br	1b
1:	rts	pc

/ putoctal: write a field.
/ in:    r0 = digits, r1 = the offset just past them, r2, r3 = value
/ out:   r3 = 0
/ keeps: r4, r5
putoctal:
	add	buffer,r1
1:	movb	r2,-(r1)
	bicb	$370,(r1)
	bisb	$'0,(r1)
	asr r3; ror r2
	asr r3; ror r2
	asr r3; ror r2
	dec	r0
	bne	1b
	rts	pc

/ span: the blocks that a file takes, with its header.
/ in:    r0, r1 = size
/ out:   r1 = blocks
/ keeps: r2-r5
span:
	add	$512.+511.,r0
	adc	r1
	clrb	r0
	bisb	r1,r0
	swab	r0
	clc
	ror	r0
	mov	r0,r1
	rts	pc

/ lookup: find a file.  Of two with one name, which a crash can leave, the
/ first counts.
/ in:    r0 -> name
/ out:   r0 = its block and the rest as from gethead; carry set if none
/ keeps: r2-r5
lookup:
	jsr	r5,keep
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
	jsr	pc,gethead
	add	r1,r3
	tst	h_mode
	beq	search
	mov	r0,-(sp)
	mov	r1,-(sp)
	mov	r2,r0
	mov	buffer,r1
	jsr	pc,same
	mov	(sp)+,r1
	mov	(sp)+,r0
	bcs	search
2:	rts	pc

/ purge: free every file of a name, but for one.
/ in:    r0 -> name, r1 = the block of the one, or 0
/ out:   r0 = how many were freed
/ keeps: r2-r5
purge:
	jsr	r5,keep
	mov	r0,r2
	mov	r1,r4
	mov	$FIRST,r3
	clr	r5
1:	jsr	pc,search
	bcs	1f
	cmp	r0,r4
	beq	1b
	jsr	pc,puthole
	inc	r5
	br	1b
1:	jsr	pc,flush
	mov	r5,r0
	rts	pc

.bss
h_mode:	.=.+2
h_size:	.=.+4
