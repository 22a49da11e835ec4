/ Poly1305, for C; see chacha(3) and entry.s.  For each function:
/ in:    its arguments, on the stack
/ out:   r0 = its value
/ keeps: r2-r5

.globl	_chacha_poly1305_init, _chacha_poly1305_update, _chacha_poly1305_final
.globl	_chacha_verify

STACK = 160.

/ chacha_poly1305_init(context, key)
_chacha_poly1305_init:
	mov	$STACK,r0; jsr r5,c_enter
	clr	r2
	jmp	poly_init

/ chacha_poly1305_update(context, bytes, count)
_chacha_poly1305_update:
	mov	$STACK,r0; jsr r5,c_enter
	jmp	poly_update

/ chacha_poly1305_final(context, tag)
_chacha_poly1305_final:
	mov	$STACK,r0; jsr r5,c_enter
	jsr	pc,poly_final
	mov	(r5),r0
	mov	$PO_SIZE,r1
	jmp	c_wipe

/ chacha_verify(a, b, count)
_chacha_verify:
	mov	$32.,r0; jsr r5,c_enter
	jsr	pc,mem_differ
	jmp	c_result
