/ SHA-256 (FIPS 180-4) of a stream of bytes, of any length and alignment.
/ The caller owns a context of SHA256_CTX bytes, at an even address.

.globl	sha256_init, sha256_update, sha256_final, sha256_digest

HASH = 0			/ the context: 8 words of 32 bits,
COUNT = SHA256_COUNT		/ the bytes so far, in 64 bits,
BLOCK = SHA256_BLOCK		/ and the last COUNT mod 64 of them

/ sha256_init: start a hash.
/ in:    r0 -> context
/ out:   nothing
/ keeps: r2-r5
sha256_init:
	jsr	r5,save_regs
	mov	$sha256_h0,r1
	mov	$32.,r2
	jsr	pc,mem_copy
	mov	$8.,r1
	jmp	mem_wipe

/ sha256_update: hash more bytes.
/ Whole blocks are read in place when they lie at an even address.
/ in:    r0 -> context, r1 -> bytes, r2 = count
/ out:   nothing
/ keeps: r2-r5
sha256_update:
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
	cmp	r2,$64.
	bne	2f
	bit	$1,r1
	beq	3f
2:	jsr	pc,mem_copy
	mov	r0,r1
	sub	r5,r0
	cmp	r0,$BLOCK+64.
	bne	4f
	sub	$64.,r1
3:	mov	r5,r0
	jsr	pc,sha256_block
	mov	$SHA256_STACK,(sp)
	mov	r3,r1
	br	1b
4:	mov	(sp)+,r0
	jmp	stack_wipe

/ sha256_final: end a hash, and wipe its context.
/ in:    r0 -> context, r1 -> 32 bytes for the digest, outside the context
/ out:   the digest
/ keeps: r2-r5
sha256_final:
	jsr	r5,save_regs
	mov	r0,r5
	mov	r1,r4
	jsr	pc,room
	movb	$200,(r0)+
	dec	r2
	mov	r2,r1
	jsr	pc,mem_wipe
	cmp	r2,$8.			/ does the length fit?
	bhis	1f
	jsr	pc,compress
	mov	r5,r0
	add	$BLOCK,r0
	mov	$64.,r1
	jsr	pc,mem_wipe

1:	mov	$3,r2			/ the length in bits,
2:	asl	COUNT(r5)
	rol	COUNT+2(r5)
	rol	COUNT+4(r5)
	rol	COUNT+6(r5)
	dec	r2
	bne	2b
	mov	r5,r1
	add	$COUNT,r1
	mov	$8.,r2
3:	movb	(r1)+,-(r0)		/ high byte first
	dec	r2
	bne	3b
	jsr	pc,compress

	mov	r4,r1
	jsr	pc,sha256_digest
	mov	r5,r0
	mov	$SHA256_CTX,r1
	jmp	mem_wipe

/ sha256_digest: write the 8 words of the hash as bytes, high first.
/ in:    r5 -> context, r1 -> room for 32
/ out:   nothing
/ keeps: r3-r5
sha256_digest:
	mov	r5,r0
	mov	$8.,r2
1:	movb	3(r0),(r1)+
	movb	2(r0),(r1)+
	movb	1(r0),(r1)+
	movb	(r0),(r1)+
	add	$4,r0
	dec	r2
	bne	1b
	rts	pc

/ room: find the unused part of the block.
/ in:    r5 -> context
/ out:   r0 -> that part, r2 = its size, 1..64.
/ keeps: r1, r3-r5
room:
	mov	COUNT(r5),r0
	bic	$!77,r0
	mov	$64.,r2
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
	jsr	pc,sha256_block
	mov	$SHA256_STACK,r0
	jmp	stack_wipe
