/ ML-KEM-768, for C; see chacha(3) and entry.s.  For each function:
/ in:    its arguments, on the stack
/ out:   r0 = its value
/ keeps: r2-r5

.globl	_chacha_mlkem_keygen, _chacha_mlkem_encapsulate, _chacha_mlkem_decapsulate

STACK = 16.			/ they wipe their own

/ chacha_mlkem_keygen(private, seed)
_chacha_mlkem_keygen:
	mov	$STACK,r0; jsr r5,c_enter
	jmp	mlkem_keygen

/ chacha_mlkem_encapsulate(shared, ciphertext, public, random)
_chacha_mlkem_encapsulate:
	mov	$STACK,r0; jsr r5,c_enter
	jsr	pc,mlkem_encaps
	jmp	c_result

/ chacha_mlkem_decapsulate(shared, ciphertext, private)
_chacha_mlkem_decapsulate:
	mov	$STACK,r0; jsr r5,c_enter
	mov	r2,r0
	jsr	pc,mlkem_check_private
	bcs	1f
	mov	(r5),r0
	mov	2(r5),r1
	jsr	pc,mlkem_decaps
	clc
1:	jmp	c_result
