/ The job of talking, at either end.

.globl	talk_run, talk_serve, talk_hear, talk_speak

/ talk_run: call, and pass text both ways until one end has done.
/ in:    nothing
/ out:   status = 1 if the far end refuses
/ keeps: nothing
talk_run:
	jsr	pc,has_terminal
	bcc	1f
	clr	r0
	jsr	r5,die_usage; <talk needs a line that is not your terminal; name one with -l\0>; .even
1:	jsr	pc,caller_dial
	clr	r3
	mov	$'T,r0
	clr	r1
	jsr	pc,caller_expect
	bcs	4f
	jsr	pc,greet

1:	jsr	pc,typed
	mov	in_name,r4
	bcs	6f
	cmp	r0,$EMPTY
	beq	2f
	jsr	pc,caller_expect
	bcc	1b
	br	4f
2:	jsr	pc,answerer_send_empty
	jsr	pc,caller_request
	cmp	r0,$'D
	bne	3f
	jsr	pc,talk_hear
	mov	out_name,r4
	bcc	2b
6:	mov	r4,r1
	jmp	die_errno
3:	cmp	r0,$'E
	beq	5f
	cmp	r0,$EMPTY
	bne	4f
	tst	ended
	beq	1b
	br	5f
4:	jsr	pc,caller_report_refusal
5:	jmp	caller_bye

/ talk_serve, talk_hear, talk_speak: for a caller, start the job; show its text; or give ours.
/ in, out and keeps: see answerer.s; but talk_hear keeps r3-r5
talk_serve:
	jsr	pc,has_terminal
	mov	$nobody,r0
	bcs	2f
	clr	ended
	jsr	pc,greet
	br	1f
talk_hear:
	jsr	pc,text_sanitize
	mov	$1,r0
	jsr	pc,file_write_all
	bcs	2f
1:	jmp	answerer_send_empty
talk_speak:
	jsr	pc,typed
	bcs	2f
	tst	ended
	beq	2f
	clr	r0
	jsr	pc,sys_is_terminal
	tst	r0
	beq	1b
	mov	$'E,r0
	clr	r1
2:	rts	pc

/ has_terminal: see that the text would not be read from the line, or shown on it.
/ With a line that is named as in /etc/ttys, nobody is there.
/ in:    nothing
/ out:   carry set if it would
/ keeps: r2-r5
has_terminal:
	tst	ttys_named
	bne	1f
	clr	r0
	jsr	pc,line_is
	beq	1f
	mov	$1,r0
	jsr	pc,line_is
	bne	2b
1:	sec
	rts	pc

/ greet: tell a person that the talk has begun.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
greet:
	mov	$talking,r1
	jmp	session_remark

/ typed: make a message of what has been typed, if anything is within a second.
/ in:    nothing
/ out:   r0 and r1 as for message_send; "ended" is set at the end of the input;
/        on failure carry set, r0 -> reason
/ keeps: r3-r5
typed:
	tst	ended
	bne	2f
	clr	r0
	mov	$message_buffer,r1
	mov	message_piece,r2
	jsr	pc,sys_read_soon
	bcs	3f
	mov	r0,r1
	beq	1f
	mov	$'D,r0
	rts	pc
3:	cmp	r0,$err_nothing_yet
	beq	2f
	sec
	rts	pc
1:	inc	ended
2:	jmp	answerer_send_empty

.data
nobody:	<nobody can talk here\0>
talking: <talk away; ^D ends the call\0>
.even

.bss
ended:	.=.+2
