/ ChaCha as a stream cipher: any length, any alignment, over any core.
/
/ A core is a file core_NAME in this folder, which CORE=NAME chooses.  It defines:
/
/ chacha_blocks: XOR whole blocks of keystream into data.  Only the low 16 bits
/ of the counter step; the caller sees to the carry.
/ in:    r0 -> context, r1 -> data, even; r2 = blocks, at least 1
/ out:   r1 points past the data
/ keeps: r2-r5
/
/ CHACHA_STACK: the bytes below sp in which that, or an interrupt of it, may
/ leave secrets for the caller to wipe.
/
/ Three places for adb to stop at:
/	chacha_setup	before a block; r0 -> the state
/	chacha_mixed	after its rounds; sp -> the state, in the RFC's order
/	chacha_added	after it; r1 points past the block

.globl	chacha_init, chacha_seek, chacha_xor, hchacha

/ chacha_init: start a stream at block 0.  The nonce's length is the variant:
/	 8	Bernstein's original, with a 64-bit counter
/	12	RFC 8439, with a 32-bit counter
/	16	OpenSSL's iv, which includes a counter that carries and wraps
/	24	XChaCha, with a 64-bit counter
/ in:    r0 -> context, r1 -> key, r2 -> nonce, r3 = its length, r4 = rounds
/ out:   nothing
/ keeps: r2-r5
chacha_init:
	jsr	r5,save_regs
	mov	r0,r5
	mov	r2,-(sp)
	mov	r1,-(sp)
	mov	$sigma,r1
	mov	$CC_KEY,r2
	jsr	pc,mem_copy
	mov	(sp)+,r1
	mov	$KEY_SIZE,r2
	jsr	pc,mem_copy
	mov	r4,CC_ROUNDS(r5)
	mov	(sp)+,r4
	cmp	r3,$24.
	bne	1f
	mov	r4,r1			/ the first 16 bytes make a new key,
	mov	$16.,r2			/   and the rest is a nonce of 8
	jsr	pc,mem_copy
	mov	r1,r4
	mov	r5,r0
	jsr	pc,rekey
	mov	$8.,r3

1:	mov	r5,r0
	add	$CC_COUNTER,r0
	mov	$16.,r1
	sub	r3,r1
	jsr	pc,mem_wipe
	mov	r4,r1
	mov	r3,r2
	jsr	pc,mem_copy
	mov	$4,CC_WIDTH(r5)
	mov	$1,CC_STOPS(r5)
	cmp	r3,$12.
	blo	restart
	beq	2f
	clr	CC_STOPS(r5)
	br	restart
2:	mov	$2,CC_WIDTH(r5)

/ restart: forget the keystream in hand.
/ in:    r5 -> context
/ out:   carry clear
/ keeps: r0-r5
restart:
	clr	CC_SPENT(r5)
	clr	CC_LEFT(r5)
	rts	pc

/ chacha_seek: move to the start of a block.
/ in:    r0 -> context, r1 -> the block's number, 4 words
/ out:   carry set, and nothing changed, if the counter cannot hold it
/ keeps: r2-r5
chacha_seek:
	jsr	r5,save_regs
	mov	r0,r5
	mov	CC_WIDTH(r5),r2
	cmp	r2,$4
	beq	1f
	mov	4(r1),r3
	bis	6(r1),r3
	beq	1f
	sec
	rts	pc
1:	asl	r2
	add	$CC_COUNTER,r0
	jsr	pc,mem_copy
	br	restart

/ chacha_xor: XOR the next bytes of keystream into data.
/ Whole blocks go straight to the core when they lie at an even address.
/ in:    r0 -> context, r1 -> data, r2 = count
/ out:   r0 = bytes not done; carry set if the counter ran out before the end
/ keeps: r2-r5
chacha_xor:
	jsr	r5,save_regs
	mov	r0,r5
	mov	r2,r4
