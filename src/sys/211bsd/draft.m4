/ Drafts: a file is written under a name of our own, beside its target, and
/ renamed when it is whole.  Until then it is "unfinished".
/
/ A draft is locked while it has that name.  So one that can be locked was
/ left by a kill or a crash, and the next command to pass removes it.

SLASH = 57
LINKS = 8.			/ symbolic links that are followed
TRIES = 100.			/ names that are tried

.text

/ invent: make and lock a file called .chachadraftN, for the first N that is free.
/ in:    r0 -> a directory and its slash, with room for 15 more bytes;
/        r1 -> the end of that; r2 = mode
/ out:   as for create_as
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
	jsr	pc,create_as
	bcs	2f
	jsr	pc,claim
	beq	4f
	jsr	pc,bsd_close		/ another's sweep was quicker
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
	jsr	pc,open
	bcc	2f
	tst	r3
	beq	4f
	rts	pc
2:	mov	r0,-(sp)
	jsr	pc,claim
	bne	3f
	mov	r4,r0
	jsr	pc,bsd_unlink
3:	mov	(sp)+,r0
	jsr	pc,bsd_close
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
	jsr	pc,bsd_flock
	bcs	1f
	mov	(sp),r0
	mov	$status,r1
	jsr	pc,bsd_fstat
	mov	r4,r0
	mov	$status+4,r1		/ past the other's device and inode
	jsr	pc,bsd_stat
	bcs	1f
	cmp	status,status+4
	bne	1f
	cmp	status+2,status+6
	bne	1f
	mov	(sp)+,r0
	sez
	rts	pc
1:	mov	(sp)+,r0
	clz
	rts	pc

/ scratch: answer sys_scratch, with a draft whose name is removed.
/ in:    r0 -> the name of a directory
/ out:   as for create_as
/ keeps: r4
scratch:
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
	mov	$PRIVATE,r2
	jsr	pc,invent
	bcs	2f
	mov	r0,r3
	mov	sp,r0
	jsr	pc,bsd_unlink
	bcs	2f
	mov	r3,r0
2:	mov	r5,sp
	rts	pc

/ draft_open: answer sys_draft.
/ in:    r0 -> the target's name, r1 = the rights of a new file,
/        r2 -> the description of the file that is there, or is 0
/ out:   r0 = descriptor; on failure carry set, r0 = errno
/ keeps: nothing
draft_open:
	mov	r2,r5
	beq	1f
	mov	$PRIVATE,r1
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
	mov	F_OWNER(r5),r1		/ only root may succeed in this
	mov	F_OWNER+2(r5),r2
	jsr	pc,bsd_fchown
	mov	r4,r0
	mov	$status,r1
	jsr	pc,bsd_fstat
	mov	F_RIGHTS(r5),r1
	cmp	status+ST_GID,r2
	beq	6f
	bic	$70,r1			/ those rights were another group's
6:	mov	r4,r0
	jsr	pc,bsd_fchmod
	mov	r4,r0
	clc
4:	rts	pc

/ draft_commit: answer sys_replace.
/ in:    r0 = the draft's descriptor
/ out:   on failure carry set, r0 = errno
/ keeps: r3-r5
draft_commit:
	jsr	pc,settle
	bcs	2f
	clr	unfinished		/ the name is about to be anybody's
	mov	$draft,r0
	mov	$target,r1
	jsr	pc,bsd_rename
	bcs	1f
	mov	r2,r0			/ SIMH holds a write back until the next
	jsr	pc,bsd_fsync
	clc
	rts	pc
1:	mov	$draft,unfinished
2:	rts	pc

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
	jsr	pc,bsd_readlink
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
