include(config/platform.m4)dnl
/ Files that hold secrets, and that the output must never overwrite.

.globl	secret_read

KEY_FILE = 4096.		/ the most bytes in one

/ secret_read: read a file of up to 4 KB, and protect it.
/ in:    r0 -> name, or is 0 for standard input; r1 -> room for 4,097 bytes
/ out:   r0 = bytes read; on failure carry set, r0 -> cause, and r1 = EX_IO if that is the
/        system's, or EX_USAGE
/ keeps: r2-r5
secret_read:
	jsr	r5,save_regs
	mov	r1,r4
	mov	r0,r5
	beq	1f
	jsr	pc,sys_open
	bcs	3f
1:
IF(files)
	mov	r0,r3
	mov	$file_scratch,r1
	jsr	pc,file_readable
	bcs	2f
	mov	$file_scratch,r0
	mov	$secret_is_key,r1
	jsr	pc,secret_protect
	mov	r3,r0
ENDIF
	mov	r4,r1
	mov	$KEY_FILE+1,r2
	jsr	pc,file_read_all
IF(files)
2:	mov	r0,r4
	rol	-(sp)
	tst	r5
	beq	1f
	mov	r3,r0
	jsr	pc,sys_close
1:	mov	r4,r0
	ror	(sp)+
ENDIF
3:	mov	$EX_IO,r1
	bcs	1f
	cmp	$KEY_FILE,r0
	bhis	1f
	mov	$too_long,r0
	dec	r1
1:	rts	pc

.data
too_long: <key file is larger than 4 KB\0>
.even

IF(files)
.globl	secret_protect, secret_lookup, secret_is_key, secret_list_size

FILES = 3			/ a key and a seed, and one to spare

.text

/ secret_protect: add a file to the list.
/ in:    r0 -> its description, r1 -> the complaint for an output that is this file
/ out:   nothing
/ keeps: r2-r5
secret_protect:
	mov	r1,-(sp)
	mov	used,r1
	cmp	r1,secret_list_size
	beq	1f
	add	$PROTECTED,used
	mov	(r0)+,secret_list(r1)
	mov	(r0),secret_list+2(r1)
	mov	(sp),secret_list+4(r1)
1:	tst	(sp)+
	rts	pc

/ secret_lookup: find a file's first place in the list.
/ in:    r0 -> its description
/ out:   r0 -> the complaint, or is 0 if it has none; Z set by that
/ keeps: r2-r5
secret_lookup:
	mov	$secret_list-PROTECTED,r1
1:	add	$PROTECTED,r1
	tst	4(r1)
	beq	2f
	jsr	pc,file_same
	bne	1b
2:	mov	4(r1),r0
	rts	pc

.data
secret_is_key: <the output would overwrite the key\0>
.even

/ The list ends in an empty entry.  A command that takes more keys enlarges both of these.
secret_list_size: FILES*PROTECTED
.comm	secret_list,[FILES+1]*PROTECTED

.bss
used:	.=.+2			/ bytes of it
ENDIF
