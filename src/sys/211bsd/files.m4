/ Opening, describing, locking and flushing files.

O_WRONLY = 1
O_RDWR = 2
O_CREAT = 1000
O_EXCL = 4000
L_INCR = 1
LOCK_EX = 2
LOCK_NB = 4
PRIVATE = 600

ST_MODE = 4			/ a struct stat begins with the device and the inode
ST_UID = 8.
ST_GID = 10.
ST_SIZE = 14.			/ high word first
ST_MTIME = 24.
ST_CTIME = 30.
ST_BYTES = 52.
S_IFMT = 170000
S_IFCHR = 20000
S_IFDIR = 40000
S_IFREG = 100000

.text

/ open, open_output, create: answer the requests of those names.
/ create_as: make a new file, with any rights.
/ in:    r0 -> name; for create_as, r2 = rights
/ out:   r0 = descriptor; on failure carry set, r0 = errno
/ keeps: r3-r5, and but for create r2
open:
	clr	r1
	br	1f
open_output:
	mov	$O_WRONLY,r1
	br	1f
create:
	mov	$PRIVATE,r2
create_as:
	mov	$O_RDWR+O_CREAT+O_EXCL,r1
1:	jmp	bsd_open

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
	mov	$status,r1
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
	mov	$status,r1
	jsr	pc,bsd_stat
2:	bcs	1b
	mov	status+ST_MODE,r2
	bic	$!S_IFMT,r2
	mov	$kinds,r4
3:	mov	(r4)+,r0
	tst	(r4)
	beq	3f
	cmp	(r4)+,r2
	bne	3b
3:	mov	r5,r1
	mov	status,(r1)+		/ F_ID
	mov	status+2,(r1)+
	mov	r0,(r1)+		/ F_KIND
	mov	status+ST_MODE,(r1)	/ F_RIGHTS
	bic	$!777,(r1)+
	mov	status+ST_UID,(r1)+	/ F_OWNER
	mov	status+ST_GID,(r1)+
	mov	status+ST_SIZE+2,(r1)+	/ F_SIZE
	mov	status+ST_SIZE,(r1)+
	mov	status+ST_MTIME+2,(r1)+	/ F_STAMP; the second cannot be set back
	mov	status+ST_CTIME+2,(r1)+
	rts	pc

/ make_private: answer sys_make_private.
/ in:    r0 = descriptor
/ out:   on failure carry set, r0 = errno
/ keeps: r2-r5
make_private:
	mov	$PRIVATE,r1
	jmp	bsd_fchmod

/ settle: answer sys_settle.  fsync leaves out a short file's indirect blocks,
/ which map all but its first 4 KB.  sync starts those on their way, and fsync
/ then waits for them.
/ in:    r0 = descriptor
/ out:   on failure carry set, r0 = errno; r2 = the descriptor
/ keeps: r3-r5
settle:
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

.data
kinds:	K_PLAIN;	S_IFREG
	K_DIRECTORY;	S_IFDIR
	K_DEVICE;	S_IFCHR
	K_STREAM;	0

.bss
status:	.=.+4+ST_BYTES		/ a struct stat, for an answer that is used at once
