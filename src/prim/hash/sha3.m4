changecom(`/')dnl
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
	mov	$50.,r1
1:	clr	(r0)+
	clr	(r0)+
	sob	r1,1b
	rts	pc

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
	tst	SUFFIX(r5)
	beq	1f
	jsr	pc,pad
1:	mov	r2,r4
	beq	3f
1:	cmp	USED(r5),RATE(r5)
	bne	2f
	jsr	pc,permute
	mov	r5,r0
	mov	$lane_out,r1
	jsr	pc,each_lane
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
	mov	$SHA3_CTX,r1
	jmp	mem_wipe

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
/ keeps: r2, r3, r5
pad:
	mov	r2,-(sp)
	mov	$-1,r4
	jsr	pc,take
	movb	SUFFIX(r5),(r0)+
	clr	SUFFIX(r5)
	mov	r2,r1
	dec	r1
	jsr	pc,mem_wipe
	bisb	$200,-(r0)
	mov	(sp)+,r2

/ absorb: XOR the block into the state.
/ in:    r5 -> context
/ out:   nothing
/ keeps: r2-r5
absorb:
	mov	r5,r0
	mov	$lane_in,r1

/ each_lane: move the block into the state or out of it.
/ in:    r0 -> context, r1 -> lane_in or lane_out
/ out:   nothing
/ keeps: r2-r5
each_lane:
	jsr	r5,save_regs
	mov	r0,r4
	mov	r0,r5
	add	$BLOCK,r5
	mov	r5,-(sp)		/ the state's end,
	mov	r5,-(sp)		/   and the block's
	add	RATE(r0),(sp)
	mov	r1,-(sp)
1:	mov	r4,-(sp)
	jsr	pc,*2(sp)
	mov	(sp)+,r4
	add	$40.,r4			/ the next x,
	cmp	r4,4(sp)
	blo	2f
	sub	$KECCAK_STATE-2,r4	/   or the next y
2:	cmp	r5,2(sp)
	blo	1b
	add	$6,sp
	clr	r0
	clr	r1
	rts	pc

define(`FOUR', `$1
	$1
	$1
	$1')dnl
/ lane_in: XOR eight bytes into a lane, dealing their bits to its four words in turn.
/ in:    r4 -> the lane, r5 -> the bytes
/ out:   r5 points past them
/ keeps: nothing
lane_in:
	mov	r4,-(sp)
	mov	$100000,r3		/ the 16th bit pushes this one out
1:	mov	(r5)+,r4
	FOUR(`asr	r4; ror r0; asr r4; ror r1; asr r4; ror r2; asr r4; ror r3')
	bcc	1b
	mov	(sp)+,r4
	xor	r0,(r4)
	xor	r1,10.(r4)
	xor	r2,20.(r4)
	xor	r3,30.(r4)
	rts	pc

/ lane_out: turn a lane into eight bytes.
/ in:    r4 -> the lane, r5 -> their place
/ out:   r5 points past them
/ keeps: nothing
lane_out:
	mov	(r4),r0
	mov	10.(r4),r1
	mov	20.(r4),r2
	mov	30.(r4),r3
	mov	$4,-(sp)
1:	FOUR(`asr	r0; ror r4; asr r1; ror r4; asr r2; ror r4; asr r3; ror r4')
	mov	r4,(r5)+
	dec	(sp)
	bne	1b
	tst	(sp)+
	rts	pc
