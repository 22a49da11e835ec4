/ Hashing a file.  One that cannot be read is reported, and the program goes on.

.globl	digest_file, digest_open, digest_close, digest_value, digest_buffer

ROOM = 4096.

/ digest_file: hash a file into "digest_value".
/ in:    r0 -> name; "-" is standard input; r1 = 1 to pass over a missing file, or 0
/ out:   carry set if that failed, with r0 = 0 if it was passed over
/ keeps: r2-r5
digest_file:
	jsr	r5,save_regs
	mov	r0,r4
	jsr	pc,digest_open
	bcs	4f
	jsr	pc,choose_buffer
	bcs	unreadable
	mov	$context,r0
	jsr	pc,sha256_init
1:	mov	r3,r0
	mov	r5,r1
	mov	read_size,r2
	jsr	pc,sys_read
	bcs	unreadable
	mov	r0,r2
	beq	3f
	cmp	r2,$RECORD_ROOM
	bne	2f
	mov	r3,r0			/ a tape drops the rest of a record in silence
	jsr	pc,sys_is_magtape
	tst	r0
	beq	2f
	mov	$long_record,r0
	br	unreadable
2:	mov	$context,r0
	mov	r5,r1
	jsr	pc,sha256_update
	br	1b
3:	mov	$context,r0
	mov	$digest_value,r1
	jsr	pc,sha256_final
	jsr	pc,digest_close
	clc
4:	rts	pc

/ choose_buffer: find room to read a file into.  All devices share one record's.
/ in:    file_scratch describes it
/ out:   r5 -> read_size bytes; or carry set, and r0 -> the reason
/ keeps: r2-r4
choose_buffer:
	mov	$digest_buffer,r5
	mov	$ROOM,read_size
	mov	record,r0
	bne	1f
	mov	$file_scratch,r0
	jsr	pc,record_room
	bcs	3f
	mov	r0,record
	beq	2f
1:	mov	r0,r5
	mov	$RECORD_ROOM,read_size
2:	clc
	rts	pc
3:	mov	$err_no_memory,r0
	rts	pc

/ digest_open: open a file that is no directory, or say why not.
/ in:    r4 -> name; "-" is standard input; r1 = 1 to say nothing of a missing one, or 0
/ out:   r0 = r3 = descriptor; carry set if there is none, with r0 = 0 if nothing was said
/ keeps: r4, r5
digest_open:
	mov	r1,r2
	clr	r3
	mov	r4,r0
	jsr	pc,flag_is_stdio
	beq	1f
	jsr	pc,sys_open
	bcc	2f
	cmp	r0,$err_no_such_file
	bne	complain
	tst	r2
	beq	complain
	clr	r0
	sec
	rts	pc
2:	mov	r0,r3
1:	mov	r3,r0
	mov	$file_scratch,r1
	jsr	pc,file_readable
	bcs	unreadable
	mov	r3,r0
	rts	pc

/ unreadable, complain: report a file; the former closes it too.
/ in:    r0 -> reason, r3 = descriptor, r4 -> name
/ out:   carry set, and r0 = 1
/ keeps: r2-r5
unreadable:
	mov	r0,-(sp)
	jsr	pc,digest_close
	mov	(sp)+,r0
complain:
	mov	r0,r1
	mov	r4,r0
	jsr	pc,err_warn
	mov	$1,r0
	mov	r0,cmd_status
	sec
	rts	pc

/ digest_close: close a file, unless it is standard input.
/ in:    r3 = descriptor, r4 -> name
/ out:   nothing
/ keeps: r2-r5
digest_close:
	mov	r4,r0
	jsr	pc,flag_is_stdio
	beq	1f
	mov	r3,r0
	jmp	sys_close
1:	rts	pc

.data
long_record: <a record is over 10,240 bytes; read it through dd\0>
.even

.bss
record:	.=.+2			/ -> what record_room gave, or 0
read_size: .=.+2
context: .=.+SHA256_CTX
digest_value: .=.+32.
digest_buffer: .=.+ROOM		/ which a line of output has between files
