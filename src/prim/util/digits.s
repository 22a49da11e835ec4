/ Reading hexadecimal digits, with no branch or address that depends on which
/ digit it is.  "cmp; sbc" turns a comparison into a mask.

.globl	hex_value, hex_decode

/ hex_value: the value of a character, in either case.
/ in:    r0 = character, 0..255.
/ out:   r0 = 0..15.; carry set if it was not a digit
/ keeps: r2-r5
hex_value:
	mov	r2,-(sp)
	mov	r0,r2
	sub	$'0,r0
	clr	r1; cmp $9.,r0; sbc r1
	inc	r0; bic r1,r0		/ a figure's value plus 1, or 0
	bis	$40,r2; sub $'a,r2
	clr	r1; cmp $5,r2; sbc r1
	add	$11.,r2; bic r1,r2	/ a letter's
	bis	r2,r0
	mov	(sp)+,r2
	sub	$1,r0
	rts	pc

/ hex_decode: bytes from pairs of hexadecimal digits.
/ in:    r0 -> room for the bytes, r1 -> digits, r2 = bytes, at least 1
/ out:   r0 and r1 point past them; carry set if one was not a digit
/ keeps: r2-r5
hex_decode:
	jsr	r5,save_regs
	mov	r0,r5
	mov	r1,r4
1:	jsr	pc,3f
	bcs	2f
	asl	r0; asl r0; asl r0; asl r0
	mov	r0,r3
	jsr	pc,3f
	bcs	2f
	bis	r0,r3
	movb	r3,(r5)+
	dec	r2
	bne	1b
	mov	r5,r0
	mov	r4,r1
2:	rts	pc
3:	clr	r0
	bisb	(r4)+,r0
	br	hex_value
