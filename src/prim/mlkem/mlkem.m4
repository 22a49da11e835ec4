include(prim/mlkem/modq.m4)dnl
/ ML-KEM-768 (FIPS 203, 6 and 7).  Strings may be at any address, and must not overlap
/ unless a header says so.  Each routine uses up to MLKEM_STACK bytes of stack, and wipes them.

.globl	mlkem_keygen, mlkem_encaps, mlkem_decaps, mlkem_check_public, mlkem_check_private

HASH = MLKEM_PUBLIC_AT+MLKEM_PUBLIC	/ in a private key: that of the public one,
REJECTION = HASH+32.			/   and z

/ Above sp.
SHARED = 0			/ the two halves of G's result
COINS = SHARED+32.
MESSAGE = COINS+32.
FRAME = MESSAGE+32.
RESULT = FRAME			/ past it, the caller's r0 and r1
OPERAND = RESULT+2

define(`ENTER', `jsr	r5,save_regs
	mov	r1,-(sp); mov r0,-(sp); sub $FRAME,sp')dnl
define(`AT', `mov	$2,$1; add $[$3],$1')dnl

/ mlkem_keygen: make a private key, which holds the public one at MLKEM_PUBLIC_AT.
/ in:    r0 -> MLKEM_PRIVATE bytes for it, r1 -> seed: d and z, of 32 bytes each
/ out:   the key
/ keeps: r2-r5
mlkem_keygen:
	ENTER
	mov	r0,r4
	mov	sp,r0			/ rho and sigma = G(d, k)
	mov	sp,r2
	mov	$3,(r2)
	mov	$1,r3
	jsr	pc,mlkem_g
	AT(r0, r4, MLKEM_PUBLIC_AT+RHO)
	mov	sp,r1
	mov	$32.,r2
	jsr	pc,mem_copy
	mov	r1,r3
	mov	r4,r0
	AT(r1, r4, MLKEM_PUBLIC_AT)
	jsr	pc,mlkem_pke_keygen
	AT(r0, r4, HASH)
	AT(r1, r4, MLKEM_PUBLIC_AT)
	jsr	pc,hash_public
	AT(r0, r4, REJECTION)
	AT(r1, OPERAND(sp), 32.)
	jsr	pc,mem_copy
	br	leave

/ mlkem_encaps: make a shared secret, and the ciphertext that gives it to a key's owner.
/ in:    r0 -> 32 bytes for the secret, r1 -> MLKEM_CIPHERTEXT bytes, r2 -> public key,
/        r3 -> 32 random bytes, which the secret may replace
/ out:   the two; or carry set, and neither, if the key fails mlkem_check_public
/ keeps: r2-r5
mlkem_encaps:
	mov	r0,-(sp)
	mov	r1,-(sp)
	mov	r2,r0
	jsr	pc,mlkem_check_public
	mov	(sp)+,r1
	mov	(sp)+,r0
	bcc	1f
	rts	pc
1:	ENTER
	mov	r2,r4
	mov	r3,r5
	mov	sp,r0
	mov	r4,r1
	jsr	pc,hash_public
	mov	sp,r0			/ the secret and the coins = G(m, that hash)
	mov	r5,r1
	mov	sp,r2
	mov	$32.,r3
	jsr	pc,mlkem_g
	mov	OPERAND(sp),r0
	mov	r4,r1
	mov	r5,r2
	add	sp,r3
	mov	$mem_copy,r4
	jsr	pc,mlkem_pke_encrypt
	mov	RESULT(sp),r0
	mov	sp,r1
	mov	$32.,r2
	jsr	pc,mem_copy

/ leave: the end of a routine that began with ENTER.
/ in:    nothing
/ out:   carry clear
/ keeps: r2-r5
leave:
	add	$FRAME+4,sp
	mov	$MLKEM_STACK-24.,r0	/ less what save_regs and stack_wipe take
	jsr	pc,stack_wipe
	clc
	rts	pc

/ mlkem_decaps: find a ciphertext's shared secret.  If the ciphertext is not the one that
/ its message gives, the secret is another, and nothing shows that.
/ in:    r0 -> 32 bytes for the secret, r1 -> ciphertext, r2 -> private key
/ out:   the secret
/ keeps: r2-r5
mlkem_decaps:
	ENTER
	mov	r2,r5
	mov	r1,r0
	mov	r5,r1
	AT(r2, sp, MESSAGE)
	jsr	pc,mlkem_pke_decrypt
	mov	sp,r0
	mov	r2,r1
	AT(r2, r5, HASH)
	mov	$32.,r3
	jsr	pc,mlkem_g
	mov	OPERAND(sp),r0
	AT(r1, r5, MLKEM_PUBLIC_AT)
	AT(r2, sp, MESSAGE)
	add	sp,r3
	mov	$mem_differ,r4
	jsr	pc,mlkem_pke_encrypt
	neg	r0
	sxt	r4			/ r4 = -1 to reject it, or 0

	mov	r3,r0			/ the other secret, J(z, ciphertext), replaces the coins
	AT(r1, r5, REJECTION)
	mov	OPERAND(sp),r2
	mov	$MLKEM_CIPHERTEXT,r3
	jsr	pc,mlkem_j
	com	r4
	mov	RESULT(sp),r5
	mov	sp,r1
	mov	$32.,r3
1:	movb	COINS(r1),r2
	movb	(r1)+,r0
	xor	r0,r2
	bic	r4,r2
	xor	r2,r0
	movb	r0,(r5)+
	sob	r3,1b
	br	leave

/ mlkem_check_public: the modulus check.  The key is public, and is not wiped.
/ in:    r0 -> public key
/ out:   carry set if a coefficient is q or more
/ keeps: r2-r5
mlkem_check_public:
	jsr	r5,save_regs
	sub	$POLY,sp
	mov	r0,r5
	mov	$12.,r2
	mov	$3,r3
	clr	r4
1:	mov	sp,r0
	mov	r5,r1
	jsr	pc,mlkem_decode
	adc	r4
	add	$PACKED,r5
	sob	r3,1b
	add	$POLY,sp
	neg	r4
	rts	pc

/ mlkem_check_private: the hash check, for a private key that has been stored or sent.
/ in:    r0 -> private key
/ out:   carry set if its public key and that key's hash disagree
/ keeps: r2-r5
mlkem_check_private:
	jsr	r5,save_regs
	sub	$32.,sp
	mov	r0,r5
	mov	sp,r0
	AT(r1, r5, MLKEM_PUBLIC_AT)
	jsr	pc,hash_public
	mov	sp,r0
	AT(r1, r5, HASH)
	jsr	pc,mem_differ
	adc	r2
	add	$32.,sp
	asr	r2
	rts	pc

/ hash_public: H of a public key.
/ in:    r0 -> 32 bytes for it, r1 -> the key
/ out:   the hash, and r2 = 32.
/ keeps: r4, r5
hash_public:
	AT(r2, r1, 32.)
	mov	$MLKEM_PUBLIC-32.,r3
	jsr	pc,mlkem_h
	mov	$32.,r2
	rts	pc
