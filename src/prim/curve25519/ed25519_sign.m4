include(prim/curve25519/frame.m4)dnl
/ Ed25519's keys and signatures (RFC 8032, 5.1.5 and 5.1.6), in constant time.
/ Every operand may be at any address, and each routine wipes the stack that it used.

.globl	ed25519_public, ed25519_sign

SECRET = 0			/ their frame: the scalar a, and the prefix;
NONCE = SECRET+64.		/ r;
POINTS = NONCE+64.		/ R and the public key;
PRODUCT = POINTS+64.		/ k, and then S
OWN = PRODUCT+64.
OUT = OWN			/ past it: r0 and r1, and as "save_regs" leaves them,
KEY = OUT+2
MESSAGE = KEY+4			/ r2 and r3
WORK = MESSAGE+2
BELOW = 80.			/ the most that a routine leaves unwiped under it

define(`OURS', `mov	sp,$1; add $[$2],$1')dnl

/ ed25519_public: the public key of a seed.
/ in:    r0 -> 32 bytes for it, r1 -> the seed's 32; r3 and r4 as for curve_frame
/ out:   the key
/ keeps: r2-r5
ed25519_public:
	jsr	r5,save_regs
	jsr	pc,begin
	mov	OUT(sp),r0
	mov	sp,r1
	mov	WORK(sp),r3
	jsr	pc,multiple
	br	finish

/ ed25519_sign: sign a message.  The public key must be the seed's: two signatures
/ of one message with different public keys would give the secret away.
/ in:    r0 -> 64 bytes for the signature, r1 -> 64 bytes: the seed and its public key,
/        r2 -> two words: the message's address and length; r3 and r4 as for curve_frame
/ out:   the signature
/ keeps: r2-r5
ed25519_sign:
	jsr	r5,save_regs
	jsr	pc,begin
	OURS(r0, NONCE)
	OURS(r1, SECRET+32.)
	mov	MESSAGE(sp),r3
	jsr	pc,ed25519_hash
	OURS(r0, NONCE)
	jsr	pc,scalar_reduce
	OURS(r0, NONCE)
	jsr	pc,scalar_even
	OURS(r0, POINTS)
	OURS(r1, NONCE)
	mov	WORK(sp),r3
	jsr	pc,multiple		/ R = r B

	OURS(r0, POINTS+32.)
	mov	KEY(sp),r1
	add	r2,r1
	jsr	pc,mem_copy
	OURS(r1, POINTS)		/ r0 -> PRODUCT
	asl	r2
	mov	MESSAGE(sp),r3
	jsr	pc,ed25519_hash
	asr	r2
	OURS(r0, PRODUCT)
	jsr	pc,scalar_reduce
	OURS(r0, PRODUCT+32.)
	OURS(r1, NONCE)
	jsr	pc,mem_copy
	OURS(r0, PRODUCT)
	mov	sp,r1
	jsr	pc,scalar_muladd	/ S = k a + r

	mov	OUT(sp),r0
	OURS(r1, POINTS)
	jsr	pc,mem_copy
	OURS(r1, PRODUCT)
	jsr	pc,mem_copy
finish:
	add	$OWN+4,sp
	mov	$OWN+4+BELOW,r0
	jmp	stack_wipe

/ begin: make their frame, and expand the seed there.
/ in:    r0 and r1 as they came
/ out:   sp -> the frame, r2 = 32.
/ keeps: r4
begin:
	mov	(sp)+,r5
	mov	r1,-(sp)
	mov	r0,-(sp)
	sub	$OWN,sp
	mov	sp,r0
	mov	$32.,r2
	mov	$nothing,r3
	jsr	pc,ed25519_hash
	mov	sp,r0
	jsr	pc,curve_clamp
	jmp	(r5)

/ multiple: a multiple of the base point, encoded.
/ in:    r0 -> 32 bytes for it, r1 -> an even scalar below 2^255; r3, r4 as for curve_frame
/ out:   the bytes
/ keeps: r2-r5
multiple:
	jsr	r5,curve_frame
	jsr	pc,comb_multiply
	RUN(edwards_affine)
	jmp	edwards_encode

.data
nothing: 0; 0
