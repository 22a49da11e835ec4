/ Reading a file into messages.

.globl	send_no_link, send_open, send_more, send_not_plain

/ send_no_link: refuse file_path if it is a symbolic link.
/ in:    nothing
/ out:   carry set, r0 -> reason, if it is
/ keeps: r2-r5
send_no_link:
	mov	$file_path,r0
	jsr	pc,sys_is_link
	neg	r0
	mov	$send_not_plain,r0
	rts	pc

/ send_open: open file_path, if it may be sent.
/ in:    r1 = 0 if the user has chosen it, and not a caller
/ out:   "message_buffer" has its size, and r0 = LOWER_CASE if its owner may execute it, or 0;
/        or carry set, r0 -> reason
/ keeps: r2-r5
send_open:
	jsr	r5,save_regs
	mov	$file_path,r3
	mov	r3,r0
	mov	r1,r5
	mov	$description,r4
	mov	r4,r1			/ even to open a device may do something
	jsr	pc,sys_describe_name
	bcs	1f
	tst	F_KIND(r4)
	bne	2f
	mov	r3,r0
	jsr	pc,sys_open
	bcs	1f
	mov	r0,file_descriptor
	mov	r4,r1
	jsr	pc,sys_describe
	bcs	1f
	tst	F_KIND(r4)
	bne	2f
	mov	r4,r0
	jsr	pc,secret_lookup
	bne	3f
	tst	r5
	beq	5f
	mov	file_descriptor,r0
	jsr	pc,secret_scan
	bcs	1f
	tst	r0
	bne	3f
5:	jsr	pc,fill
	bcs	1f
	jsr	pc,begins_with_key
	bcc	3f
	mov	$description+F_SIZE,r1
	jsr	pc,file_begin
	mov	F_SIZE(r4),message_buffer
	mov	F_SIZE+2(r4),message_buffer+2
	mov	F_RIGHTS(r4),r0
	asr	r0
	bic	$!LOWER_CASE,r0
	clc
1:	rts	pc
2:	mov	$send_not_plain,r0
	br	4f
3:	mov	$is_secret,r0
4:	sec
	rts	pc

/ begins_with_key: ask whether the file is a copy of the key, raw or in hex.  Only the
/ answer depends on either.
/ in:    its start is in the buffer
/ out:   carry set if it is not
/ keeps: r4
begins_with_key:
	mov	$cmd_key,r0
	mov	file_buffer,r1
	mov	$KEY_SIZE,r2
	cmp	left,r2
	blo	3f
	jsr	pc,mem_differ
	bcc	3f
	cmp	left,$2*KEY_SIZE
	blo	3f
	mov	file_buffer,r2
	mov	$workspace,r3
	clr	r5			/ r5 is negative after any that is no digit
1:	jsr	pc,2f
	asl	r0; asl r0; asl r0; asl r0
	movb	r0,(r3)
	jsr	pc,2f
	bisb	r0,(r3)+
	cmp	r3,$workspace+KEY_SIZE
	blo	1b
	mov	$cmd_key,r0
	mov	$workspace,r1
	mov	$KEY_SIZE,r2
	jsr	pc,mem_differ
	ror	r0
	bis	r0,r5
	asl	r5
3:	rts	pc
2:	clr	r0
	bisb	(r2)+,r0
	jsr	pc,hex_value
	bis	r0,r5
	rts	pc

/ send_more: make the file's next message: D, or at its end E.
/ in:    nothing
/ out:   r0 and r1 as for message_send; or carry set, r0 -> reason
/ keeps: r2-r5
send_more:
	jsr	r5,save_regs
	mov	$message_buffer,r3	/ r3 -> the place for more, r4 = the room
	mov	message_piece,r4
1:	mov	left,r2
	bne	2f
	jsr	pc,fill
	bcs	4f
	mov	left,r2
	beq	3f
2:	cmp	r2,r4
	blos	2f
	mov	r4,r2
2:	mov	r3,r0
	mov	next,r1
	jsr	pc,mem_copy
	mov	r0,r3
	mov	r1,next
	sub	r2,left
	sub	r2,r4
	bne	1b

3:	sub	$message_buffer,r3
	beq	5f
	mov	r3,r1
	mov	r3,r2
	jsr	pc,file_moved
	bcs	4f
	mov	$'D,r0
4:	rts	pc

5:	mov	file_descriptor,r0
	mov	$file_scratch,r1
	jsr	pc,sys_describe
	bcs	4b
	mov	$file_scratch+F_SIZE,r0	/ the size and the stamp
	mov	$description+F_SIZE,r1
	mov	$F_BYTES-F_SIZE,r2
	jsr	pc,mem_differ
	mov	$file_changed,r0
	bcs	4b
	jsr	pc,file_is_whole
	bcs	4b
	jsr	pc,file_abandon
	mov	$'E,r0
	clr	r1
	rts	pc

/ fill: read the next bufferful.
/ in:    nothing
/ out:   left = its bytes; on failure carry set, r0 -> reason
/ keeps: r3-r5
fill:
	mov	file_descriptor,r0
	mov	file_buffer,r1
	mov	r1,next
	mov	file_buffer_end,r2
	sub	r1,r2
	jsr	pc,file_read_all
	mov	r0,left
	rts	pc

.data
send_not_plain: <not a plain file\0>
is_secret: <holds a key or a seed\0>
.even

.comm	workspace,KEY_SIZE

.bss
description: .=.+F_BYTES
next:	.=.+2			/ the next byte in the buffer,
left:	.=.+2			/   and how many are unsent
