/ SHA-512 (FIPS 180-4) of a stream of bytes, of any length and alignment.
/ The caller owns a context of SHA512_CTX bytes, at an even address.

.globl	sha512_init, sha512_update, sha512_final

HASH = 0			/ the context: the hash, as one number with a at its high end,
COUNT = SHA512_COUNT		/ the bytes so far, in 64 bits,
BLOCK = COUNT+8.		/ and the last COUNT mod 128 of them

/ sha512_init: start a hash.
/ in:    r0 -> context
/ out:   nothing
/ keeps: r2-r5
sha512_init:
	jsr	r5,save_regs
	mov	$sha512_h0,r1
	mov	$64.,r2
	jsr	pc,mem_copy
	mov	$8.,r1
	jmp	mem_wipe

/ sha512_update: hash more bytes.
/ Whole blocks are read in place when they lie at an even address.
/ in:    r0 -> context, r1 -> bytes, r2 = count
/ out:   nothing
/ keeps: r2-r5
sha512_update:
	jsr	r5,save_regs
	mov	r0,r5
	mov	r2,r4
	clr	-(sp)			/ the stack that needs wiping
1:	jsr	pc,room
	cmp	r2,r4
	blos	2f
	mov	r4,r2
2:	add	r2,COUNT(r5)
	adc	COUNT+2(r5)
	adc	COUNT+4(r5)
	adc	COUNT+6(r5)
	sub	r2,r4
	mov	r1,r3			/ r3 -> the bytes after these
	add	r2,r3
	cmp	r2,$128.
	bne	2f
	bit	$1,r1
	beq	3f
2:	jsr	pc,mem_copy
	mov	r0,r1
	sub	r5,r0
	cmp	r0,$BLOCK+128.
	bne	4f
	sub	$128.,r1
3:	mov	r5,r0
	jsr	pc,sha512_block
	mov	$SHA512_STACK,(sp)
	mov	r3,r1
	br	1b
4:	mov	(sp)+,r0
	jmp	stack_wipe

/ sha512_final: end a hash, and wipe its context.
/ in:    r0 -> context, r1 -> 64 bytes for the digest, outside the context
/ out:   the digest
/ keeps: r2-r5
sha512_final:
	jsr	r5,save_regs
	mov	r0,r5
	mov	r1,r4
	jsr	pc,room
	movb	$200,(r0)+
	dec	r2
	mov	r2,r1
	jsr	pc,mem_wipe
	cmp	r2,$16.			/ does the length fit?
	bhis	1f
	jsr	pc,compress
	mov	r5,r0
	add	$BLOCK,r0
	mov	$128.,r1
	jsr	pc,mem_wipe

1:	mov	$20000,r3		/ the length in bits; r3 gets the three highest,
2:	asl	COUNT(r5)
	rol	COUNT+2(r5)
	rol	COUNT+4(r5)
	rol	COUNT+6(r5)
	rol	r3			/   which push out the one that it began with
	bcc	2b
	movb	r3,-9.(r0)
	mov	r5,r1
	add	$COUNT,r1
	mov	$8.,r2
	jsr	pc,reverse
	jsr	pc,compress

	mov	r4,r0
	mov	r5,r1
	mov	$64.,r2
	add	r2,r0
	jsr	pc,reverse
	mov	r5,r0
	mov	$SHA512_CTX,r1
	jmp	mem_wipe

/ reverse: write a number high byte first.
/ in:    r0 -> the end of its place, r1 -> the number, r2 = its bytes, not 0
/ out:   nothing
/ keeps: r3-r5
reverse:
	movb	(r1)+,-(r0)
	dec	r2
	bne	reverse
	rts	pc

/ room: find the unused part of the block.
/ in:    r5 -> context
/ out:   r0 -> that part, r2 = its size, 1..128.
/ keeps: r1, r3-r5
room:
	mov	COUNT(r5),r0
	bic	$!177,r0
	mov	$128.,r2
	sub	r0,r2
	add	r5,r0
	add	$BLOCK,r0
	rts	pc

/ compress: hash the block, and leave nothing of it on the stack.
/ in:    r5 -> context
/ out:   nothing
/ keeps: r2-r5
compress:
	mov	r5,r0
	mov	r5,r1
	add	$BLOCK,r1
	jsr	pc,sha512_block
	mov	$SHA512_STACK,r0
	jmp	stack_wipe
