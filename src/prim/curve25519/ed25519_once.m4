include(prim/curve25519/fieldcall.m4)dnl
include(prim/curve25519/signframe.m4)dnl
/ Signing with a public key that is taken on trust, which halves the time.

.globl	ed25519_sign_once

/ ed25519_sign_once: as ed25519_sign, for a message that is never signed again.
/ in:    as there, but r1 -> the seed and then its public key
/ out:   as there
/ keeps: r2-r5
ed25519_sign_once:
	jsr	r5,save_regs
	mov	r1,r4
	jsr	pc,ed25519_begin
	POINT(r0, POINTS+32.)
	mov	r4,r1
	add	r2,r1
	jsr	pc,mem_copy
	POINT(r5, NONCE)
	mov	r5,r0
	POINT(r1, SECRET+32.)
	mov	MESSAGE(sp),r3
	jsr	pc,ed25519_hash
	mov	r5,r0
	jsr	pc,scalar_reduce
	mov	r5,r0
	jsr	pc,scalar_even
	POINT(r0, POINTS)
	mov	r5,r1
	clr	r2
	mov	WORK(sp),r3
	mov	WORK+2(sp),r4
	jsr	pc,ed25519_multiples	/ R = r B
	jmp	ed25519_respond
