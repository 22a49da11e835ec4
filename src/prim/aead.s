/ ChaCha20-Poly1305 (RFC 8439), and XChaCha20-Poly1305, on data in memory.

.globl	aead_init, aead_seal, aead_open

/ aead_init: start a message.
/ in:    r0 -> context, r1 -> key, r2 -> nonce, r3 = its length, 12 or 24
/ out:   nothing
/ keeps: r2-r5
aead_init:
	jsr	r5,save_regs
	mov	r0,r5
	mov	$20.,r4
	jsr	pc,chacha_init
	mov	$BLOCK_SIZE,r2		/ block 0 gives Poly1305 its key
	sub	r2,sp
	mov	sp,r0
	mov	r2,r1
	jsr	pc,mem_wipe
	mov	r5,r0
	mov	sp,r1
	jsr	pc,chacha_xor
	mov	r5,r0
	add	$AE_POLY,r0
	mov	sp,r1
	clr	r2
	jsr	pc,poly_init
	add	$BLOCK_SIZE,sp
	rts	pc

/ aead_seal: encrypt in place, and make the tag.
/ in:    r0 -> context, r1 -> data, r2 = count,
/        r3 -> three words: the additional data, its count, the tag's address
/ out:   nothing
/ keeps: r2-r5
aead_seal:
	jsr	r5,save_regs
	mov	r0,r5
	mov	r1,r4
	jsr	pc,chacha_xor
	mov	4(r3),r0
	br	authenticate

/ aead_open: check the tag, and only then decrypt in place.
/ in:    as for aead_seal
/ out:   carry set, and the data unchanged, if the tag is wrong
/ keeps: r2-r5
aead_open:
	jsr	r5,save_regs
	mov	r0,r5
	mov	r1,r4
	mov	r2,-(sp)
	mov	4(r3),-(sp)
	sub	$TAG_SIZE,sp
	mov	sp,r0
	jsr	pc,authenticate
	mov	sp,r0
	mov	$TAG_SIZE,r2
	mov	TAG_SIZE(sp),r1
	jsr	pc,mem_differ
	bcs	1f
	add	$TAG_SIZE+2,sp
	mov	r5,r0
	mov	r4,r1
	mov	(sp)+,r2
	jmp	chacha_xor
1:	add	$TAG_SIZE+4,sp
	sec
	rts	pc

/ authenticate: the tag of the additional data, the ciphertext and their lengths.
/ in:    r5 -> context, r4 -> ciphertext, r2 = count, r3 as for aead_seal,
/        r0 -> room for the tag
/ out:   nothing
/ keeps: r3-r5
authenticate:
	mov	r0,-(sp)
	clr	-(sp); clr -(sp); clr -(sp); mov r2,-(sp)
	clr	-(sp); clr -(sp); clr -(sp); mov 2(r3),-(sp)
	mov	(r3),r1
	mov	(sp),r2
	jsr	pc,padded
	mov	r4,r1
	mov	8.(sp),r2
	jsr	pc,padded
	mov	sp,r1
	mov	$16.,r2
	jsr	pc,padded
	add	r2,sp
	mov	r5,r0
	add	$AE_POLY,r0
	mov	(sp)+,r1
	jmp	poly_final

/ padded: give Poly1305 some bytes, and zeros to the end of a block.
/ in:    r5 -> context, r1 -> bytes, r2 = count
/ out:   nothing
/ keeps: r2-r5
padded:
	mov	r5,r0
	add	$AE_POLY,r0
	mov	r0,-(sp)
	jsr	pc,poly_update
	mov	(sp)+,r0
	jmp	poly_pad
