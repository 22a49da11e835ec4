include(config/platform.m4)dnl
/ Descriptors and whole files.

.globl	file_write_all

IF(files tape32)
.globl	file_read_all

/ file_read_all: read, however short the reads are, until the count or the end.
/ in:    r0 = descriptor, r1 -> room, r2 = count
/ out:   r0 = bytes read; on failure carry set, r0 -> reason
/ keeps: r2-r5
file_read_all:
	jsr	r5,save_regs
	mov	$sys_read,r5

/ transfer: repeat a request until it is done or moves nothing.
/ in:    r0 = descriptor, r1 -> bytes, r2 = count, r5 -> the request
/ out:   r0 = bytes moved, r2 = bytes left; on failure carry set, r0 -> reason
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

ENDIF
/ file_write_all: write, however short the writes are.
/ in:    r0 = descriptor, r1 -> bytes, r2 = count
/ out:   on failure carry set, r0 -> reason
/ keeps: r2-r5
file_write_all:
IF(tape16 tape32)
	jmp	sys_write		/ none is short
IF(files)
	jsr	r5,save_regs
	mov	$sys_write,r5
	jsr	pc,transfer
	bcs	1f
	mov	$err_no_space,r0	/ a tape at its end takes nothing
	cmp	$0,r2
1:	rts	pc

.globl	file_readable, file_same, file_scratch

/ file_readable: describe a file, and refuse a directory, which Unix would let us read.
/ in:    r0 = descriptor, r1 -> room for the description
/ out:   on failure carry set, r0 -> reason
/ keeps: r2-r5
file_readable:
	mov	r1,-(sp)
	jsr	pc,sys_describe
	mov	(sp)+,r1
	bcs	1f
	mov	$err_is_directory,r0
	mov	F_KIND(r1),r1
	sub	$K_DIRECTORY,r1
	cmp	r1,$1			/ carry = (r1 == 0)
1:	rts	pc

/ file_same: compare two files' F_ID.
/ in:    r0, r1 -> descriptions
/ out:   Z set if they are one file
/ keeps: r0-r5
file_same:
	cmp	(r0),(r1)
	bne	1f
	cmp	2(r0),2(r1)
1:	rts	pc

.bss
file_scratch: .=.+F_BYTES	/ a description that is used at once
ENDIF
