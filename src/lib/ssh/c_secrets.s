/ SSH's steps on secrets, for C; see bsd/ssh/assembly.h and lib/entry.s.
/ For each function:
/ in:    its arguments, on the stack
/ out:   nothing
/ keeps: r2-r5

.globl	_key_sign, _hash_secret, _keystream_xor

STACK = 16.			/ the primitives wipe their own

/ key_sign(signature, pair, message, size)
_key_sign:
	mov	$STACK+96.,r0; jsr r5,c_enter
	sub	$96.,sp
	mov	sp,r0
	jsr	pc,c_message
	jsr	pc,ed25519_sign_once
	jmp	c_signature

/ hash_secret(digest, hash, secret, more, size)
_hash_secret:
	mov	$STACK,r0; jsr r5,c_enter
	jmp	sha256_final_mpint

/ keystream_xor(stream, bytes, size)
_keystream_xor:
	mov	$STACK,r0; jsr r5,c_enter
	jmp	mem_xor
