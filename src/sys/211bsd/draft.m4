/ Drafts: a file is written under a name of our own, beside its target, and
/ renamed when it is whole.  Until then it is "sys_unfinished".
/
/ A draft is locked while it has that name.  So one that can be locked was
/ left by a kill or a crash, and the next command to pass removes it.

TRIES = 100.			/ names that are tried

.text

/ invent: make and lock a file called .chachadraftN, for the first N that is free.
/ in:    r0 -> the place of its last part in the name at r5; r2 = mode
/ out:   as for create_as; r4 -> the name
/ keeps: r2
invent:
	mov	r5,r4
	mov	$prefix,r1
	jsr	pc,unix_add
	mov	r0,r5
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
	jsr	pc,str_decimal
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
	mov	$unix_status,r1
	jsr	pc,bsd_fstat
	mov	r4,r0
	mov	$unix_status+4,r1	/ past the other's device and inode
	jsr	pc,bsd_stat
	bcs	1f
	cmp	unix_status,unix_status+4
	bne	1f
	cmp	unix_status+2,unix_status+6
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
/ keeps: nothing
scratch:
	jsr	r5,unix_names
	mov	r0,r1
	jsr	pc,unix_inside
	bcs	2f
	mov	$PRIVATE,r2
	jsr	pc,invent
	bcs	2f
	mov	r0,r3
	mov	r4,r0
	jsr	pc,bsd_unlink
	bcs	2f
	mov	r3,r0
2:	rts	pc

/ draft_open: answer sys_draft.
/ in:    r0 -> the target's name, r1 = the rights of a new file,
/        r2 -> the description of the file that is there, or is 0
/ out:   r0 = descriptor; on failure carry set, r0 = errno
/ keeps: nothing
draft_open:
	jsr	r5,unix_names
	mov	r0,unix_given
	mov	r1,r3
	mov	r2,-(sp)
	beq	1f
	mov	$PRIVATE,r3
1:	jsr	pc,resolve
	bcs	2f
	mov	$unix_draft,r5
	mov	r4,r1
	jsr	pc,unix_beside
	mov	r3,r2
	jsr	pc,invent
	bcs	2f
	mov	r0,unix_made
	mov	r4,sys_unfinished

	mov	r0,r4
	mov	(sp),r5
	beq	2f
	mov	F_OWNER(r5),r1		/ only root may succeed in this
	mov	F_OWNER+2(r5),r2
	jsr	pc,bsd_fchown
	mov	r4,r0
	mov	$unix_status,r1
	jsr	pc,bsd_fstat
	mov	r5,r2
	jsr	pc,unix_rights
	mov	r4,r0
	jsr	pc,bsd_fchmod
	mov	r4,r0
	clc
2:	mov	(sp)+,r2
	rts	pc

/ draft_commit: answer sys_replace.
/ in:    r0 = the draft's descriptor
/ out:   on failure carry set, r0 = errno
/ keeps: r4, r5
draft_commit:
	jsr	r5,unix_names
	mov	r0,r3
	jsr	pc,bsd_settle
	bcs	2f
	jsr	pc,resolve
	bcs	2f
	clr	sys_unfinished		/ the name is about to be anybody's
	mov	$unix_draft,r0
	mov	r4,r1
	jsr	pc,bsd_rename
	bcs	1f
	mov	r3,r0			/ SIMH holds a write back until the next
	jsr	pc,bsd_fsync
	clc
	rts	pc
1:	mov	$unix_draft,sys_unfinished
2:	rts	pc

/ resolve: unix_resolve, with our readlink.
/ in, out and keeps: as for that
resolve:
	mov	$bsd_readlink,r0
	jmp	unix_resolve

.data
prefix:	<.chachadraft\0>
.even
