/ Ed25519, for C; see chacha(3) and entry.s.  For each function:
/ in:    its arguments, on the stack
/ out:   r0 = its value
/ keeps: r2-r5

.globl	_chacha_ed25519_public, _chacha_ed25519_sign, _chacha_ed25519_verify

STACK = 16.			/ those with secrets wipe their own

/ chacha_ed25519_public(public, secret)
_chacha_ed25519_public:
	mov	$STACK,r0; jsr r5,c_enter
	mov	$quietly,r4
	jmp	ed25519_public

/ chacha_ed25519_sign(signature, secret, message, count)
_chacha_ed25519_sign:
	mov	$STACK+96.,r0; jsr r5,c_enter
	sub	$96.,sp
	mov	sp,r0
	jsr	pc,message
	jsr	pc,ed25519_sign
	mov	(r5),r0
	mov	sp,r1
	mov	$64.,r2
	jsr	pc,mem_copy
	add	$96.,sp
	rts	pc

/ chacha_ed25519_verify(signature, public, message, count)
_chacha_ed25519_verify:
	mov	$STACK,r0; jsr r5,c_enter
	jsr	pc,message
	jsr	pc,ed25519_verify
	jmp	c_result

/ message: set r2 and r4 for those two.
/ in:    r5 -> their arguments
/ out:   r2 -> the last two, r4 -> a routine that does nothing
/ keeps: r0, r1, r3, r5
message:
	mov	r5,r2
	cmp	(r2)+,(r2)+
	mov	$quietly,r4
quietly:
	rts	pc
