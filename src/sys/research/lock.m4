/ A lock, with no flock: a link to the file, called .chachalock, in its directory.
/
/ Making the link dates the file, so a lock that a kill or a crash has left is known by
/ its age, and broken.  Where no link can be made, there is no lock.  In either case
/ two processes might read the same contents, and the last to write would win.

STALE_AGE = 10.			/ seconds

.text

/ lock: answer sys_lock.  Signals wait until unlock.  A directory here is often
/ open to all, so another user's file is refused.
/ in:    r0 -> name, r1 = -1 if it may be made
/ out:   r0 = descriptor; on failure carry set, r0 = errno
/ keeps: r5
lock:
	jsr	r5,careful
	mov	r0,locked
	mov	r1,r3
	jsr	pc,lock_name
1:	mov	r5,r0			/ look first: under 2.9BSD a link that fails dates it too
	jsr	pc,stat
	bcc	2f
	jsr	pc,borrow
	bcc	3f
	cmp	r0,$EEXIST
	beq	1b
	cmp	r0,$ENOENT
	bne	4f
	tst	r3
	beq	4f
	mov	r4,r0
	jsr	pc,make
	mov	$0,r3
	bcs	5f
	sys	CLOSE
	br	1b
5:	cmp	r0,$EEXIST		/ another was quicker
	beq	1b
	br	6f

2:	sys	TIME
	sub	unix_status+ST_CTIME+2,r1
	cmp	r1,$STALE_AGE		/ a date to come is as bad as an old one
	blos	2f
	mov	r5,r0
	jsr	pc,v7_unlink
	bcc	1b
	br	4f
2:	jsr	pc,allow
	jsr	pc,nap
	inc	held
	br	1b

3:	inc	linked
4:	mov	r4,r0
	jsr	pc,open_both
	bcs	6f
	mov	r0,r3
	jsr	pc,ours
	bcs	6f
	inc	held
	mov	r3,r0
	rts	pc
6:	jsr	pc,release
	sec
	rts	pc

/ unlock: answer sys_unlock.
/ in:    r0 = descriptor
/ out:   on failure carry set, r0 = errno
/ keeps: r5
unlock:
	jsr	r5,careful
	dec	held
	mov	r0,-(sp)
	jsr	pc,lock_name
	jsr	pc,release
	mov	(sp),r0
	jsr	pc,settle
	mov	(sp)+,r0
	jmp	v7_close

/ release: remove the lock, if it is ours.
/ in:    r5 -> its name
/ out:   nothing
/ keeps: r0, r2-r5
release:
	clr	locked
	asr	linked
	jcs	drop
	rts	pc

/ lock_name: spell the lock's name.
/ in:    r5 -> NAME_ROOM bytes
/ out:   r4 -> the name of the file
/ keeps: r3, r5
lock_name:
	mov	locked,r4
	mov	r4,r1
	jsr	pc,unix_beside
	mov	$the_lock,r1
	jmp	unix_add

.data
the_lock: <.chachalock\0>
.even

.bss
locked:	.=.+2			/ -> the name of the file, or 0
linked:	.=.+2			/ 1 if we made the lock
