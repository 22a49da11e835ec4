include(prim/curve25519/frame.m4)dnl
/ Ed25519 (RFC 8032): what signing and checking share.

.globl	ed25519_hash, edwards_affine, edwards_encode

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

/ edwards_encode: write a point as y, with the low bit of x on top.
/ in:    x at E and y at H, which are destroyed; r5 -> the frame
/ out:   32 bytes at X; carry clear
/ keeps: r5
edwards_encode:
	RUN(store)
	asl	X+30.(r5)
	asr	Y(r5)
	ror	X+30.(r5)
	rts	pc

.data
store:	OP(fe_store, X, H)
	OP(fe_store, Y, E)
	END

/ Put the point's x at E, and its y at H.
edwards_affine:
	OP(fe_mul, Z, F, G)
	OP(fe_invert, Z, Z)
	OP(fe_mul, E, E, F)
	OP(fe_mul, E, E, Z)
	OP(fe_mul, H, H, G)
	OP(fe_mul, H, H, Z)
	END
