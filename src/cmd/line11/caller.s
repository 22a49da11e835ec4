/ The caller's side of a call: its turns, and all the time-outs.

.globl	caller_dial, caller_request, caller_expect, caller_report_refusal, caller_bye
.globl	caller_timeout

FIRST_WAIT = 3			/ seconds of silence before a frame is repeated,
HELLO_WAIT = 10.		/   and the most that those grow to
REQUEST_WAIT = 60.
SAYS = 18.			/ the length of "says"

/ caller_dial: make the call, or end the program.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
caller_dial:
	jsr	r5,save_regs
	mov	$calling,r0
	jsr	pc,session_begin
	jsr	pc,hello_make
	mov	$hello_send,r3
	mov	$is_welcome,r4
	mov	$HELLO_WAIT,r5
	jsr	pc,(r3)
	jsr	pc,insist
	bcc	1f
	jmp	session_dead_line
1:	mov	$FIRST_WAIT,interval
	mov	$REQUEST,message_mark
	jmp	message_connect

/ caller_request: send a message, and get the reply, or end the program.
/ in:    r0 = its letter, or EMPTY; r1 = the count of its bytes, which are at "message"
/ out:   r0 = the reply's letter, or EMPTY; r1 -> its bytes, r2 = their count
/ keeps: r3-r5
caller_request:
	mov	$REQUEST_WAIT,r2
	jsr	pc,exchange
	bcs	2f
	mov	$reply,r2
	mov	(r2)+,r0
	mov	(r2)+,r1
	mov	(r2),r2
	cmp	r0,$'A
	beq	1f
	rts	pc
1:	clr	call_live
	mov	$gave_up,err_hint
2:	jmp	session_cut_short

/ caller_expect: request, for a message whose reply should be empty.
/ in:    as for caller_request
/ out:   carry set if it is not, and the rest as from request
/ keeps: r3-r5
caller_expect:
	jsr	pc,caller_request
	cmp	r0,$EMPTY		/ any letter is less
	rts	pc

/ caller_report_refusal: report a reply that ends a job in failure.
/ in:    r0-r2 = the reply; r3 -> the job's name, or is 0
/ out:   cmd_status = 1
/ keeps: r3-r5
caller_report_refusal:
	jsr	r5,save_regs
	mov	$session_not_understood,r4
	cmp	r0,$'N
	bne	1f
	jsr	pc,text_sanitize
	mov	$workspace+SAYS,r0
	jsr	pc,mem_copy
	clrb	(r0)
	mov	$workspace,r4
	mov	r4,r0
	mov	$says,r1
	mov	$SAYS,r2
	jsr	pc,mem_copy
1:	mov	r4,r1
	mov	$EX_REFUSED,cmd_status
	mov	r3,r0
	jmp	err_warn

/ caller_bye: end the call.  The answerer does not stay to repeat its reply, so do not
/ try for long.
/ in:    nothing
/ out:   nothing
/ keeps: r3-r5
caller_bye:
	mov	interval,r2
	mov	r2,r0
	asl	r0; asl r0
	add	r2,r0
	cmp	r0,caller_timeout
	bhis	1f
	mov	r0,caller_timeout
1:	mov	$'B,r0
	clr	r1
	jsr	pc,exchange
	clr	call_live
	clr	err_hint
	rts	pc

/ exchange: send a message, and see that it is answered.
/ in:    r0 and r1 as for caller_request; r2 = the most that the wait may grow to
/ out:   "reply" is set; carry set if there is none
/ keeps: r2-r5
exchange:
	jsr	r5,save_regs
	mov	$message_repeat,r3
	mov	$is_reply,r4
	mov	r2,r5
	jsr	pc,message_send

