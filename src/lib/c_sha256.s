/ SHA-256, HMAC and HKDF, for C; see chacha(3) and entry.s.  For each function:
/ in:    its arguments, on the stack
/ out:   r0 = its value
/ keeps: r2-r5

.globl	_chacha_sha256_init, _chacha_sha256_update, _chacha_sha256_final
.globl	_chacha_hmac_sha256, _chacha_hkdf_sha256

STACK = 16.			/ the hashes wipe their own, and their contexts

/ chacha_sha256_init(context)
_chacha_sha256_init:
	mov	$STACK,r0; jsr r5,c_enter
	jmp	sha256_init

/ chacha_sha256_update(context, bytes, count)
_chacha_sha256_update:
	mov	$STACK,r0; jsr r5,c_enter
	jmp	sha256_update

/ chacha_sha256_final(context, digest)
_chacha_sha256_final:
	mov	$STACK,r0; jsr r5,c_enter
	jmp	sha256_final

/ chacha_hmac_sha256(mac, key, key_count, bytes, count)
_chacha_hmac_sha256:
	mov	$STACK,r0; jsr r5,c_enter
	sub	$HMAC_CTX,sp
	mov	sp,r0
	jsr	pc,hmac_init
	mov	sp,r0
	mov	r3,r1
	mov	r4,r2
	jsr	pc,sha256_update
	mov	sp,r0
	mov	(r5),r1
	jsr	pc,hmac_final
	add	$HMAC_CTX,sp
	rts	pc

/ chacha_hkdf_sha256(out, count, secret, count, salt, count, info, count)
_chacha_hkdf_sha256:
	mov	$STACK,r0; jsr r5,c_enter
	mov	r5,r0
	jsr	pc,hkdf
	jmp	c_result
