/ The caller's jobs of putting and getting files and directories.  sending.s and receiving.s
/ do the reading and the writing.

.globl	files_put, files_get

SIZE = 4			/ a file's size, in a message

/ files_put, files_get: call, and move each file that was named, and all below a directory.
/ in:    nothing
/ out:   cmd_status = 1 if any failed
/ keeps: nothing
files_put:
	mov	$put,r5
	br	1f
files_get:
	mov	$get,r5
1:	jsr	pc,caller_dial
operand:
	jsr	pc,tree_reset
	mov	line11_operands,r0
	mov	(r0),r0
	add	$2,line11_operands
	mov	r0,r3
	jsr	pc,str_length
	mov	r3,r1
	mov	r0,r2
	add	r0,r3
1:	cmp	r2,$1			/ "directory/" is the directory
	blos	2f
	cmpb	-(r3),$57
	bne	2f
	dec	r2
	br	1b
2:	cmp	r5,$put
	bne	move
	jsr	pc,name_split
move:	jsr	pc,(r5)
	jsr	pc,complain
next:	jsr	pc,file_abandon
	tst	tree_depth
	bne	1f
	cmp	line11_operands,line11_operands_end
	blo	operand
	jmp	caller_bye

1:	cmp	r5,$put
	bne	1f
	jsr	pc,tree_next
	bcs	3f
	mov	r0,r3
	mov	r1,r2
	jsr	pc,file_abandon
	mov	r3,r0
	mov	$message_buffer,r1
	br	2f
1:	clrb	*name_place
	mov	$'L,r0
	clr	r1
	jsr	pc,caller_request
2:	cmp	r0,$'D
	beq	move
	cmp	r0,$'E
	beq	3f
	jsr	pc,far
3:	jsr	pc,complain
	jsr	pc,tree_leave
	jsr	pc,far_leave
	br	next

/ complain: report any failure at this end.
/ in:    carry set if there is one, r0 -> its reason
/ out:   cmd_status = 1 if so
/ keeps: r2-r5
complain:
	bcc	2f
	mov	$EX_REFUSED,cmd_status
	mov	r0,r1
	mov	$file_path,r0
	jmp	err_warn

/ far_leave: have the far end leave its directory.
/ far: report a reply that is a refusal, or is out of place.
/ in:    for far, r0-r2 = the reply
/ out:   carry clear
/ keeps: r4, r5
far_leave:
	mov	$'U,r0
	clr	r1
	jsr	pc,caller_expect
	bcc	2f
far:	mov	$file_path,r3
	jsr	pc,caller_report_refusal
	clc
2:	rts	pc

/ put, get: move one file, or have both ends enter a directory.
/ in:    r1 -> its name, r2 = the length of that
/ out:   carry set, r0 -> reason, if it fails at this end
/ keeps: r5
put:
	jsr	pc,name_check
	bcs	2b
	tst	tree_depth		/ only a link that the user has named is followed
	beq	1f
	jsr	pc,send_no_link
	bcs	2b
1:	jsr	pc,tree_follow
	beq	put_directory
	clr	r1
	jsr	pc,send_open
	bcs	2b
	bis	$'P,r0
	mov	$SIZE,r3
	jsr	pc,begin
	bcs	2b
	cmp	r0,$EMPTY
1:	bcs	far
	jsr	pc,send_more
	bcs	2b
	mov	r0,r3
	jsr	pc,caller_expect
	bcs	far
	cmp	r3,$'E
	clc
	bne	1b
	rts	pc
put_directory:
	jsr	pc,tree_may_enter
	bcs	2b
	mov	$'M,r0
	clr	r3
	jsr	pc,begin
	bcs	2b
	cmp	r0,$EMPTY
	bne	far
	jmp	tree_enter

get:
	jsr	pc,name_check_local
	bcs	2b
	jsr	pc,tree_is_directory
	beq	1f
	jsr	pc,receive_vacant
	bcs	2b
1:	mov	$'g,r0
	clr	r3
	jsr	pc,begin
	bcs	2b
	cmp	r0,$'M
	beq	get_directory
	mov	r0,r3
	bic	$LOWER_CASE,r3
	cmp	r3,$'F
	bne	far
	cmp	r2,$SIZE
	bne	far
	jsr	pc,receive_open
1:	bcs	2f
	jsr	pc,caller_request
	cmp	r0,$'E
	beq	1f
	cmp	r0,$'D
	jne	far
	jsr	pc,receive_more
	br	1b
1:	jmp	receive_end
get_directory:
	jsr	pc,tree_make
	bcc	2f
	jsr	pc,complain
	jbr	far_leave
2:	rts	pc

/ begin: start a job with a request that ends in the file's name.  An answerer that does
/ not understand a lower-case letter is asked with the capital.
/ in:    r0 = the letter, r3 = the count of the bytes before the name
/ out:   r0-r2 = the reply; or carry set, r0 -> reason
/ keeps: r5
begin:
	mov	r0,-(sp)
	mov	r3,r0
	mov	file_name,r1
	jsr	pc,message_text
	mov	r1,-(sp)
	mov	2(sp),r0
	mov	$session_not_understood,r3
	jsr	pc,is_refused
	bne	2f
	mov	$too_old,r3
	cmp	2(sp),$'M
	beq	1f
	bit	$LOWER_CASE,2(sp)
	beq	2f
	mov	(sp),r1
	mov	2(sp),r0
	bic	$LOWER_CASE,r0
	mov	$send_not_plain,r3
	jsr	pc,is_refused
	bne	2f
	mov	$no_file,r3
1:	mov	r3,r0
	add	$4,sp
	sec
	rts	pc
2:	add	$4,sp
	rts	pc

/ is_refused: caller_request, and ask whether the reply is a refusal in certain words.
/ in:    as for that; r3 -> the words
/ out:   as for that; Z set if it is
/ keeps: r5
is_refused:
	jsr	pc,caller_request
	cmp	r0,$'N
	bne	2f
	mov	r1,r4
	add	r2,r4
	clrb	(r4)			/ where its tag was
	mov	r1,r4
1:	cmpb	(r3),(r4)+
	bne	2f
	tstb	(r3)+
	bne	1b
2:	rts	pc

.data
no_file: <not a plain file, and >
too_old: <the far end is too old to move a directory\0>
.even
