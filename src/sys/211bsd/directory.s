/ 2.11BSD's directories, and the pack's want of them.  For each routine:
/ in and out: as for its request in ../requests_line.s; but on failure r0 = errno
/ keeps: r4, r5

.globl	bsd_change_dir, bsd_make_dir, bsd_read_dir

EIO = 5
ENOSYS = 78.
PRIVATE = 700

D_RECLEN = 2			/ a struct direct begins with the inode
D_NAME = 6
D_BYTES = D_NAME+64.

chdir: jsr r5,bsd_trap; sys 12.; rts pc
mkdir: jsr r5,bsd_trap; sys 136.; rts pc

bsd_change_dir:
	jsr	pc,chdir
	br	1f
bsd_make_dir:
	mov	$PRIVATE,r1
	jsr	pc,mkdir
1:	bcc	2f
	cmp	r0,$ENOSYS
	bne	1f
	mov	$NO_DIRECTORIES,r0
1:	sec
2:	rts	pc

bsd_read_dir:
	mov	r1,r3
	mov	$D_BYTES,r2
	jsr	pc,bsd_read
	bcs	2b
	tst	r0
	beq	2b
	mov	$EIO,r0			/ the entries have been moved since the last was read
	tst	D_RECLEN(r3)
	beq	1b
	mov	D_RECLEN(r3),r0
	clrb	D_BYTES(r3)
	mov	r3,r1
	add	$D_NAME,r1
	tst	(r3)
	bne	2b
	clrb	(r1)
	rts	pc
