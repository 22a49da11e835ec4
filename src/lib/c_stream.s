/ The stream cipher, for C; see chacha(3) and entry.s.  For each function:
/ in:    its arguments, on the stack
/ out:   r0 = its value
/ keeps: r2-r5

.globl	_chacha_init, _chacha_xor, _chacha_seek, _chacha_counter

STACK = 100.			/ beside the core's

/ chacha_init(context, key, nonce, nonce_size, rounds)
/ Only XChaCha's runs the core.
_chacha_init:
	mov	$32.,r0
	cmp	8.(sp),$24.
	bne	1f
	mov	$CHACHA_STACK+STACK,r0
1:	jsr	r5,c_enter
	cmp	r4,$8.
	beq	1f
	cmp	r4,$12.
	beq	1f
	cmp	r4,$20.
	bne	3f
1:	cmp	r3,$8.
	beq	2f
	cmp	r3,$12.
	beq	2f
	cmp	r3,$24.
	bne	3f
2:	jsr	pc,chacha_init
	clr	r0
	rts	pc
3:	mov	$-1,r0
	rts	pc

/ chacha_xor(context, data, count)
/ A few bytes may need no new block, and so next to no stack.
_chacha_xor:
	mov	2(sp),r0
	cmp	6(sp),CC_LEFT(r0)
	bhi	1f
	mov	$32.,r0; jsr r5,c_enter
	jmp	chacha_xor
1:	mov	$CHACHA_STACK+STACK,r0; jsr r5,c_enter
	jmp	chacha_xor

/ chacha_counter(context, (long)high, (long)low)
_chacha_counter:
	mov	$32.,r0; jsr r5,c_enter
	jsr	pc,block
	jmp	c_result

/ chacha_seek(context, (long)offset)
_chacha_seek:
	mov	$CHACHA_STACK+STACK+BLOCK_SIZE,r0; jsr r5,c_enter
	mov	r1,r3
	mov	r2,r4
	mov	$6,r1
1:	clc
	ror	r3; ror r4
	dec	r1
	bne	1b
	clr	r2
	jsr	pc,block
	mov	4(r5),r2		/ use up the start of that block
	bic	$!63.,r2
	sub	$BLOCK_SIZE,sp
	mov	(r5),r0
	mov	sp,r1
	jsr	pc,chacha_xor
	add	$BLOCK_SIZE,sp
	rts	pc

/ block: move to the start of a block.
/ in:    r0 -> context, r1-r4 = its number, high word first
/ out:   carry set if the counter cannot hold it
/ keeps: r2-r5
block:
	mov	r1,-(sp)
	mov	r2,-(sp)
	mov	r3,-(sp)
	mov	r4,-(sp)
	mov	sp,r1
	jsr	pc,chacha_seek
	bit	(sp)+,(sp)+		/ pop, and leave carry alone
	bit	(sp)+,(sp)+
	rts	pc
