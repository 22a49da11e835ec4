/ Writing messages into a file, which gets its name when it is whole.

.globl	receive_vacant, receive_open, receive_more, receive_end

PRIVATE = 600

/ receive_vacant: see that the name is free.  receive_end will see to that again.
/ in:    file_path
/ out:   carry set, r0 -> reason, if it is not
/ keeps: r2-r5
receive_vacant:
	mov	$file_path,r0
	jsr	pc,sys_is_link		/ which may lead nowhere
	tst	r0
	bne	1f
	mov	$file_path,r0
	mov	$file_scratch,r1
	jsr	pc,sys_describe_name
	bcc	1f
	cmp	r0,$err_no_such_file
	bne	2f
	rts	pc
1:	mov	$err_exists,r0
2:	sec
	rts	pc

/ receive_open, receive_more, receive_end: start the file, add to it, and finish it.
/ in:    for receive_open, r0 = the letter that announced it, lower-case if it is
/        executable, r1 -> its size; for receive_more, r1 -> bytes, r2 = count
/ out:   r0 and r1 = the empty message; or carry set, r0 -> reason
/ keeps: r2-r5
receive_open:
	jsr	r5,save_regs
	mov	r1,r3
	mov	r0,r4
	jsr	pc,receive_vacant
	bcs	3f
	mov	r4,r1
	bic	$!LOWER_CASE,r1
	asl	r1			/ which makes it the owner's right to execute
	bis	$PRIVATE,r1
	mov	$file_path,r0
	clr	r2
	jsr	pc,sys_draft
	bcs	3f
	mov	r0,file_descriptor
	mov	file_buffer,next
	jsr	pc,reserve
	bcs	3f
	mov	r3,r1
	jsr	pc,file_begin
	br	done

receive_more:
	jsr	r5,save_regs
	jsr	pc,file_moved
	bcs	3f
	mov	r2,r4			/ r4 = bytes yet to store
1:	mov	next,r0
	mov	file_buffer_end,r2
	sub	r0,r2
	cmp	r4,r2
	blo	2f
	sub	r2,r4
	jsr	pc,mem_copy
	mov	r0,next
	mov	r1,r3
	jsr	pc,flush
	mov	r3,r1
	bcc	1b
3:	rts	pc
2:	mov	r4,r2
	jsr	pc,mem_copy
	mov	r0,next
	br	done

receive_end:
	jsr	r5,save_regs
	jsr	pc,file_is_whole
	bcs	3b
	jsr	pc,flush
	bcs	3b
	mov	file_descriptor,r0
	jsr	pc,sys_publish
	bcs	3b
	jsr	pc,file_abandon
done:	jmp	answerer_send_empty

/ reserve: fill the file with zeros, so that one that cannot fit fails before it is sent.
/ in:    r3 -> its size, as in a message
/ out:   it is at its start again; on failure carry set, r0 -> reason
/ keeps: r3
reserve:
	clr	-(sp)
	clr	-(sp)
	mov	sp,r0
	mov	r3,r1
	mov	$4,r2
	jsr	pc,mem_copy
	mov	(sp)+,r4		/ r4, r5 = the bytes yet to write
	mov	(sp)+,r5
	mov	file_buffer,r0
1:	clr	(r0)+
	cmp	r0,file_buffer_end
	blo	1b
1:	mov	file_buffer_end,r1
	sub	file_buffer,r1
	tst	r5
	bne	2f
	cmp	r1,r4
	blos	2f
	mov	r4,r1
	beq	3f
2:	sub	r1,r4; sbc r5
	add	r1,next
	jsr	pc,flush
	bcc	1b
	rts	pc
3:	mov	file_descriptor,r0
	clr	r2
	jmp	sys_seek

/ flush: write what is in the buffer.
/ in:    nothing
/ out:   on failure carry set, r0 -> reason
/ keeps: r3-r5
flush:
	mov	file_descriptor,r0
	mov	file_buffer,r1
	mov	next,r2
	sub	r1,r2
	mov	r1,next
	jmp	file_write_all

.bss
next:	.=.+2			/ the place for the next byte in the buffer