1:	mov	r4,r0
	beq	4f
	tst	CC_LEFT(r5)
	bne	3f
	tst	CC_SPENT(r5)
	bne	4f
	bit	$1,r1
	bne	2f
	mov	r4,r2			/ r2 = count >> 6
	clc
	ror	r2
	asr	r2; asr r2; asr r2; asr r2; asr r2
	beq	2f
	add	r1,r4
	jsr	pc,advance
	sub	r1,r4
	br	1b
2:	mov	r1,-(sp)
	jsr	pc,refill
	mov	(sp)+,r1
3:	mov	r5,r0			/ use up the spare keystream
	add	$CC_SPARE+BLOCK_SIZE,r0
	sub	CC_LEFT(r5),r0
	mov	CC_LEFT(r5),r2
	cmp	r2,r4
	blos	5f
	mov	r4,r2
5:	sub	r2,CC_LEFT(r5)
	sub	r2,r4
	jsr	pc,mem_xor
	br	1b
4:	cmp	$0,r0			/ carry = (r0 != 0)
	rts	pc

/ refill: make the next block of keystream the spare one.
/ in:    r5 -> context
/ out:   nothing
/ keeps: r4, r5
refill:
	mov	$BLOCK_SIZE,CC_LEFT(r5)
	jsr	pc,blank		/ and fall into advance

/ advance: run the core, but not past a carry out of the counter's low word.
/ in:    r5 -> context, r1 -> data, even; r2 = blocks, at least 1
/ out:   r1 points past the blocks that were done
/ keeps: r4, r5
advance:
	mov	CC_COUNTER(r5),r3
	add	r2,r3
	bcc	1f
	sub	r3,r2
1:	mov	r5,r0
	jsr	pc,chacha_blocks
	mov	r5,r0
	add	$CC_COUNTER,r0
	mov	CC_WIDTH(r5),r2
2:	tst	(r0)+			/ a word that has come round to 0 carries
	bne	4f
	dec	r2
	beq	3f
	inc	(r0)
	br	2b
3:	mov	CC_STOPS(r5),CC_SPENT(r5)
4:	rts	pc

/ blank: clear the spare block, so that the core's XOR leaves keystream there.
/ in:    r5 -> context
/ out:   r1 -> the block, r2 = 1
/ keeps: r0, r3-r5
blank:
	mov	r5,r1
	add	$CC_SPARE+BLOCK_SIZE,r1
	mov	$BLOCK_SIZE\/8.,r2
1:	clr	-(r1); clr -(r1); clr -(r1); clr -(r1)
	dec	r2
	bne	1b
	inc	r2
	rts	pc

/ rekey: replace a context's key by HChaCha of its state.  That is rows 0
/ and 3 of a block, without the final addition.
/ in:    r0 -> context
/ out:   nothing; the counter and the nonce are spoilt
/ keeps: r2-r5
rekey:
	jsr	r5,save_regs
	mov	r0,r5
	jsr	pc,blank
	mov	r1,r4
	jsr	pc,chacha_blocks
	dec	CC_COUNTER(r5)
	mov	r5,r0
	add	$CC_KEY,r0
	jsr	pc,1f			/ row 0,
	add	$32.,r4			/   then row 3
	add	$32.,r5
1:	mov	$4,r2
2:	mov	(r4)+,(r0)
	sub	(r5)+,(r0)+
	mov	(r4)+,(r0)
	sbc	(r0)
	sub	(r5)+,(r0)+
	dec	r2
	bne	2b
	rts	pc

/ hchacha: derive a key from a key and 16 bytes.  The result may overwrite
/ either.  The context is only a work space, and keeps a copy of the result.
/ in:    r0 -> context, r1 -> key, r2 -> 16 bytes, r3 -> result, r4 = rounds
/ out:   nothing
/ keeps: r2-r5
hchacha:
	jsr	r5,save_regs
	mov	r0,r5
	mov	r3,-(sp)
	mov	$16.,r3
	jsr	pc,chacha_init
	mov	r5,r0
	jsr	pc,rekey
	mov	(sp)+,r0
	mov	r5,r1
	add	$CC_KEY,r1
	mov	$KEY_SIZE,r2
	jmp	mem_copy

.data
sigma:	<expand 32-byte k>
