include(prim/curve25519/fieldcall.m4)dnl
include(prim/curve25519/signframe.m4)dnl
include(prim/curve25519/frame.m4)dnl
/ Ed25519's keys and signatures (RFC 8032, 5.1.5 and 5.1.6), in constant time.
/ Every operand may be at any address, and each routine wipes the stack that it used.

.globl	ed25519_public, ed25519_sign, ed25519_respond, ed25519_begin, ed25519_multiples

BELOW = 100.			/ the most that a routine leaves unwiped under it

/ ed25519_public: the public key of a seed.
/ in:    r0 -> 32 bytes for it, r1 -> the seed's 32; r3 and r4 as for curve_frame
/ out:   the key
/ keeps: r2-r5
ed25519_public:
	jsr	r5,save_regs
	jsr	pc,ed25519_begin
	mov	OUT(sp),r0
	mov	sp,r1
	clr	r2
	mov	WORK(sp),r3
	jsr	pc,ed25519_multiples
	br	finish

/ ed25519_sign: sign a message.  It works out the public key for itself, since two
/ signatures of one message under different public keys would give the secret away.
/ in:    r0 -> 96 bytes for the signature and that key, r1 -> the seed, r2 -> two words:
/        the message's address and length; r3 and r4 as for curve_frame
/ out:   those bytes
/ keeps: r2-r5
ed25519_sign:
	jsr	r5,save_regs
	jsr	pc,ed25519_begin
	POINT(r0, NONCE)
	POINT(r1, SECRET+32.)
	mov	MESSAGE(sp),r3
	jsr	pc,ed25519_hash
	POINT(r0, NONCE)
	jsr	pc,scalar_reduce
	POINT(r0, NONCE)
	jsr	pc,scalar_even
	POINT(r0, POINTS)
	mov	sp,r1
	POINT(r2, NONCE)
	mov	WORK(sp),r3
	jsr	pc,ed25519_multiples	/ R = r B, and A = a B

/ ed25519_respond: a signing routine's last step, which works out S.
/ in:    sp -> the frame, with all but k
/ out:   as from ed25519_sign
ed25519_respond:
	POINT(r0, HASH)
	POINT(r1, POINTS)
	mov	$64.,r2
	mov	MESSAGE(sp),r3
	jsr	pc,ed25519_hash
	asr	r2
	POINT(r0, HASH)
	jsr	pc,scalar_reduce
	POINT(r0, NONCE+32.)
	POINT(r1, HASH)
	jsr	pc,mem_copy
	POINT(r0, NONCE)
	mov	sp,r1
	jsr	pc,scalar_muladd	/ S = r + k a

	mov	OUT(sp),r0
	POINT(r1, POINTS)
	jsr	pc,mem_copy
	POINT(r1, NONCE)
	jsr	pc,mem_copy
	POINT(r1, POINTS+32.)
	jsr	pc,mem_copy
finish:
	add	$OWN+2,sp
	mov	$OWN+2+BELOW,r0
	jmp	stack_wipe

/ ed25519_begin: make their frame, and expand the seed there.
/ in:    r0 and r1 as they came
/ out:   sp -> the frame, r2 = 32.
/ keeps: r4
ed25519_begin:
	mov	(sp),r5
	mov	r0,(sp)
	sub	$OWN,sp
	mov	sp,r0
	mov	$32.,r2
	mov	$nothing,r3
	jsr	pc,ed25519_hash
	mov	sp,r0
	jsr	pc,curve_clamp
	jmp	(r5)

SAVED_X = -[2+[3*FE_SIZE]]	/ under the curve's frame: the first of two points
SAVED_Y = SAVED_X+FE_SIZE
SAVED_Z = SAVED_Y+FE_SIZE

/ ed25519_multiples: one multiple of the base point, or two that share an inversion, encoded.
/ in:    r0 -> 32 bytes for each, the second's first; r1 -> an even scalar below 2^255,
/        r2 -> a second, or is 0; r3 and r4 as for curve_frame
/ out:   the bytes
/ keeps: r2-r5
ed25519_multiples:
	jsr	r5,curve_frame
	jsr	pc,comb_multiply
	mov	OPERAND(r5),r1
	bne	1f
	RUN(one)
	br	2f

1:	add	$SAVED_X+2,sp
	AT(r0, SCALAR)
	mov	$32.,r2
	jsr	pc,mem_copy
	RUN(save)
	jsr	pc,comb_multiply
	RUN(two)
	mov	RESULT(r5),r0
	add	$32.,r0
	AT(r1, SAVED_X)
	jsr	pc,encode
	sub	$SAVED_X+2,sp
2:	RUN(divide)
	AT(r0, X)
	AT(r1, G)

/ encode: write a point as y, with the low bit of x on top.
/ in:    r0 -> 32 bytes for it, r1 -> the bytes of x, and an element further on those of y
/ out:   the bytes
/ keeps: r4, r5
encode:
	mov	(r1),r3
	add	$FE_SIZE,r1
	mov	$32.,r2
	jsr	pc,mem_copy
	aslb	-(r0)
	asr	r3
	rorb	(r0)
	rts	pc

.data
nothing: 0; 0

save:	OP(fe_mul, SAVED_X, E, F)
	OP(fe_mul, SAVED_Y, G, H)
	OP(fe_mul, SAVED_Z, F, G)
	END

/ These leave 1/(F G) at Z.
one:	OP(fe_mul, Z, F, G)
	OP(fe_invert, Z, Z)
	END
two:	OP(fe_mul, X, F, G)
	OP(fe_mul, T, X, SAVED_Z)
	OP(fe_invert, T, T)
	OP(fe_mul, Z, T, SAVED_Z)
	OP(fe_mul, T, T, X)
	OP(fe_mul, SAVED_X, SAVED_X, T)
	OP(fe_store, SAVED_X, SAVED_X)
	OP(fe_mul, SAVED_Y, SAVED_Y, T)
	OP(fe_store, SAVED_Y, SAVED_Y)
	END

divide:	OP(fe_mul, E, E, F)
	OP(fe_mul, H, H, G)
	OP(fe_mul, G, E, Z)
	OP(fe_store, G, G)		/ x
	OP(fe_mul, F, H, Z)
	OP(fe_store, F, F)		/ y
	END
