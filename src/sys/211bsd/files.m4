/ Opening, describing, locking and flushing files.

O_WRONLY = 1
O_RDWR = 2
O_CREAT = 1000
O_EXCL = 4000
L_INCR = 1
LOCK_EX = 2
LOCK_NB = 4

ST_MTIME = 24.			/ high word first
ST_CTIME = 30.

.globl	bsd_settle

.text

/ open, open_output: answer the requests of those names.
/ create_as: make a new file.
/ in:    r0 -> name; for create_as, r2 = rights
/ out:   r0 = descriptor; on failure carry set, r0 = errno
/ keeps: r2-r5
open:
	clr	r1
	br	1f
open_output:
	mov	$O_WRONLY,r1
	br	1f
create_as:
	mov	$O_RDWR+O_CREAT+O_EXCL,r1
1:	jmp	bsd_open

/ create: answer sys_create.
/ in:    r0 -> name
/ out:   as for create_as
/ keeps: r3-r5
create:
	mov	$-1,unix_made
	mov	r0,sys_unfinished	/ first: a signal is likeliest as open returns
	mov	$PRIVATE,r2
	jsr	pc,create_as
	bcs	1f
	mov	r0,unix_made
	rts	pc
1:	mov	$0,sys_unfinished
	rts	pc

/ tell, seek: answer sys_tell and sys_seek.
/ in:    r0 = descriptor; for seek, r1 and r2 = the position, low word first
/ out:   r0 and r1 = the position, likewise; on failure carry set, r0 = errno
/ keeps: r5
tell:
	clr	r4
	clr	r2
	mov	$L_INCR,r3
	br	1f
seek:
	mov	r2,r4
	mov	r1,r2
	clr	r3
1:	mov	r4,r1
	jsr	pc,bsd_lseek
	bcs	1f
	mov	r0,r2
	mov	r1,r0
	mov	r2,r1
1:	rts	pc

/ describe, describe_name: answer the requests of those names.
/ in:    r0 = descriptor, or r0 -> name; r1 -> room for the description
/ out:   on failure carry set, r0 = errno
/ keeps: nothing
describe:
	mov	r0,r3
	mov	r1,r5
	mov	$unix_status,r1
	jsr	pc,bsd_fstat
	jsr	pc,2f
	bcs	1f
	tst	F_KIND(r5)
	bne	1f
	mov	r3,r0			/ a pipe claims to be a regular file
	jsr	pc,tell
	bcc	1f
	mov	$K_STREAM,F_KIND(r5)
	clc
1:	rts	pc
describe_name:
	mov	r1,r5
	mov	$unix_status,r1
	jsr	pc,bsd_stat
2:	bcs	1b
	jsr	pc,unix_describe
	mov	unix_status+ST_MTIME+2,(r1)+
	mov	unix_status+ST_CTIME+2,(r1)+	/ which cannot be set back
	rts	pc

/ make_private: answer sys_make_private.
/ in:    r0 = descriptor
/ out:   on failure carry set, r0 = errno
/ keeps: r2-r5
make_private:
	mov	$PRIVATE,r1
	jmp	bsd_fchmod

/ bsd_settle: answer sys_settle.  fsync leaves out a short file's indirect blocks,
/ which map all but its first 4 KB.  sync starts those on their way, and fsync
/ then waits for them.
/ in:    r0 = descriptor
/ out:   on failure carry set, r0 = errno; r2 = the descriptor
/ keeps: r3-r5
bsd_settle:
	mov	r0,r2
	jsr	pc,bsd_fsync
	bcs	1f
	jsr	pc,bsd_sync
	mov	r2,r0
	jmp	bsd_fsync
1:	rts	pc

/ lock, unlock: answer sys_lock and sys_unlock.
/ in:    for lock, r0 -> name, r1 = -1 if it may be made; or r0 = descriptor
/ out:   from lock, r0 = descriptor; on failure carry set, r0 = errno
/ keeps: r4, r5
lock:
	bic	$!O_CREAT,r1
	bis	$O_RDWR,r1
	mov	$PRIVATE,r2
	jsr	pc,bsd_open
	bcs	2f
	mov	r0,r2
	mov	$LOCK_EX,r1
	jsr	pc,bsd_flock
	bcs	3f
	mov	r2,r0
2:	rts	pc
unlock:
	mov	r0,r2
	jsr	pc,bsd_fsync
	bcs	3f
	mov	r2,r0
	jmp	bsd_close
3:	mov	r0,r3
	mov	r2,r0
	jsr	pc,bsd_close
	mov	r3,r0
	sec
	rts	pc
