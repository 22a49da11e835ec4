/ A block at a time, for a core that supplies only the rounds:
/
/ chacha_permute: mix a state in place.
/ in:    r0 -> state, r1 = rounds
/ keeps: r0

.globl	chacha_blocks, chacha_permute, chacha_setup, chacha_mixed, chacha_added

/ chacha_blocks: in, out and keeps: see stream.s.
chacha_blocks:
	jsr	r5,save_regs
chacha_setup:
	mov	r2,-(sp)
	mov	r0,-(sp)
	mov	r1,-(sp)
	mov	r0,r2
	add	$CC_ROUNDS,r2
	mov	(r2),r1
1:	mov	-(r2),-(sp)
	cmp	r2,r0
	bne	1b
	mov	sp,r0
	jsr	pc,chacha_permute
	mov	64.(sp),r1
	mov	66.(sp),r0
chacha_mixed:
	mov	$32.,r2
1:	mov	(sp)+,r3		/ a half at a time;
	add	(r0)+,r3
	bit	$1,r2			/   a low half carries into the next
	bne	2f
	adc	(sp)
2:	mov	r3,r4			/ data ^= r3
	bic	(r1),r4
	bic	r3,(r1)
	bis	r4,(r1)+
	dec	r2
	bne	1b
chacha_added:
	tst	(sp)+
	mov	(sp)+,r0
	inc	CC_COUNTER(r0)
	mov	(sp)+,r2
	dec	r2
	bne	chacha_setup
	rts	pc
