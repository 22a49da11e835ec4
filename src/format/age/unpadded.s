/ Base64 as age accepts it: with no "=", and spelt in the one right way.

.globl	base64_decode

/ base64_decode: turn characters into bytes, in place.
/ in:    r0 -> characters, r1 = count
/ out:   r0 = bytes; carry set unless base64_encode writes them just so
/ keeps: r2-r5
base64_decode:
	jsr	r5,save_regs
	mov	r0,r5
	mov	r1,r2
	mov	r1,r3
	bic	$!3,r3			/ r3 = characters after the last whole group
	mov	r0,r1
	asr	r2; asr r2
	beq	1f
	jsr	pc,base64_groups
	bcs	3f
1:	mov	r0,r4
	mov	r3,r2
	beq	2f
	mov	$"AA,-(sp); mov (sp),-(sp)	/ make a group of them, and zeros
	mov	sp,r0
	jsr	pc,mem_copy
	mov	sp,r0
	mov	sp,r1
	mov	$1,r2
	jsr	pc,base64_groups
	bcs	4f
	mov	r3,r2			/ they give one byte fewer, but not none,
	dec	r2
	beq	4f
	mov	r4,r0
	mov	sp,r1
	jsr	pc,mem_copy
	tstb	(r1)			/   and the bits left over are zeros
	bne	4f
	cmp	(sp)+,(sp)+
2:	sub	r5,r0
3:	rts	pc
4:	cmp	(sp)+,(sp)+
	sec
	rts	pc
