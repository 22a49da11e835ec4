/ Poly1305 (RFC 8439), for messages of any length and alignment.
/
/ The arithmetic modulo p = 2^130 - 5 is in a multiplier: a file mul_NAME in this
/ folder, which MULTIPLIER=NAME chooses.  It supplies:
/	poly_setup	prepare to multiply by r, and set h = 0
/	poly_blocks	h = h*r + block, for each block
/	poly_value	h as nine words
/	POLY_ROOM	the bytes that it can use for larger tables, or 0
/ Multiplying first lets the addition share the reduction's carries.  It
/ leaves one multiplication over, which poly_final does with a block of 0.

.globl	poly_init, poly_update, poly_pad, poly_final

/ poly_init: start a message.
/ in:    r0 -> context, r1 -> a key that is used for no other; r2 -> POLY_ROOM
/        bytes, even, which make a long message faster, or is 0
/ out:   nothing
/ keeps: r2-r5
poly_init:
	jsr	r5,save_regs
	mov	r2,r4
	mov	r0,r5
	add	$PO_BLOCK,r0
	mov	r0,r3
	mov	$16.,r2
	jsr	pc,mem_copy
	mov	r5,r0
	add	$PO_S,r0
	jsr	pc,mem_copy
	clr	PO_FILL(r5)
	mov	r3,r1
	mov	$clamp,r0
	asr	r2
1:	bic	(r0)+,(r3)+
	dec	r2
	bne	1b
	clr	(r3)
	mov	r5,r0
	mov	r4,r2
	jmp	poly_setup

/ poly_update: take in more of the message.
/ Whole blocks are read in place when they lie at an even address.
/ in:    r0 -> context, r1 -> bytes, r2 = count
/ out:   nothing
/ keeps: r2-r5
poly_update:
	jsr	r5,save_regs
	mov	r0,r5
	mov	r2,r4
	mov	$1,r3			/ whole blocks get bit 128
1:	tst	r4
	beq	4f
	mov	PO_FILL(r5),r0
	bne	2f
	bit	$1,r1
	bne	2f
	mov	r4,r2
	bic	$15.,r2
	beq	2f
	sub	r2,r4
	mov	r5,r0
	jsr	pc,poly_blocks
	br	1b

2:	mov	$16.,r2			/ gather a block
	sub	r0,r2
	cmp	r2,r4
	blos	3f
	mov	r4,r2
3:	sub	r2,r4
	add	r2,PO_FILL(r5)
	add	r5,r0
	add	$PO_BLOCK,r0
	jsr	pc,mem_copy
	cmp	PO_FILL(r5),$16.
	bne	4f
	mov	r1,-(sp)
	jsr	pc,flush
	mov	(sp)+,r1
	br	1b
4:	rts	pc

/ poly_pad: take in zeros up to the end of a block, as RFC 8439's AEAD does.
/ in:    r0 -> context
/ out:   nothing
/ keeps: r2-r5
poly_pad:
	jsr	r5,save_regs
	mov	r0,r5
	mov	$1,r3
	tst	PO_FILL(r5)
	bne	flush
	rts	pc

/ flush: fill the partial block with zeros, and take it in.
/ in:    r5 -> context, r3 = the block's bit 128
/ out:   nothing
/ keeps: r3-r5
flush:
	mov	r5,r0
	add	$PO_BLOCK,r0
	mov	r0,-(sp)
	mov	$16.,r2
	mov	r2,r1
	add	PO_FILL(r5),r0
	sub	PO_FILL(r5),r1
	jsr	pc,mem_wipe
	clr	PO_FILL(r5)
	mov	r5,r0
	mov	(sp)+,r1
	jmp	poly_blocks

/ poly_final: finish.  The context still holds the key, for the caller to wipe.
/ in:    r0 -> context, r1 -> room for the tag
/ out:   nothing
/ keeps: r2-r5
poly_final:
	jsr	r5,save_regs
	mov	r0,r5
	mov	r1,-(sp)
	clr	r3
	mov	PO_FILL(r5),r0
	beq	1f
	add	r5,r0			/ a short block ends in a byte of 1
	movb	$1,PO_BLOCK(r0)
	inc	PO_FILL(r5)
	jsr	pc,flush
1:	jsr	pc,flush
	mov	r5,r4
	add	$PO_BLOCK,r4
	mov	r5,r0
	mov	r4,r1
	jsr	pc,poly_value		/ h < 2p

	mov	r4,r1			/ h >= p just if h + 5 reaches 2^130,
	mov	$5,r0			/   and then h - p = h + 5 (mod 2^128)
	mov	$8.,r2
2:	add	(r1)+,r0
	mov	$0,r0			/ clr would clear the carry
	adc	r0
	dec	r2
	bne	2b
	add	(r1),r0
	asr	r0
	asr	r0
	neg	r0
	bic	$!5,r0			/ r0 = 5 or 0

	mov	r4,r1			/ the tag is h + r0 + s
	add	$PO_S,r5
	mov	$8.,r2
3:	clr	r3
	add	r0,(r1)
	adc	r3
	add	(r5)+,(r1)+
	adc	r3
	mov	r3,r0
	dec	r2
	bne	3b
	mov	(sp)+,r0
	mov	r4,r1
	mov	$TAG_SIZE,r2
	jmp	mem_copy

.data
clamp:	0; 170000; 3; 170000; 3; 170000; 3; 170000	/ the bits that r lacks
