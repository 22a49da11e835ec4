/ Where the Sixth Edition differs.  Its sizes have 24 bits, and its seeks 16.

V6_UID = 7			/ in its inode: three bytes, then the size's low word
V6_MTIME = 32.
IALLOC = 100000
IFMT = 60000
ILARG = 10000

BYTES_ON = 1			/ how to seek
TO_BLOCK = 3
BLOCKS_ON = 4
BLOCK = 512.

UID_FIELD = 2			/ in /etc/passwd
HOME_FIELD = 5

.text

/ v6_start: put in V6's own answers, and end argv with a 0.  The -1 that ends it now stays,
/ since ps looks for that.
/ in:    argc at 2(sp)
/ out:   returns to start, with r0 -> the answers and carry clear
/ keeps: r2-r5
v6_start:
	mov	sp,r1
	clr	-(sp)
	mov	sp,r0
1:	mov	(r1)+,(r0)+
	cmp	(r1),$-1
	bne	1b
	clr	(r0)
	sub	$2,argv
	mov	$v6_write,to_write
	mov	$v6_tell,to_tell
	mov	$v6_seek,to_seek
	mov	$v6_getenv,to_getenv
	mov	$v6_line,to_line
	mov	$table,r0
	rts	pc

/ v6_convert: turn an inode into V7's struct stat, as far as we use that.  The one date
/ of change goes to ST_CTIME.  ST_MTIME keeps a block's number, as good in a stamp.
/ in:    unix_status = the inode, after its device and number
/ out:   carry clear
/ keeps: r2-r5
v6_convert:
	mov	$unix_status,r0
	bic	$ILARG,ST_MODE(r0)
	bit	$IFMT,ST_MODE(r0)
	beq	1f
	bic	$IALLOC,ST_MODE(r0)
1:	mov	V6_MTIME+2(r0),ST_CTIME+2(r0)
	mov	V6_UID+3(r0),ST_SIZE+2(r0)
	clr	ST_SIZE(r0)
	movb	V6_UID+2(r0),ST_SIZE(r0)
	movb	V6_UID+1(r0),r1
	mov	r1,ST_GID(r0)
	movb	V6_UID(r0),r1
	mov	r1,ST_UID(r0)
3:	rts	pc

/ v6_write: answer sys_write.  The kernel would take a file past 16,777,215 bytes, and
/ call it empty.  fstat costs a write of the inode, so we ask only every 64 KB.
/ in:    r0 = descriptor, r1 -> bytes, r2 = count
/ out:   r0 = the count moved; on failure carry set, r0 = errno
/ keeps: r2, r5
v6_write:
	cmp	r0,watched
	bne	1f
	sub	r2,leeway
	bhis	2f
1:	mov	r0,watched
	mov	r1,r4
	clr	leeway
	jsr	pc,fstat
	bcs	3b
	mov	$-1,r3
	cmpb	r3,unix_status+ST_SIZE
	bne	1f
	sub	unix_status+ST_SIZE+2,r3
1:	mov	$EFBIG,r0
	sub	r2,r3
	blo	3b
	mov	r3,leeway
	mov	watched,r0
	mov	r4,r1
2:	jmp	v7_write

/ v6_seek: answer sys_seek.
/ in:    r0 = descriptor; r1 and r2 = the position, low word first
/ out:   on failure carry set, r0 = errno
/ keeps: r3
v6_seek:
	mov	r0,r5
	mov	r1,r4
	jsr	pc,in_blocks
	mov	$TO_BLOCK,r2
	jsr	pc,v7_seek
	mov	r4,r1
	bic	$-BLOCK,r1

/ bytes_on, blocks_on, blocks_back: move on, or back.
/ in:    r1 = how far, r5 = descriptor
/ out:   on failure carry set, r0 = errno
/ keeps: r3-r5
bytes_on:
	mov	$BYTES_ON,r2
	br	1f
blocks_back:
	neg	r1
blocks_on:
	mov	$BLOCKS_ON,r2
1:	mov	r5,r0
	jmp	v7_seek

/ in_blocks: divide a position by 512.
/ in:    r1 and r2 = the position, low word first
/ out:   r1 = whole blocks
/ keeps: r0, r2-r5
in_blocks:
	clrb	r1
	bisb	r2,r1
	swab	r1
	ror	r1
	rts	pc

