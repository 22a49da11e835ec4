/ SHA-512, for C; see chacha(3) and entry.s.  For each function:
/ in:    its arguments, on the stack
/ out:   r0 = its value
/ keeps: r2-r5

.globl	_chacha_sha512_init, _chacha_sha512_update, _chacha_sha512_final

STACK = 16.			/ the hash wipes its own, and its context

/ chacha_sha512_init(context)
_chacha_sha512_init:
	mov	$STACK,r0; jsr r5,c_enter
	jmp	sha512_init

/ chacha_sha512_update(context, bytes, count)
_chacha_sha512_update:
	mov	$STACK,r0; jsr r5,c_enter
	jmp	sha512_update

/ chacha_sha512_final(context, digest)
_chacha_sha512_final:
	mov	$STACK,r0; jsr r5,c_enter
	jmp	sha512_final
