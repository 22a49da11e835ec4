/ What Ed25519's signing and checking share.

.globl	ed25519_hash

/ ed25519_hash: the SHA-512 of some bytes and then a message.
/ in:    r0 -> 64 bytes for it, r1 -> the bytes, r2 = their count,
/        r3 -> two words: the message's address and length
/ out:   the hash
/ keeps: r2-r5
ed25519_hash:
	jsr	r5,save_regs
	mov	r0,r5
	mov	r1,r4
	sub	$SHA512_CTX,sp
	mov	sp,r0
	jsr	pc,sha512_init
	mov	sp,r0
	mov	r4,r1
	jsr	pc,sha512_update
	mov	sp,r0
	mov	(r3)+,r1
	mov	(r3),r2
	jsr	pc,sha512_update
	mov	sp,r0
	mov	r5,r1
	jsr	pc,sha512_final
	add	$SHA512_CTX,sp
	rts	pc
