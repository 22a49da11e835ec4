/ SHA-3 and SHAKE (FIPS 202) of a stream of bytes, of any length and alignment.
/ The caller owns a context of SHA3_CTX bytes, at an even address.

.globl	sha3_init, sha3_update, sha3_squeeze, sha3_final

BLOCK = KECCAK_STATE		/ the context: the state; a block, as bytes;
USED = BLOCK+168.		/   how many of those have come or gone;
RATE = SHA3_RATE		/   how many there are;
SUFFIX = SHA3_SUFFIX		/   and the byte that ends the input, or 0 once it has

/ sha3_init: start a hash.
/ in:    r0 -> context, r1 = SHA3_224, SHA3_256, SHA3_384, SHA3_512, SHAKE128 or SHAKE256
/ out:   nothing
/ keeps: r2-r5
sha3_init:
	clr	USED(r0)
	clr	RATE(r0)
	movb	r1,RATE(r0)
	clrb	r1
	swab	r1
	mov	r1,SUFFIX(r0)
	mov	$KECCAK_STATE\/2,r1
	br	clear

/ sha3_update: hash more bytes.  Nothing may have been squeezed yet.
/ in:    r0 -> context, r1 -> bytes, r2 = count
/ out:   nothing
/ keeps: r2-r5
sha3_update:
	jsr	r5,save_regs
	mov	r0,r5
	mov	r1,r3
	mov	r2,r4
1:	jsr	pc,take
	mov	r3,r1
	jsr	pc,mem_copy
	mov	r1,r3
	cmp	USED(r5),RATE(r5)
	bne	2f
	jsr	pc,absorb
	jsr	pc,permute
	br	1b
2:	rts	pc

/ sha3_squeeze: give the next bytes of the result.
/ in:    r0 -> context, r1 -> a place outside it, r2 = count
/ out:   the bytes
/ keeps: r2-r5
sha3_squeeze:
	jsr	r5,save_regs
	mov	r0,r5
	mov	r1,r3
	mov	r2,-(sp)
	tst	SUFFIX(r5)
	beq	1f
	jsr	pc,pad
1:	mov	(sp)+,r4
	beq	3f
1:	cmp	USED(r5),RATE(r5)
	bne	2f
	jsr	pc,permute
	mov	r5,r0
	mov	r5,r1
	add	$BLOCK,r1
	mov	RATE(r5),r2
	jsr	pc,keccak_extract
2:	jsr	pc,take
	mov	r0,r1
	mov	r3,r0
	jsr	pc,mem_copy
	mov	r0,r3
	tst	r4
	bne	1b
3:	rts	pc

/ sha3_final: sha3_squeeze, and then wipe the context.
/ in, out and keeps: as there
sha3_final:
	mov	r0,-(sp)
	jsr	pc,sha3_squeeze
	mov	(sp)+,r0
	mov	$SHA3_CTX\/2,r1

/ clear: set words to zero.
/ in:    r0 -> them, r1 = count
/ out:   nothing
/ keeps: r2-r5
clear:
	clr	(r0)+
	sob	r1,clear
	rts	pc

/ take: use up as much of the block as is wanted, or as there is.
/ in:    r4 = bytes wanted, r5 -> context
/ out:   r0 -> the bytes, r2 = their count, r4 = those still wanted
/ keeps: r1, r3, r5
take:
	mov	USED(r5),r0
	mov	RATE(r5),r2
	sub	r0,r2
	cmp	r2,r4
	blos	1f
	mov	r4,r2
1:	add	r2,USED(r5)
	sub	r2,r4
	add	r5,r0
	add	$BLOCK,r0
	rts	pc

/ permute: stir the state, for a new block.
/ in:    r5 -> context
/ out:   nothing
/ keeps: r2-r5
permute:
	clr	USED(r5)
	mov	r5,r0
	jmp	keccak_permute

/ pad: end the input, and absorb the last block.
/ in:    r5 -> context
/ out:   the block is used up
/ keeps: r3, r5
pad:
	mov	$-1,r4
	jsr	pc,take
	movb	SUFFIX(r5),(r0)+
	clr	SUFFIX(r5)
	mov	r2,r1
	dec	r1
	jsr	pc,mem_wipe
	bisb	$200,-(r0)

/ absorb: XOR the block into the state.
/ in:    r5 -> context
/ out:   nothing
/ keeps: r3-r5
absorb:
	mov	r5,r0
	mov	r5,r1
	add	$BLOCK,r1
	mov	RATE(r5),r2
	jmp	keccak_absorb