/ insist: after a frame has been sent, repeat it until it is answered.  Seconds are
/ counted as the clock is seen to change, so neither noise nor date(1) can upset them.
/ in:    carry set if it could not be sent; r3 -> a routine that sends it again;
/        r4 -> a judge; r5 = the most that the wait may grow to
/ out:   carry set, and hint, if the line has hung up or it is time to give up
/ keeps: r3-r5
insist:
	bcs	hung_up
	clr	spent
	mov	$FIRST_WAIT,next_interval
sent:	clr	r2			/ r2 = seconds of silence
	jsr	pc,sys_seconds
	mov	r0,clock
listen:	mov	$sys_read_soon,r0
	jsr	pc,frame_read
	bcs	hung_up
	cmp	frame_grew,$REPLY
	beq	2f
	cmp	frame_grew,$WELCOME
	bne	1f
2:	clr	r2
1:	cmp	r0,$QUIT
	bne	1f
	jmp	session_typed_quit
1:	jsr	pc,(r4)
	tst	r0
	bmi	again
	bne	1f
	mov	next_interval,r0
	beq	2f
	mov	r0,interval
2:	clc
	rts	pc

1:	jsr	pc,sys_seconds
	cmp	r0,clock
	beq	listen
	mov	r0,clock
	inc	r2
	cmp	r2,interval
	bhis	2f
	mov	r2,r0			/ the next wait is FIRST_WAIT + 2 * silence,
	asl	r0
	add	$FIRST_WAIT,r0
	tst	next_interval		/   unless this one has run out
	beq	1f
	cmp	r0,next_interval
	blos	1f
	jsr	pc,at_most
	mov	r0,next_interval
1:	jsr	pc,spend
	bcc	listen
	rts	pc

2:	clr	next_interval
	mov	interval,r0
	asl	r0
	jsr	pc,at_most
	mov	r0,interval
again:	jsr	pc,spend
	bcs	1f
	jsr	pc,(r3)
	bcc	sent
hung_up:
	mov	$session_line_gone,err_hint
	sec
1:	rts	pc

/ at_most: limit a wait.
/ in:    r0 = it, r5 = the limit
/ out:   r0
/ keeps: r1-r5
at_most:
	cmp	r0,r5
	blos	1f
	mov	r5,r0
1:	rts	pc

/ spend: count a second against the caller's endurance.
/ in:    nothing
/ out:   carry set, and hint, if that has run out
/ keeps: r0-r5
spend:
	inc	spent
	cmp	caller_timeout,spent
	bhis	1f
	mov	$silence,err_hint
1:	rts	pc

/ is_welcome, is_reply: the judges, of what has come in answer to a hello or a request.
/ in:    r0 and r1 as from frame_read
/ out:   r0 = 0 if it is the answer, -1 if the frame should go again at once, or else 1
/ keeps: r2-r5
is_welcome:
	jsr	r5,save_regs
	cmp	r0,$WRONG_KEY
	beq	1f
	cmp	r0,$WELCOME
	bne	other
	jsr	pc,welcome_take
	bcs	repeat
	br	good
1:	jsr	pc,hello_is_refused
	bcs	repeat
	jmp	session_wrong_key
is_reply:
	jsr	r5,save_regs
	cmp	r0,$REPLY
	bne	other
	jsr	pc,message_take
	cmp	r0,$DAMAGED
	beq	repeat
	cmp	r0,$REPEATED
	beq	pass
	mov	r0,reply
	mov	r1,reply+2
	mov	r2,reply+4
good:	clr	r0
	rts	pc
other:	cmp	r0,$AGAIN
	bne	pass
repeat:	mov	$-1,r0
	rts	pc
pass:	mov	$1,r0
	rts	pc

.data
caller_timeout: 180.		/ seconds
interval: FIRST_WAIT
calling: <calling\0>
gave_up: <the far end gave up\0>
silence: <the line is silent\0>
says:	<the far end says: >
.even

.comm	workspace,SAYS+LINE_PIECE+2

.bss
reply:	.=.+6			/ r0-r2, as message_take gave them
spent:	.=.+2
clock:	.=.+2
next_interval: .=.+2		/ or 0 to leave that as it is