/ v6_tell: answer sys_tell.  No call gives the position, but the distance to the end
/ can be found by halving: move on by 2^n blocks, and back if there is nothing to read.
/ in:    r0 = descriptor
/ out:   r0 and r1 = the position, low word first; on failure carry set, r0 = errno
/ keeps: nothing
v6_tell:
	mov	r0,r5
	jsr	pc,fstat
	mov	unix_status+ST_SIZE+2,r1
	mov	unix_status+ST_SIZE,r2
	jsr	pc,in_blocks
	mov	$1,r4			/ r4 = the step
1:	asl	r4
	asr	r1
	bne	1b
	clr	r3			/ r3 = blocks that we have moved on
1:	clc
	ror	r4
	mov	r4,r1
	jsr	pc,blocks_on
	jsr	pc,peek
	bcs	3f
	add	r4,r3
	tst	r4
	beq	2f
	tst	r0
	bne	1b
	sub	r4,r3
	mov	r4,r1
	jsr	pc,blocks_back
	br	1b

2:	mov	r0,r4			/ the position is the size - r4 - 512 r3
	mov	r3,r1
	jsr	pc,blocks_back
	mov	unix_status+ST_SIZE+2,r0
	mov	unix_status+ST_SIZE,r1
	br	2f
1:	mov	$BLOCK,r4
2:	sub	r4,r0
	sbc	r1
	dec	r3
	bpl	1b
3:	rts	pc

/ peek: count the bytes that can be read, up to a block.
/ in:    r5 = descriptor
/ out:   r0 = the count; on failure carry set, r0 = errno
/ keeps: r3-r5
peek:
	mov	$BLOCK,r2
	sub	r2,sp
	mov	sp,r1
	mov	r5,r0
	jsr	pc,v7_read
	ror	r1			/ keep carry
	add	r2,sp
	rol	r1
	bcs	3b
	mov	r0,-(sp)
	mov	r0,r1
	neg	r1
	jsr	pc,bytes_on
	mov	(sp)+,r0
	rts	pc

/ v6_getenv: answer sys_getenv.  There is no environment, but HOME is the user's
/ directory in /etc/passwd.
/ in:    r0 -> a name and "="
/ out:   r0 -> its value, or is 0; carry clear
/ keeps: nothing
v6_getenv:
	mov	$home_is,r1
	mov	$5,r2
	jsr	pc,mem_differ
	bcs	7f
	mov	$passwd,r0
	jsr	pc,open
	bcs	7f
	sub	$BLOCK,sp
	mov	r0,-(sp)
	jsr	pc,user
	mov	r1,-(sp)
	clr	r2			/ r1 -> r2 bytes that have been read
1:	mov	$v6_home,r3		/ a line: r4 = the user, r5 = the field
	clr	r4
	clr	r5
2:	dec	r2
	bpl	3f
	mov	2(sp),r0
	mov	sp,r1
	cmp	(r1)+,(r1)+
	mov	r1,-(sp)
	mov	$BLOCK,r2
	jsr	pc,v7_read
	mov	(sp)+,r1
	bcs	5f
	mov	r0,r2
	bne	2b
5:	clr	r3
	br	6f

3:	movb	(r1)+,r0
	cmp	r0,$'\n
	beq	4f
	inc	r5
	cmp	r0,$':
	beq	2b
	dec	r5
	cmp	r5,$UID_FIELD
	bne	3f
	asl	r4
	add	r4,r0
	asl	r4
	asl	r4
	add	r0,r4
	sub	$'0,r4
3:	cmp	r5,$HOME_FIELD
	bne	2b
	movb	r0,(r3)+
	cmp	r3,$v6_home_end
	blo	2b
	inc	r5			/ too long to be of use
	mov	$v6_home,r3
	br	2b
4:	clrb	(r3)
	cmpb	r4,(sp)
	bne	1b
	mov	$v6_home,r3
	tstb	(r3)
	beq	1b
6:	mov	2(sp),r0
	sys	CLOSE
	add	$BLOCK+4,sp
	mov	r3,r0
	rts	pc
7:	clr	r0
	rts	pc

.data
home_is: <HOME=>
passwd:	</etc/passwd\0>
.even

.bss
watched: .=.+2			/ the descriptor last written,
leeway:	.=.+2			/   and how many more bytes it is known to have room for
