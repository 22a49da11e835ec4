/ Ed25519, for C; see chacha(3) and entry.s.  For each function:
/ in:    its arguments, on the stack
/ out:   r0 = its value
/ keeps: r2-r5

.globl	_chacha_ed25519_public, _chacha_ed25519_sign, _chacha_ed25519_verify
.globl	c_signature, c_message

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
	jsr	pc,c_message
	jsr	pc,ed25519_sign

/ c_signature: a signing function's last step, which hands over the signature.
/ in:    sp -> the 96 bytes from ed25519_sign, r5 -> the arguments
c_signature:
	mov	(r5),r0
	mov	sp,r1
	mov	$64.,r2
	jsr	pc,mem_copy
	add	$96.,sp
	rts	pc

/ chacha_ed25519_verify(signature, public, message, count)
_chacha_ed25519_verify:
	mov	$STACK,r0; jsr r5,c_enter
	jsr	pc,c_message
	jsr	pc,ed25519_verify
	jmp	c_result

/ c_message: set r2 and r4 for a routine that signs or checks.
/ in:    r5 -> four arguments, the last two of them a message and its count
/ out:   r2 -> the last two, r4 -> a routine that does nothing
/ keeps: r0, r1, r3, r5
c_message:
	mov	r5,r2
	cmp	(r2)+,(r2)+
	mov	$quietly,r4
quietly:
	rts	pc
