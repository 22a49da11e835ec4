/ The directories of V6, V7 and 2.9BSD.  For each routine:
/ in and out: as for its request in ../requests_line.s; but on failure r0 = errno
/ keeps: r5

.globl	v7_change_dir, v7_make_dir, v7_read_dir

PRIVATE = 700
ENTRY = 16.			/ an inode's number, and a name

v7_change_dir: jsr r5,v7_trap; sys 12.

/ Only root may make a directory, so mkdir(1) does it.  Under V6 its status means nothing.
/ It has a small buffer for a path, and so is run in the parent.
v7_make_dir:
	mov	r0,r4
	jsr	pc,unix_fork
	bcs	1f
	beq	child
	mov	r0,unix_child
	jsr	pc,v7_await
	mov	r4,r0
	mov	$PRIVATE,r1
	jsr	pc,v7_chmod
	mov	$MKDIR_FAILED,r0
1:	rts	pc
child:	clr	r2			/ or its complaint might go to the line
	jsr	pc,unix_shut
	mov	r4,r0
	jsr	pc,unix_last
	mov	r0,words+2
	cmp	r0,r4
	beq	1f
	clrb	-(r0)
	mov	r4,r0
	jsr	pc,v7_change_dir
	bcs	2f
1:	mov	$words,r1
	mov	(r1),r0
	jsr	pc,v7_exec
2:	jmp	v7_exit

v7_read_dir:
	mov	r1,r3
	mov	$ENTRY,r2
	jsr	pc,v7_read
	bcs	1f
	mov	r3,r1
	clrb	ENTRY(r1)
	tst	(r1)+
	bne	1f
	clrb	(r1)
1:	rts	pc

.data
words:	mkdir; 0; 0
mkdir:	</bin/mkdir\0>
.even
