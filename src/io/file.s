/ Descriptors and whole files.

.globl	read_all, write_all, settle, is_regular, readable, same_file
.globl	is_standard, read_key_file, is_key_file, plain_text, mark_size, any_status

S_IFDIR = 40000
S_IFREG = 100000
KEY_FILE = 4096.		/ the most bytes in one
KEY_FILES = 32.			/ the most that are protected from the output

/ read_all: read, however short the reads are, until the count or the end.
/ in:    r0 = descriptor, r1 -> room, r2 = count
/ out:   r0 = bytes read; on failure carry set, r0 = errno
/ keeps: r2-r5
read_all:
	jsr	r5,keep
	mov	$sys_read,r5
	br	transfer

/ write_all: write, however short the writes are.
/ in:    r0 = descriptor, r1 -> bytes, r2 = count
/ out:   on failure carry set, r0 = errno
/ keeps: r2-r5
write_all:
	jsr	r5,keep
	mov	$sys_write,r5
	jsr	pc,transfer
	bcs	1f
	mov	$ENOSPC,r0		/ a tape at its end takes nothing
	cmp	$0,r2
1:	rts	pc

/ transfer: repeat a system call until it is done or moves nothing.
/ in:    r0 = descriptor, r1 -> bytes, r2 = count, r5 -> the call
/ out:   r0 = bytes moved, r2 = bytes left; on failure carry set, r0 = errno
/ keeps: r5
transfer:
	mov	r0,r3
	mov	r1,r4
	mov	r2,-(sp)
	beq	2f
1:	mov	r3,r0
	mov	r4,r1
	jsr	pc,(r5)
	bcs	3f
	add	r0,r4
	sub	r0,r2
	beq	2f
	tst	r0
	bne	1b
2:	mov	(sp),r0
	sub	r2,r0
3:	inc	(sp)+			/ pop, and leave carry alone
	rts	pc

/ settle: see that what was written to a regular file is on the disk.
/ 2.11BSD's fsync leaves out a short file's indirect blocks, which map all but
/ its first 4 KB.  sync starts those on their way, and fsync then waits for them.
/ in:    r0 = descriptor
/ out:   on failure carry set, r0 = errno
/ keeps: r2-r5
settle:
	mov	r0,-(sp)
	jsr	pc,sys_fsync
	bcs	1f
	jsr	pc,sys_sync
	mov	(sp)+,r0
	jmp	sys_fsync
1:	tst	(sp)+
	cmp	r0,$EINVAL		/ a pipe, which only claims to be regular
	beq	2f
	sec
2:	rts	pc

/ is_standard: ask whether a name stands for standard input or output.
/ in:    r0 -> name, or is 0
/ out:   Z set if it is 0 or "-"
/ keeps: r0-r5
is_standard:
	tst	r0
	beq	1f
	cmpb	(r0),$'-
	bne	1f
	tstb	1(r0)
1:	rts	pc

/ is_regular: ask whether a file is an ordinary one.
/ in:    r0 -> struct stat
/ out:   Z set if it is
/ keeps: r1-r5
is_regular:
	mov	ST_MODE(r0),r0
	bic	$!S_IFMT,r0
	cmp	r0,$S_IFREG
	rts	pc

/ readable: fstat, and refuse a directory, which 2.11BSD would let us read.
/ in:    r0 = descriptor, r1 -> room for a struct stat
/ out:   on failure carry set, r0 = errno
/ keeps: r2-r5
readable:
	mov	r1,-(sp)
	jsr	pc,sys_fstat
	mov	(sp)+,r1
	bcs	1f
	mov	ST_MODE(r1),r1
	bic	$!S_IFMT,r1
	mov	$EISDIR,r0
	sub	$S_IFDIR,r1
	cmp	r1,$1			/ carry = (r1 == 0)
1:	rts	pc

/ same_file: compare two files' devices and numbers.
/ in:    r0, r1 -> struct stat
/ out:   Z set if they are one file
/ keeps: r0-r5
same_file:
	cmp	(r0),(r1)
	bne	1f
	cmp	2(r0),2(r1)
1:	rts	pc

/ read_key_file: read a file, and remember it for is_key_file.  One of more
/ than 4 KB ends the program.
/ in:    r0 -> name, or is 0 for standard input; r1 -> room for 4,097 bytes
/ out:   r0 = bytes read; on failure carry set, r0 = errno
/ keeps: r2-r5
read_key_file:
	jsr	r5,keep
	mov	r1,r4
	mov	r0,r5
	beq	3f
	clr	r1
	jsr	pc,sys_open
	bcs	2f
3:	mov	r0,r3
	mov	$any_status,r1
	jsr	pc,readable
	bcs	2f
	mov	known,r0
	cmp	r0,$4*KEY_FILES
	beq	1f
	mov	any_status,keys(r0)
	mov	any_status+2,keys+2(r0)
	add	$4,known
1:	mov	r3,r0
	mov	r4,r1
	mov	$KEY_FILE+1,r2
	jsr	pc,read_all
	bcs	2f
	mov	r0,r4
	cmp	r4,r2
	beq	5f
	tst	r5
	beq	4f
	mov	r3,r0
	jsr	pc,sys_close
4:	mov	r4,r0
	clc
2:	rts	pc
5:	mov	r5,r0
	jsr	r5,misuse; <key file is larger than 4 KB\0>; .even

/ plain_text: drop a text's byte-order mark, and if that is UTF-16's, its NULs.
/ in:    r0 -> text, even, with a byte of room after it; r1 = its size
/ out:   r0 = its new size
/ keeps: r2-r5
plain_text:
	jsr	r5,keep
	mov	r0,r2			/ r2 -> the text, r3 -> what is read next
	mov	r0,r3
	add	r0,r1
	clrb	(r1)			/ so that a short text cannot match
	jsr	pc,mark_size
	add	r0,r3
	clr	r4			/ r4 = the lowest byte that is kept
	cmp	r0,$2
	bne	1f
	inc	r4
1:	mov	r2,r0
	br	3f
2:	cmpb	(r3)+,r4
	blo	3f
	movb	-1(r3),(r0)+
3:	cmp	r3,r1
	blo	2b
	sub	r2,r0
	rts	pc

/ mark_size: measure a text's byte-order mark.
/ in:    r0 -> text, even
/ out:   r0 = 2 for UTF-16's, 3 for UTF-8's, or 0
/ keeps: r1-r5
mark_size:
	mov	$2,-(sp)
	cmp	(r0),$177377		/ ff fe
	beq	2f
	cmp	(r0),$177776		/ fe ff
	beq	2f
	inc	(sp)
	cmp	(r0)+,$135757		/ ef bb bf
	bne	1f
	cmpb	(r0),$277
	beq	2f
1:	clr	(sp)
2:	mov	(sp)+,r0
	rts	pc

/ is_key_file: ask whether read_key_file has read a file.
/ in:    r0 -> struct stat
/ out:   Z set if it has
/ keeps: r0, r2-r5
is_key_file:
	mov	known,r1
	add	$keys,r1
1:	sub	$4,r1
	cmp	r1,$keys
	blo	2f
	jsr	pc,same_file
	bne	1b
2:	rts	pc

.bss
any_status: .=.+4+ST_BYTES	/ for an answer that is used at once, in any file
known:	.=.+2			/ bytes in use of ...
keys:	.=.+[4*KEY_FILES]	/ ... devices and numbers
