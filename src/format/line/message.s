/ The sealed messages of a call, as in line11(5).  A message is a letter and some bytes,
/ or is EMPTY.

.globl	message_connect, message_send, message_repeat, message_take, message_abort
.globl	message_text, message_forget
.globl	message_buffer, message_mark, message_piece, call_live, call_pending
.globl	message_send_key, message_receive_key, EMPTY, REPEATED, DAMAGED

EMPTY = 400			/ no letter,
REPEATED = 401			/   and the two ways in which a frame is no new message
DAMAGED = 402

LEAST_PIECE = 21.
GROWTH = 8.

/ message_connect: make the pending call the live one.
/ in:    nothing
/ out:   nothing
/ keeps: r1-r5
message_connect:
	clr	call_live
	clr	call_pending
	clr	sealed_length
	clr	any_taken
	mov	$sending,r0
1:	mov	2*NOISE_CIPHER(r0),(r0)+
	clr	2*NOISE_CIPHER-2(r0)
	cmp	r0,$message_send_key
	blo	1b
	mov	$LINE_PIECE,message_piece
	inc	call_live
	rts	pc

/ message_forget: wipe what a call that has ended has left here, but for its last
/ message, which is sealed.
/ in:    r2 = the count of bytes in a new call's message that has been taken, or 0
/ out:   nothing
/ keeps: r2-r5
message_forget:
	mov	$frame_body+1,r0
	add	r2,r0
	mov	$FRAME_ROOM-1,r1
	sub	r2,r1
	jsr	pc,mem_wipe
	tst	call_live		/ a new call's ciphers have taken their place
	bne	1f
	mov	$sending,r0
	mov	$2*NOISE_CIPHER,r1
	jsr	pc,mem_wipe
1:	mov	$message_buffer,r0
	mov	$LINE_PIECE+2,r1
	jmp	mem_wipe

/ message_text: end a message's bytes with a string, or as much as there is room for.
/ in:    r0 = the count of those before it, r1 -> string
/ out:   r1 = the count of them all
/ keeps: r2-r5
message_text:
	jsr	r5,save_regs
	add	$message_buffer,r0
	mov	$message_buffer+LINE_PIECE,r2
	jsr	pc,str_append
	mov	r0,r1
	sub	$message_buffer,r1
	rts	pc

/ message_send: seal a message, and send it.  An interrupt may come anywhere here, and
/ lead to message_abort.  So the nonce is counted before a character leaves, and a text
/ has no length until it is sealed.
/ in:    r0 = its letter, or EMPTY; r1 = the count of its bytes, which are at "message_buffer"
/ out:   carry set if the line has hung up
/ keeps: r2-r5
message_send:
	jsr	r5,save_regs
	clr	sealed_length
	clr	r2
	cmp	r0,$EMPTY
	beq	1f
	movb	r0,sealed
	mov	r1,r2
	mov	$sealed+1,r0
	mov	$message_buffer,r1
	jsr	pc,mem_copy
	inc	r2
1:	mov	$sending,r0
	mov	$sealed,r1
	jsr	pc,noise_seal
	add	$TAG_SIZE,r2
	mov	call_live,r3
	clr	call_live		/ the count has several words
	mov	$sending,r0
	jsr	pc,noise_count
	mov	r2,sealed_length
	mov	r3,call_live
	br	1f

/ message_repeat: send the very same frame again.
/ in:    nothing
/ out:   carry set if the line has hung up
/ keeps: r2-r5
message_repeat:
	jsr	r5,save_regs
	inc	repeats
	mov	sealed_length,r2
	beq	2f
1:	mov	message_mark,r0
	mov	$sealed,r1
	jmp	frame_send
2:	rts	pc

/ message_abort: end any live call, out of turn.  The last message goes again first,
/ since the far end can open none past one that it has missed.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
message_abort:
	tst	call_live
	beq	2b
	clr	call_live
	tst	sys_forked
	bne	2b
	jsr	pc,message_repeat
	mov	$'A,r0
	clr	r1
	br	message_send

/ message_take: open the frame.  If it is the pending call's, that becomes the live one.
/ in:    r1 = its length
/ out:   r0 = its letter, EMPTY, REPEATED or DAMAGED; r1 -> its bytes, r2 = their count
/ keeps: r3-r5
message_take:
	mov	r1,r2
	sub	$TAG_SIZE,r2
	bmi	3f
	jsr	pc,is_last		/ even once the call is over, since it may be B
	bcc	4f
	tst	call_live
	beq	1f
	mov	$receiving,r0
	jsr	pc,open
	bcc	2f
1:	tst	call_pending
	beq	3f
	mov	$message_receive_key,r0
	jsr	pc,open
	bcs	3f
	jsr	pc,message_connect

2:	mov	$receiving,r0
	jsr	pc,noise_count
	jsr	pc,note_last
	jsr	pc,adapt
	mov	$frame_body,r1
	mov	$EMPTY,r0
	tst	r2
	beq	5f
	dec	r2
	clr	r0
	bisb	(r1)+,r0
	cmp	r0,$'A			/ which has no reply to repeat
	bne	1f
	clr	any_taken
1:	tst	r2
	bne	5f
	cmp	r0,$'D			/ these two must carry something
	beq	2f
	cmp	r0,$'W
	bne	5f
2:	mov	$'?,r0
	rts	pc
3:	mov	$DAMAGED,r0
	rts	pc
4:	mov	$REPEATED,r0
5:	rts	pc

/ open: noise_open, of the frame.
/ in:    r0 -> cipher, r2 = the length of the text
/ out:   as for that
/ keeps: r2-r5
open:
	mov	$frame_body,r1
	jmp	noise_open

/ is_last, note_last: ask whether the frame's tag is the last one taken, or make it that.
/ in:    r2 = the length of the text
/ out:   from is_last, carry set if it is not
/ keeps: r2-r5
is_last:
	mov	$mem_differ,r0
	cmp	any_taken,$1
	bhis	1f
	rts	pc
note_last:
	mov	$1,any_taken
	mov	$mem_copy,r0
1:	jsr	r5,save_regs
	mov	r0,r3
	mov	$last_tag,r0
	mov	$frame_body,r1
	add	r2,r1
	mov	$TAG_SIZE,r2
	jmp	(r3)

/ adapt: once a message has got through, choose how many bytes the next should carry.
/ A short frame is likelier to cross a noisy line.
/ in:    nothing
/ out:   message_piece
/ keeps: r1-r5
adapt:
	mov	message_piece,r0
	tst	repeats
	bne	1f
	add	$GROWTH,r0
	cmp	r0,$LINE_PIECE
	blos	2f
	mov	$LINE_PIECE,r0
	br	2f
1:	asr	r0
	cmp	r0,$LEAST_PIECE
	bhis	2f
	mov	$LEAST_PIECE,r0
2:	mov	r0,message_piece
	clr	repeats
	rts	pc

.bss
message_mark: .=.+2		/ REQUEST or REPLY
message_piece: .=.+2
repeats: .=.+2
call_live: .=.+2		/ not 0 while there is such a call
call_pending: .=.+2
sending: .=.+NOISE_CIPHER	/ the live call's ciphers, and then the pending call's
receiving: .=.+NOISE_CIPHER
message_send_key: .=.+NOISE_CIPHER
message_receive_key: .=.+NOISE_CIPHER
any_taken: .=.+2
last_tag: .=.+TAG_SIZE
message_buffer: .=.+LINE_PIECE+2	/ with room for a NUL
sealed_length: .=.+2
sealed:	.=.+2+LINE_PIECE+TAG_SIZE
