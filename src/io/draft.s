/ Drafts: a file is written under a name of our own, beside its target, and
/ renamed when it is whole.  Until then quit removes it.
/
/ A draft is locked while it has that name.  So one that can be locked was
/ left by a kill or a crash, and the next command to pass removes it.

.globl	create, create_nameless, draft_open, draft_commit

SLASH = 57
LINKS = 8.			/ symbolic links that are followed
TRIES = 100.			/ names that are tried

/ create: make a new file.
/ in:    r0 -> name, r2 = mode
/ out:   r0 = descriptor, for reading and writing; on failure carry set, r0 = errno
/ keeps: r2-r5
create:
	mov	$O_RDWR+O_CREAT+O_EXCL,r1
	jmp	sys_open

/ invent: make and lock a file called .chachadraftN, for the first N that is free.
/ in:    r0 -> a directory and its slash, with room for 15 more bytes;
/        r1 -> the end of that; r2 = mode
/ out:   as for create
/ keeps: r2-r5
invent:
	jsr	r5,keep
	mov	r0,r4
	mov	r2,-(sp)
	mov	r1,r0
	mov	$prefix,r1
	mov	$-1,r2
	jsr	pc,append
	mov	r0,r5
	mov	(sp)+,r2
	jsr	pc,sweep
	clr	r3
1:	jsr	pc,number
	jsr	pc,create
	bcs	2f
	jsr	pc,claim
	beq	4f
	jsr	pc,sys_close		/ another's sweep was quicker
	mov	$EEXIST,r0
2:	cmp	r0,$EEXIST
	bne	3f
	inc	r3
	cmp	r3,$TRIES
	blo	1b
3:	sec
4:	rts	pc

/ sweep: remove abandoned drafts, up to the first N after 0 that is not in use.
/ in:    r4 -> a draft's name, r5 -> the place of its number
/ out:   nothing
/ keeps: r2, r4, r5
sweep:
	clr	r3
1:	jsr	pc,number
	clr	r1
	jsr	pc,sys_open
	bcc	2f
	tst	r3
	beq	4f
	rts	pc
2:	mov	r0,-(sp)
	jsr	pc,claim
	bne	3f
	mov	r4,r0
	jsr	pc,sys_unlink
3:	mov	(sp)+,r0
	jsr	pc,sys_close
4:	inc	r3
	br	1b

/ number: finish a draft's name.
/ in:    r3 = N, r4 -> the name, r5 -> the place of its number
/ out:   r0 -> the name
/ keeps: r2-r5
number:
	mov	r2,-(sp)
	mov	r5,r0
	mov	r3,r1
	clr	r2
	jsr	pc,decimal
	mov	(sp)+,r2
	mov	r4,r0
	rts	pc

/ claim: lock an open file without waiting, and see that it still has its name.
/ in:    r0 = descriptor, r4 -> name
/ out:   Z set and carry clear if it is now ours
/ keeps: r0, r2-r5
claim:
	mov	r0,-(sp)
	mov	$LOCK_EX+LOCK_NB,r1
	jsr	pc,sys_flock
	bcs	1f
	mov	(sp),r0
	mov	$any_status,r1
	jsr	pc,sys_fstat
	mov	r4,r0
	mov	$any_status+4,r1		/ leaves what same_file looks at
	jsr	pc,sys_stat
	bcs	1f
	mov	$any_status,r0
	mov	$any_status+4,r1
	jsr	pc,same_file
	bne	1f
	mov	(sp)+,r0
	sez
	rts	pc
1:	mov	(sp)+,r0
	clz
	rts	pc

