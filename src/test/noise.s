/ t-noise: one end of a Noise session.  The input is "initiator psk[32] secret[32]
/ count prologue", and then for each message, the initiator's first: "count bytes".  Those
/ are a payload, for which the message is written; or the other end's message, for
/ which a byte 0 and the payload are, or a byte 1.  h follows the handshake.

.globl	main

/ main: answer records until the input ends.
/ in:    nothing
/ out:   does not return
/ keeps: nothing
main:
	mov	$ours,r0
	mov	$2+64.,r1
	jsr	pc,record_take
	mov	$text,r4
	jsr	pc,record_counted
	mov	r2,r3
	mov	r4,r2
	mov	$state,r0
	mov	$psk,r1
	mov	$idle,r4
	jsr	pc,noise_start

	mov	$first,r5
	clr	r3
	jsr	pc,greeting
	mov	$text,r5
	mov	$secret,r3
	jsr	pc,greeting
	mov	$state,r0
	mov	$ciphers,r1
	mov	$ciphers+NOISE_CIPHER,r2
	jsr	pc,noise_split
	mov	$state,r0
	mov	$32.,r1
	jsr	pc,record_give

1:	mov	$ciphers,r3
	jsr	pc,transport
	mov	$ciphers+NOISE_CIPHER,r3
	jsr	pc,transport
	br	1b

/ greeting: write or read a handshake message.
/ in:    r5 -> room for it; r3 -> our secret for the second, or is 0
/ out:   nothing
/ keeps: nothing
greeting:
	mov	r5,r4
	jsr	pc,turn
	beq	2f
	add	$32.,r4
	jsr	pc,record_counted
	mov	r3,r4
	beq	1f
	mov	$first,r4
1:	mov	$state,r0
	mov	r5,r1
	mov	$secret,r3
	jsr	pc,noise_write
	mov	r5,r4
	add	$48.,r2
	br	written
2:	jsr	pc,record_counted
	sub	$48.,r2
	mov	$state,r0
	mov	r5,r1
	jsr	pc,noise_read
	mov	r5,r4
	bcs	refuse
	add	$32.,r4
	br	opened

/ transport: write or read a transport message.
/ in:    r3 -> its cipher
/ out:   nothing
/ keeps: nothing
transport:
	mov	$text,r4
	jsr	pc,record_counted
	mov	r3,r0
	mov	r4,r1
	jsr	pc,turn
	beq	1f
	jsr	pc,noise_seal
	mov	r3,r0
	jsr	pc,noise_count
	add	$TAG_SIZE,r2
	br	written
1:	sub	$TAG_SIZE,r2
	jsr	pc,noise_open
	bcs	refuse
	mov	r3,r0
	jsr	pc,noise_count
opened:	mov	$verdicts,r0
	br	1f
refuse:	mov	$verdicts+1,r0
	clr	r2
1:	mov	$1,r1
	jsr	pc,record_give
written:
	mov	r4,r0
	mov	r2,r1
	jmp	record_give

/ turn: ask whose turn it is, and pass that on.
/ in:    nothing
/ out:   Z set if it is the other end's
/ keeps: r0-r5
turn:
	inc	ours
	bit	$1,ours
	bne	1f
	clz
idle:	rts	pc
1:	sez
	rts	pc

.data
verdicts: .byte 0, 1

.bss
ours:	.=.+2
psk:	.=.+32.
secret:	.=.+32.
state:	.=.+NOISE_STATE
ciphers: .=.+[2*NOISE_CIPHER]
first:	.=.+512.
text:	.=.+512.
