/ Writing base64, by a table.  Its addresses show the bytes, so give this only what
/ is public: ciphertext, and never a key.

.globl	base64_encode, base64_digits

/ base64_encode: write bytes as characters, with no "=" after them.
/ in:    r0 -> room for four to each three bytes or fewer, r1 -> bytes, r2 = count
/ out:   r0 points past the characters
/ keeps: r2-r5
base64_encode:
	jsr	r5,save_regs
	mov	$!77,r5
	br	2f
1:	movb	(r1)+,r3		/ aaaaaabb
	mov	r3,r4; asr r4; asr r4
	bic	r5,r4; movb base64_digits(r4),(r0)+
	swab	r3; clrb r3; bisb (r1)+,r3	/ aaaaaabb bbbbcccc
	mov	r3,r4; asr r4; asr r4; asr r4; asr r4
	bic	r5,r4; movb base64_digits(r4),(r0)+
	swab	r3; clrb r3; bisb (r1)+,r3	/ bbbbcccc ccdddddd
	mov	r3,r4; asl r4; asl r4; swab r4
	bic	r5,r4; movb base64_digits(r4),(r0)+
	bic	r5,r3; movb base64_digits(r3),(r0)+
2:	sub	$3,r2
	bhis	1b

	add	$3,r2			/ make a group of what is left, and zeros
	beq	3f
	mov	r0,r4
	clr	-(sp); clr -(sp)
	mov	sp,r0
	jsr	pc,mem_copy
	mov	r4,r0
	add	r2,r4
	mov	sp,r1
	mov	$3,r2
	jsr	pc,base64_encode
	cmp	(sp)+,(sp)+
	mov	r4,r0
	inc	r0
3:	rts	pc

.data
base64_digits:
	<ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/\0>
.even
