/ The job of running a command, at either end.

.globl	command_run, command_serve, command_more, command_abandon

/ command_run: call, have the command run, and show its output.
/ in:    nothing
/ out:   cmd_status = its exit status, or 1 if the far end refuses
/ keeps: nothing
command_run:
	mov	$1,r4			/ r4 and r5 = where its two outputs go: never to the line
	mov	$2,r5
	mov	r4,r0
	jsr	pc,line_is
	bne	1f
	mov	r5,r4
1:	mov	r5,r0
	jsr	pc,line_is
	bne	1f
	cmp	r4,r5
	beq	6f
	mov	r4,r5
1:	jsr	pc,refuse_input
	jsr	pc,caller_dial
	clr	r0
	mov	flag_c,r1
	jsr	pc,message_text
	mov	$'X,r0
	jsr	pc,caller_expect
	bcs	4f

1:	jsr	pc,answerer_send_empty
	jsr	pc,caller_request
	cmp	r0,$EMPTY
	beq	1b
	mov	r4,r3
	cmp	r0,$'D
	beq	2f
	mov	r5,r3
	cmp	r0,$'W
	bne	3f
2:	mov	r1,-(sp)
	mov	r3,r0
	jsr	pc,sys_is_terminal
	mov	(sp)+,r1
	tst	r0
	beq	2f
	jsr	pc,text_sanitize
2:	mov	r3,r0
	jsr	pc,file_write_all
	bcc	1b
	mov	out_name,r1
	jmp	die_errno

3:	cmp	r0,$'S
	bne	4f
	cmp	r2,$1
	bne	4f
	movb	(r1),cmd_status
	br	5f
4:	clr	r3
	jsr	pc,caller_report_refusal
5:	jmp	caller_bye
6:	clr	r0
	jsr	r5,die_usage
	<the output would cross the line in clear; add -l /dev/tty, and redirect it\0>; .even

/ refuse_input: end the program if a file or a pipe is giving it input, or yet may.
/ in:    nothing
/ out:   nothing
/ keeps: r3-r5
refuse_input:
	clr	r0
	jsr	pc,line_is
	beq	1f
	clr	r0
	mov	$file_scratch,r1
	jsr	pc,sys_describe
	bcs	1f
	cmp	file_scratch+F_KIND,$K_STREAM
	beq	2f
	mov	file_scratch+F_SIZE,r0
	bis	file_scratch+F_SIZE+2,r0
	bne	2f
	clr	r0
	jsr	pc,sys_is_terminal
	tst	r0
	bne	1f
	mov	$message_buffer,r1
	mov	$1,r2
	jsr	pc,sys_read
	bcs	1f
	tst	r0
	bne	2f
1:	rts	pc
2:	clr	r0
	jsr	r5,die_usage; <-c carries no input; put a file with -p, or add </dev/null\0>; .even

/ command_serve, command_more: for a caller, start the command; or give what it has
/ to say.  The output that spoke last is read until it pauses, and then the other.
/ in, out and keeps: see answerer.s
command_serve:
	cmp	flag_x,$1
	mov	$err_no_commands,r0
	blo	2f
	mov	$message_buffer,r0
	jsr	pc,mem_copy
	clrb	(r0)
	mov	$message_buffer,r0
	jsr	pc,str_length
	cmp	r0,r2			/ less, if it has a NUL
	mov	$session_not_understood,r0
	blo	2f
	mov	$message_buffer,r0
	jsr	pc,sys_spawn
	bcs	2f
	inc	unreaped
	mov	r0,this
	mov	$'D,this+2
	mov	r1,that
	mov	$'W,that+2
	br	1f
command_more:
	mov	this,r0
	bmi	5f
	mov	$message_buffer,r1
	mov	message_piece,r2
	jsr	pc,sys_read_soon
	bcs	3f
	mov	r0,r1
	beq	4f
	mov	this+2,r0
	rts	pc
3:	tst	that
	bmi	6f
	jsr	pc,switch
6:	cmp	r0,$err_nothing_yet
	sec
	bne	2f
1:	jmp	answerer_send_empty
4:	jsr	pc,close_this
	br	command_more
5:	jsr	pc,sys_reap
	bcs	6b
	clr	unreaped
	movb	r0,message_buffer
	mov	$'S,r0
	mov	$1,r1
2:	rts	pc

/ command_abandon: be rid of any command.  It is given a second to end, so that an answerer
/ that stays does not collect zombies.  One that takes longer is reaped with the next.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
command_abandon:
	tst	unreaped
	beq	2b
	jsr	r5,save_regs
	clr	unreaped
	jsr	pc,sys_abandon
	mov	this,r0
	bmi	1f
	mov	$file_scratch,r1
	mov	$1,r2
	jsr	pc,sys_read_soon
1:	jsr	pc,close_this
	jsr	pc,close_this
	jmp	sys_reap

/ close_this: close the output that is being read, if it is open, and turn to the other.
/ switch: only turn.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5; switch keeps r0
close_this:
	mov	this,r0
	bmi	switch
	jsr	pc,sys_close
	mov	$-1,this
switch:
	mov	$this,r1
1:	mov	(r1),-(sp)
	mov	4(r1),(r1)+
	mov	(sp)+,2(r1)
	cmp	r1,$that
	blo	1b
	rts	pc

.data
this:	-1; 0			/ each a descriptor, or -1, and its letter
that:	-1; 0

.bss
unreaped: .=.+2			/ 1 from sys_spawn until its status is known
