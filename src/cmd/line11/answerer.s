/ The answerer's side of a call.  It only answers, and so needs no clock.

.globl	answerer_run, answerer_send_empty

/ answerer_run: serve one call to its end, however many fail first; or with -a, all calls.
/ in:    nothing
/ out:   nothing
/ keeps: nothing
answerer_run:
	mov	$waiting,r0
	jsr	pc,session_begin
	jsr	pc,login_guard
	mov	$REPLY,message_mark
await:	mov	$sys_read,r0
	jsr	pc,frame_read
	bcs	hung_up
	cmp	r0,$REQUEST
	beq	2f
	cmp	r0,$QUIT
	beq	1f
	cmp	r0,$HELLO
	bne	await
	jsr	pc,hello_take
	cmp	r0,$WRONG_KEY
	bne	await
	clr	r0
	mov	$session_other_key,r1
	jsr	pc,session_notice
	br	await
1:	jmp	session_typed_quit

2:	mov	call_live,r3
	mov	call_pending,r4
	jsr	pc,message_take
	cmp	r0,$DAMAGED
	beq	3f
	cmp	r0,$REPEATED
	beq	4f
	tst	r3
	beq	1f
	cmp	r4,call_pending		/ has a new call taken the place of the old?
	beq	1f
	jsr	pc,lost
1:	cmp	r0,$'A
	beq	5f
	cmp	r0,$'B
	beq	6f
	jsr	pc,serve
	jsr	pc,message_send
	br	await

3:	bis	r3,r4
	beq	await
	mov	$AGAIN,r0
	clr	r2
	jsr	pc,frame_send
	br	await
4:	jsr	pc,message_repeat
	br	await
5:	clr	call_live
	clr	r2
	jsr	pc,lost
	br	await
6:	clr	call_live
	jsr	pc,abandon
	jsr	pc,answerer_send_empty
	jsr	pc,message_send
	clr	r2
	jsr	pc,forget
	tst	flag_a
	bne	await
	rts	pc

hung_up:
	mov	$session_line_gone,err_hint
	tst	call_live
	beq	1f
	jmp	session_cut_short
1:	jmp	session_dead_line

/ lost: report a call that has not come to its end, and leave nothing of it.
/ in:    r2 as for forget
/ out:   nothing
/ keeps: r0-r5
lost:
	mov	r0,-(sp)
	mov	r1,-(sp)
	jsr	pc,abandon
	clr	r0
	mov	$session_was_cut,r1
	jsr	pc,session_notice
	jsr	pc,forget
	mov	(sp)+,r1
	mov	(sp)+,r0
	rts	pc

/ forget: after a call, wipe its keys and its text.
/ in:    r2 as for message_forget
/ out:   nothing
/ keeps: r2-r5
forget:
	jsr	pc,tree_reset
	jsr	pc,message_forget
	mov	$workspace,r0
	mov	$KEY_WORK,r1
	jsr	pc,mem_wipe
	mov	exit_stack_depth,r0
	add	sp,r0
	sub	argv,r0
	jmp	stack_wipe

/ abandon: end any job, and leave nothing of it.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
abandon:
	clr	job
	jsr	pc,file_abandon
	jmp	command_abandon

/ serve: act on a request.
/ in:    r0-r2 as from message_take
/ out:   r0 and r1 = the reply, as for message_send
/ keeps: nothing
serve:
	mov	r1,r3
	mov	$starts,r4
1:	cmp	r0,(r4)+
	beq	2f
	tst	(r4)+
	tst	(r4)
	bne	1b

	mov	$steps,r4
1:	cmp	job,(r4)+
	bne	3f
	cmp	r0,(r4)
	beq	4f
3:	cmp	(r4)+,(r4)+
	tst	(r4)
	bne	1b
	mov	$session_not_understood,r0
	br	refuse_it

2:	mov	r0,r5
	jsr	pc,abandon
	mov	r5,job
	bic	$LOWER_CASE,job
	tst	-(r4)
4:	mov	r3,r1
	mov	(r4),-(sp)
	jsr	pc,*2(r4)
	mov	(sp)+,r2
	bcs	refuse_it
	cmp	r2,$'E			/ E ends a job from either side, and so do M and S
	beq	1f
	cmp	r0,$'E
	beq	1f
	cmp	r0,$'M
	beq	1f
	cmp	r0,$'S
	bne	2f
1:	clr	job
2:	rts	pc

refuse_it:
	mov	r0,r3
	mov	r0,r1
	mov	file_name,r0
	beq	1f
	mov	$file_path,r0
1:	jsr	pc,session_notice
	jsr	pc,abandon
	clr	r0
	mov	r3,r1
	jsr	pc,message_text
	mov	$'N,r0
	rts	pc

/ answerer_send_empty: choose the empty message.
/ in:    nothing
/ out:   r0 and r1 as for message_send; carry clear
/ keeps: r2-r5
answerer_send_empty:
	mov	$EMPTY,r0
	clr	r1
	rts	pc

.data

/ For each routine in these tables:
/ in:    r1 -> the request's bytes, r2 = their count; r5 = the letter of one that starts a job
/ out:   r0 and r1 = the reply, as for message_send; or carry set, r0 -> a reason
/ keeps: nothing

/ The requests that start a job,
starts:	'P;	files_serve_put
	'p;	files_serve_put
	'G;	files_serve_get
	'g;	files_serve_get
	'M;	files_serve_make
	'L;	files_serve_list
	'U;	files_serve_leave
	'X;	command_serve
	'T;	talk_serve
	0

/ and for each job, those that go on with it.
steps:	'P;	'D;	receive_more
	'P;	'E;	receive_end
	'G;	EMPTY;	send_more
	'X;	EMPTY;	command_more
	'T;	'D;	talk_hear
	'T;	EMPTY;	talk_speak
	0

waiting: <waiting for a call\0>
.even

.comm	workspace,KEY_WORK		/ which is the most that any owner has

.bss
job:	.=.+2			/ the letter that started it, as a capital; or 0
