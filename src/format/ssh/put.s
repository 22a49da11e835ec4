/ Writing SSH's binary fields (RFC 4251) to memory, at any address.
/
/ All of these take r0 -> room, leave r0 past what they wrote, and keep r2-r5.

.globl	ssh_put_string, ssh_put_text, ssh_put_length, ssh_put_key, ssh_put_bare_key

/ ssh_put_text: write a string that ends in a NUL as one of SSH's.
/ in:    r1 -> it
ssh_put_text:
	jsr	r5,save_regs
	mov	r1,r2
1:	tstb	(r2)+
	bne	1b
	dec	r2
	sub	r1,r2

/ ssh_put_string: write a length, and so many bytes.
/ in:    r1 -> bytes, r2 = count
ssh_put_string:
	jsr	pc,ssh_put_length
	jmp	mem_copy

/ ssh_put_length: write a number as 32 bits, high first.  It keeps r1 too.
/ in:    r2 = the number
ssh_put_length:
	clrb	(r0)+
	clrb	(r0)+
	swab	r2
	movb	r2,(r0)+
	swab	r2
	movb	r2,(r0)+
	rts	pc

/ ssh_put_key, ssh_put_bare_key: write a public key with its type: in a string, or bare.
/ in:    r1 -> its 32 bytes
ssh_put_key:
	jsr	r5,save_regs
	mov	$SSH_BARE_HEAD+KEY_SIZE,r2
	jsr	pc,ssh_put_length
ssh_put_bare_key:
	jsr	r5,save_regs
	mov	r1,r3
	mov	$ssh_ed25519,r1
	jsr	pc,ssh_put_text
	mov	r3,r1
	mov	$KEY_SIZE,r2
	br	ssh_put_string
