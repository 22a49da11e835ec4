/ X25519, for C; see chacha(3) and entry.s.  For each function:
/ in:    its arguments, on the stack
/ out:   r0 = its value
/ keeps: r2-r5

.globl	_chacha_x25519, _chacha_x25519_base

STACK = 16.			/ x25519 wipes its own

/ chacha_x25519(shared, secret, public)
_chacha_x25519:
	mov	$STACK,r0; jsr r5,c_enter
	mov	$quietly,r4
	jsr	pc,x25519
	jmp	c_result

/ chacha_x25519_base(public, secret)
_chacha_x25519_base:
	mov	$STACK,r0; jsr r5,c_enter
	mov	$quietly,r4
	jmp	x25519_base

/ quietly: what is done at each step.
quietly:
	rts	pc
