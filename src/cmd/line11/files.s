/ The jobs of putting and getting files, at either end.  sending.s and receiving.s do the
/ reading and the writing.

.globl	files_put, files_get, files_serve_put, files_serve_get

SIZE = 4			/ a file's size, in a message

/ files_put, files_get: call, and move each file that was named.
/ in:    nothing
/ out:   cmd_status = 1 if any failed
/ keeps: nothing
files_put:
	mov	$put,r5
	br	1f
files_get:
	mov	$get,r5
1:	jsr	pc,caller_dial
	mov	line11_operands,r4
2:	mov	(r4)+,r3
	jsr	pc,(r5)
	bcc	3f
	mov	r0,r1
	mov	r3,r0
	jsr	pc,err_warn
	mov	$EX_REFUSED,cmd_status
3:	jsr	pc,file_abandon
	cmp	r4,line11_operands_end
	blo	2b
	jmp	caller_bye

/ put, get: move one file.
/ in:    r3 -> the operand
/ out:   carry set, r0 -> reason, if it fails at this end
/ keeps: r3-r5
put:
	mov	r3,r0			/ its name is the path's last part
1:	mov	r0,r1
2:	tstb	(r0)
	beq	3f
	cmpb	(r0)+,$57
	beq	1b
	br	2b
3:	mov	r0,r2
	sub	r1,r2
	jsr	pc,name_check
	bcs	2f
	mov	r3,r0
	clr	r1
	jsr	pc,send_open
	bcs	2f
	mov	file_name,r1
	jsr	pc,mem_copy
	mov	$'P,r0
	mov	r2,r1
	add	$SIZE,r1
1:	jsr	pc,caller_expect
	bcs	far
	jsr	pc,send_more
	bcs	2f
	cmp	r0,$'E
	bne	1b
	jsr	pc,caller_expect
	bcs	far
2:	rts	pc
far:	jsr	pc,caller_report_refusal
	clc
	rts	pc

get:
	mov	r3,r0
	jsr	pc,str_length
	mov	r0,r2
	mov	r3,r1
	jsr	pc,name_check_local
	bcs	2b
	jsr	pc,receive_vacant
	bcs	2b
	mov	$message_buffer,r0
	mov	r3,r1
	jsr	pc,mem_copy
	mov	$'G,r0
	mov	r2,r1
	jsr	pc,caller_request
	cmp	r0,$'F
	bne	far
	cmp	r2,$SIZE
	bne	far
	jsr	pc,receive_open
1:	bcs	2b
	jsr	pc,caller_request
	cmp	r0,$'E
	beq	1f
	cmp	r0,$'D
	bne	far
	jsr	pc,receive_more
	br	1b
1:	jmp	receive_end

/ files_serve_put, files_serve_get: start those jobs for a caller.
/ in, out and keeps: see answerer.s
files_serve_put:
	mov	r1,r3
	add	$SIZE,r1
	sub	$SIZE,r2
	jsr	pc,served
	bcs	1f
	jsr	pc,receive_vacant
	bcs	1f
	mov	r3,r1
	jmp	receive_open
files_serve_get:
	jsr	pc,served
	bcs	1f
	mov	file_name,r0
	jsr	pc,sys_is_link
	neg	r0
	mov	$send_not_plain,r0
	bcs	1f
	mov	file_name,r0
	mov	$1,r1
	jsr	pc,send_open
	bcs	1f
	mov	$'F,r0
	mov	$SIZE,r1
1:	rts	pc

/ served: name_check_local, if files are served at all.
/ in, out and keeps: as for that
served:
	cmp	flag_f,$1
	mov	$no_files,r0
	blo	1b
	jmp	name_check_local

.data
no_files: <files are not served here\0>
.even
