/ The hello and the welcome of line11(5), and the keys that go into them.

.globl	handshake_start, hello_make, hello_send, hello_take, hello_is_refused
.globl	welcome_send, welcome_take

NOISE = 48.			/ the bytes of a handshake message,
CHECK = 3			/   and of the check that follows it
GREETING = NOISE+CHECK

/ handshake_start: do what every call has in common.  Without a seed, end the program.
/ in:    r0 -> the user's key, which must last
/ out:   nothing
/ keeps: r2-r5
handshake_start:
	jsr	r5,save_regs
	mov	r0,for_psk+4
	mov	r0,for_secret+4
	mov	$drawn,r0
	mov	$label,r1
	jsr	pc,seed_need
	mov	$pool_key,r0		/ which would give the draw again
	jsr	pc,forget
	mov	$for_psk,r0
	jsr	pc,hkdf
	mov	$origin,r0
	mov	$secret,r1
	mov	$prologue,r2
	mov	$8.,r3
	mov	$progress_tick,r4
	jmp	noise_start

/ ephemeral: make a secret from the draw, the key, the clock and any hello.  The draw
/ takes a one-way step, so not even the same hello gets the same secret twice.
/ in:    nothing
/ out:   r3 -> the secret
/ keeps: r2, r4, r5
ephemeral:
	mov	$moment,r0
	jsr	pc,sys_moment
	mov	$secret,r3
	mov	$for_secret,r0
	jmp	hkdf

/ hello_make: for a caller, make the hello.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
hello_make:
	jsr	r5,save_regs
	jsr	pc,ephemeral
	mov	$origin,r0
	mov	$hello,r1
	clr	r2
	clr	r4
	jsr	pc,noise_write
	jsr	pc,progress_tick_end
	mov	$hello,r3
	clr	r2
	br	add_check

/ hello_send, welcome_send: send the one that was made last.
/ in:    nothing
/ out:   carry set if the line has hung up
/ keeps: r3-r5
hello_send:
	mov	$HELLO,r0
	mov	$hello,r1
	br	1f
welcome_send:
	mov	$WELCOME,r0
	mov	$welcome,r1
1:	mov	$GREETING,r2
	jmp	frame_send

/ add_check: put a greeting's check after it.
/ checked: see that the frame is a greeting with the right one.
/ in:    r2 = 0 for a hello, or NOISE for a welcome; for add_check, r3 -> it;
/        for checked, r1 = the frame's length
/ out:   from checked, carry set if it is not
/ keeps: r5
add_check:
	jsr	pc,1f
	jmp	mem_copy
checked:
	cmp	r1,$GREETING
	bne	fail
	mov	$frame_body,r3
	jsr	pc,1f
	jmp	mem_differ
1:	mov	$digest,r0
	mov	$hello,r1
	mov	$NOISE,r4
	jsr	pc,noise_hash
	mov	r3,r0
	add	r4,r0
	mov	$digest,r1
	mov	$CHECK,r2
	rts	pc

/ hello_is_refused: for a caller, ask whether a frame "wrong key" is about its hello.
/ in:    r1 = the frame's length
/ out:   carry set if it is not
/ keeps: r3-r5
hello_is_refused:
	mov	$CHECK,r2
	cmp	r1,r2
	bne	fail
	mov	$frame_body,r0
	mov	$hello+NOISE,r1
	jmp	mem_differ

/ welcome_take: for a caller, finish the handshake.
/ in:    r1 = the frame's length
/ out:   carry set if it is no good, or else the call is pending
/ keeps: r2-r5
welcome_take:
	jsr	r5,save_regs
	mov	$NOISE,r2
	jsr	pc,checked
	bcs	fail
	mov	$secret,r3
	jsr	pc,read_greeting
	jsr	pc,progress_tick_end
	bcs	fail
	mov	$message_send_key,r1
	mov	$message_receive_key,r2

/ split: make the pending call's ciphers, and forget the ephemeral secret.
/ forget: wipe a key.
/ in:    r1 and r2 as for noise_split; for forget, r0 -> the key
/ out:   carry clear
/ keeps: r2-r5
split:
	mov	$state,r0
	jsr	pc,noise_split
	inc	call_pending
	mov	$secret,r0
forget:
	mov	$KEY_SIZE,r1
	jmp	mem_wipe

fail:	sec
	rts	pc

/ hello_take: for an answerer, answer a hello.  A new one that is good becomes the
/ pending call.
/ in:    r1 = the frame's length
/ out:   r0 = the mark of the answer
/ keeps: r2-r5
hello_take:
	jsr	r5,save_regs
	clr	r2
	jsr	pc,checked
	bcs	3f
	mov	$NOISE,r2
	tst	call_pending
	beq	1f
	mov	$frame_body,r0
	mov	$hello,r1
	jsr	pc,mem_differ
	bcc	2f
1:	clr	r3
	jsr	pc,read_greeting
	bcs	4f
	clr	call_pending
	mov	$hello,r0
	mov	$frame_body,r1
	mov	$NOISE,r2
	jsr	pc,mem_copy
	jsr	pc,ephemeral
	mov	$state,r0
	mov	$welcome,r1
	clr	r2
	mov	$hello,r4
	jsr	pc,noise_write
	jsr	pc,progress_tick_end
	bcs	4f
	mov	$welcome,r3
	mov	$NOISE,r2
	jsr	pc,add_check
	mov	$message_receive_key,r1
	mov	$message_send_key,r2
	jsr	pc,split
2:	jsr	pc,welcome_send
	mov	$WELCOME,r0
	rts	pc
3:	mov	$AGAIN,r0
	clr	r2
	br	5f
4:	mov	$WRONG_KEY,r0
	mov	$CHECK,r2
5:	mov	r0,r3
	mov	$frame_body+NOISE,r1
	jsr	pc,frame_send
	mov	r3,r0
	rts	pc

/ read_greeting: take the frame into a copy of the state, so that a bad one spoils nothing.
/ in:    r3 as for noise_read
/ out:   as for that
/ keeps: r3-r5
read_greeting:
	mov	$state,r0
	mov	$origin,r1
	mov	$NOISE_STATE,r2
	jsr	pc,mem_copy
	mov	$state,r0
	mov	$frame_body,r1
	clr	r2
	jmp	noise_read

.data
label:	<line11 ephemeral>
prologue: <line11 1>
info:	<line11 psk>

/ The arguments of hkdf: result, secret, salt and info.  The secret is the user's key.
for_psk:
	secret; KEY_SIZE;	0; KEY_SIZE;	0; 0;		info; 10.
for_secret:
	drawn; 2*KEY_SIZE;	0; KEY_SIZE;	drawn; KEY_SIZE; moment; 16.+NOISE

.bss
drawn:	.=.+KEY_SIZE		/ these two lie together,
secret:	.=.+KEY_SIZE
moment:	.=.+16.			/   and so do these
hello:	.=.+GREETING+1
welcome: .=.+GREETING+1
digest:	.=.+32.
origin:	.=.+NOISE_STATE		/ before the greeting that we await
state:	.=.+NOISE_STATE
