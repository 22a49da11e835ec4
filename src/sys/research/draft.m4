/ New files, with neither O_EXCL nor rename.  Each is made under a name with our
/ process's number in it, and gets its own by link, which fails if that is in use.

.text

/ fresh, fresh_private: make a file for this process.  One of that name is a dead
/ process's, and goes.  creat would take whatever another user put there meanwhile,
/ so we look at what we got.
/ in:    r0 -> the place of its last part in the name at r5; for fresh, r1 -> the
/        start of that part, r3 = rights
/ out:   r0 = r2 = descriptor; on failure carry set, r0 = errno
/ keeps: r4, r5
fresh_private:
	mov	$passing,r1
	mov	$PRIVATE,r3
fresh:
	jsr	pc,unix_add
	mov	r0,r2
	sys	GETPID
	jsr	pc,number
	jsr	pc,drop
	mov	r5,r0
	mov	r3,r1
	jsr	pc,v7_creat
	bcs	1f
	sys	CLOSE			/ it is open only for writing
	mov	r5,r0
	jsr	pc,open_both
	bcs	drop
	mov	r0,r2
	jsr	pc,ours
	bcs	1f
	bis	$!777,r3
	com	r3
	bit	r3,unix_status+ST_MODE
	jne	denied
	mov	r2,r0
	clc
1:	rts	pc

/ number: end a name with a number.
/ in:    r0 = the number, r2 -> its place
/ out:   nothing
/ keeps: r3-r5
number:
	mov	r0,r1
	mov	r2,r0
	clr	r2
	jmp	str_decimal

/ scratch: answer sys_scratch.
/ in:    r0 -> the name of a directory
/ out:   r0 = descriptor; on failure carry set, r0 = errno
/ keeps: r4, r5
scratch:
	jsr	r5,careful
	mov	r0,r1
	jsr	pc,unix_inside
	bcs	1b
	jsr	pc,fresh_private
	bcs	1b

/ drop: remove a name, if it is there.
/ in:    r5 -> it
/ out:   nothing
/ keeps: r0, r2-r5, carry
drop:
	mov	r0,-(sp)
	ror	-(sp)
	mov	r5,r0
	jsr	pc,v7_unlink
	rol	(sp)+
	mov	(sp)+,r0
	rts	pc

/ create: answer sys_create.
/ make: the same, but the file is not "sys_unfinished".
/ in:    r0 -> name
/ out:   r0 = descriptor; on failure carry set, r0 = errno
/ keeps: r4, r5
create:
	jsr	r5,careful
	mov	r0,r4
	jsr	pc,make
	bcs	1f
	mov	r0,unix_made
	mov	r4,sys_unfinished
1:	rts	pc
make:
	jsr	r5,careful
	mov	r0,r4
	jsr	pc,next_to
	bcs	1b
	jsr	pc,fresh_private
	bcs	1b
	jsr	pc,bestow
	bcs	drop
	mov	r2,r0
	br	drop

/ next_to: begin a name beside a new file's.  The kernel would cut that one to 14
/ characters in silence, and so take it for another.
/ in:    r4 -> the file's name, r5 -> NAME_ROOM bytes
/ out:   as for unix_inside
/ keeps: r3-r5
next_to:
	mov	r4,r0
	jsr	pc,unix_last
	sub	r0,r1
	mov	$ENAMETOOLONG,r0
	cmp	$DIRSIZ+1,r1
	blo	1f
	mov	r4,r1
	jmp	unix_beside
1:	rts	pc

/ bestow, borrow: give the file at r5 the name at r4 too, or the other way round.
/ in:    r4, r5 -> names
/ out:   on failure carry set, r0 = errno
/ keeps: r2-r5
bestow:
	mov	r5,r0
	mov	r4,r1
	br	1f
borrow:
	mov	r4,r0
	mov	r5,r1
1:	jmp	v7_link

/ draft_open: answer sys_draft.
/ in:    r0 -> the target's name, r1 = the rights of a new file,
/        r2 -> the description of the file that is there, or is 0
/ out:   r0 = descriptor; on failure carry set, r0 = errno
/ keeps: r5
draft_open:
	jsr	r5,careful
	mov	r0,unix_given
	mov	r1,r3
	tst	sixth
	beq	1f
	bic	$22,r3			/ V6 has no umask
1:	mov	r2,-(sp)
	beq	1f
	mov	$PRIVATE,r3
1:	jsr	pc,resolve
	bcs	2f
	mov	$unix_draft,r5
	jsr	pc,next_to
	bcs	2f
	mov	$lasting,r1
	jsr	pc,fresh
	bcs	2f
	mov	r0,unix_made
	mov	r5,sys_unfinished

	mov	r0,r4
	mov	(sp),r3
	beq	2f
	mov	F_OWNER(r3),r1
	mov	F_OWNER+2(r3),r2
	tst	sixth
	beq	1f
	swab	r1			/ V6 has both in one word
	clrb	r1
	bisb	r2,r1
	swab	r1
1:	mov	r5,r0
	jsr	pc,v7_chown		/ only root may succeed in this
	mov	r4,r0
	jsr	pc,fstat
	mov	r3,r2
	jsr	pc,unix_rights
	mov	r5,r0
	jsr	pc,v7_chmod
	mov	r4,r0
	clc
2:	mov	(sp)+,r2
	rts	pc

/ draft_commit: answer sys_replace.  For a moment the target's name is nobody's.  So
/ the old file first gets a second one, .chachaoldN, which it keeps until the new one's
/ is on the disk.  No command ever removes one of those that it did not make.
/ in:    r0 = the draft's descriptor
/ out:   on failure carry set, r0 = errno
/ keeps: r5
draft_commit:
	jsr	r5,careful
	mov	r0,-(sp)
	jsr	pc,settle
	jsr	pc,resolve
	bcs	4f
	clr	r3
1:	jsr	pc,next_to
	bcs	4f
	mov	$old,r1
	jsr	pc,unix_add
	mov	r0,r2
	mov	r3,r0
	jsr	pc,number
	inc	r3
	jsr	pc,borrow
	bcc	1f
	cmp	r0,$EEXIST
	beq	1b
	cmp	r0,$ENOENT
	bne	4f
	mov	$unix_draft,r5		/ there is no old file
	br	2f
1:	mov	r4,r0
	jsr	pc,v7_unlink
	bcs	3f
2:	mov	$unix_draft,r0
	mov	r4,r1
	jsr	pc,v7_link
	bcs	1f
	mov	(sp),r0
	jsr	pc,settle
	jsr	pc,drop
	mov	sys_unfinished,r5
	clr	sys_unfinished
	jsr	pc,drop
	mov	(sp)+,r0
	jbr	settle

1:	mov	r0,r3
	cmp	r5,$unix_draft
	beq	4f
	jsr	pc,bestow		/ put the old file back
	mov	r3,r0
	bcs	4f
3:	jsr	pc,drop
4:	tst	(sp)+
	sec
	rts	pc

/ resolve: unix_resolve, with 2.9BSD's readlink.  V7 refuses that call, which is as
/ good as finding no link, but V6 must not be asked.
/ in, out and keeps: as for unix_resolve
resolve:
	mov	$v7_readlink,r0
	tst	sixth
	beq	1f
	mov	$denied,r0
1:	jmp	unix_resolve

.data
lasting: <.chacha.\0>		/ the draft
passing: <.chacha-\0>		/ any other, which loses this name at once
old:	<.chachaold\0>
.even