/ create_nameless: make a private file, and remove its name.
/ in:    r0 -> the name of a directory
/ out:   as for create
/ keeps: r2-r5
create_nameless:
	jsr	r5,keep
	mov	sp,r5
	sub	$PATH_SIZE+16.,sp
	mov	r0,r1
	mov	sp,r0
	mov	sp,r2
	add	$PATH_SIZE-1,r2
	jsr	pc,append
	mov	r0,r1
	mov	$ENAMETOOLONG,r0
	bcs	2f
	movb	$SLASH,(r1)+
	mov	sp,r0
	mov	$600,r2
	jsr	pc,invent
	bcs	2f
	mov	r0,r3
	mov	sp,r0
	jsr	pc,sys_unlink
	bcs	2f
	mov	r3,r0
2:	mov	r5,sp
	rts	pc

/ draft_open: start a file.  One that replaces another gets its owner and mode.
/ in:    r0 -> the target's name, r1 = the mode of a new file,
/        r2 -> the struct stat of the file that is there, or is 0
/ out:   r0 = descriptor; on failure carry set, r0 = errno
/ keeps: r2-r5
draft_open:
	jsr	r5,keep
	mov	r2,r5
	beq	1f
	mov	$600,r1
1:	mov	r1,r4
	jsr	pc,resolve
	bcs	4f
	mov	$draft,r0
	mov	$target,r1
	mov	$draft+PATH_SIZE-1,r2
	jsr	pc,append
	mov	$draft,r0
	jsr	pc,basename
	mov	r0,r1
	mov	$draft,r0
	mov	r4,r2
	jsr	pc,invent
	bcs	4f
	mov	$draft,unfinished

	mov	r0,r4
	tst	r5
	beq	4f
	mov	ST_UID(r5),r1		/ only root may succeed in this
	mov	ST_GID(r5),r2
	jsr	pc,sys_fchown
	mov	r4,r0
	mov	$any_status,r1
	jsr	pc,sys_fstat
	mov	ST_MODE(r5),r1
	bic	$!777,r1
	cmp	any_status+ST_GID,r2
	beq	6f
	bic	$70,r1			/ those rights were another group's
6:	mov	r4,r0
	jsr	pc,sys_fchmod
	mov	r4,r0
	clc
4:	rts	pc

/ draft_commit: give the draft its target's name.
/ in:    nothing; the draft must still be open
/ out:   on failure carry set, r0 = errno
/ keeps: r2-r5
draft_commit:
	clr	unfinished		/ the name is about to be anybody's
	mov	$draft,r0
	mov	$target,r1
	jsr	pc,sys_rename
	bcc	1f
	mov	$draft,unfinished
1:	rts	pc

/ resolve: follow symbolic links, so that the file is replaced, not the link.
/ in:    r0 -> name
/ out:   target = the file's own name; on failure carry set, r0 = errno
/ keeps: r3-r5
resolve:
	mov	$LINKS,tries
	mov	r0,r1
	mov	$target,r0
1:	mov	$target+PATH_SIZE-1,r2
	jsr	pc,append
	mov	$ENAMETOOLONG,r0
	bcs	3f
	mov	$target,r0
	mov	$draft,r1
	mov	$PATH_SIZE,r2
	jsr	pc,sys_readlink
	bcs	4f
	clrb	draft(r0)
	mov	$target,r0
	cmpb	draft,$SLASH
	beq	2f
	jsr	pc,basename
2:	mov	$draft,r1
	dec	tries
	bpl	1b
	mov	$ELOOP,r0
	sec
3:	rts	pc
4:	mov	$target,r0		/ "" and "directory/" name no file
	jsr	pc,basename
	cmpb	(r0),$1
	mov	$ENOENT,r0
	rts	pc

/ basename: find the last part of a path.
/ in:    r0 -> path
/ out:   r0 points past its last slash
/ keeps: r2-r5
basename:
	mov	r0,r1
1:	cmpb	(r1),$SLASH
	bne	2f
	mov	r1,r0
	inc	r0
2:	tstb	(r1)+
	bne	1b
	rts	pc

.data
prefix:	<.chachadraft\0>
.even

.bss
tries:	.=.+2
target:	.=.+PATH_SIZE
draft:	.=.+PATH_SIZE+16.
