/ SHA-3 and SHAKE, for C; see chacha(3) and entry.s.  For each function:
/ in:    its arguments, on the stack
/ out:   r0 = its value
/ keeps: r2-r5

.globl	_chacha_sha3_init, _chacha_shake_init, _chacha_sha3_update
.globl	_chacha_sha3_final, _chacha_shake_read

STACK = 16.			/ the hash wipes its own
DIGEST_SUFFIX = 6

/ chacha_sha3_init(context, bits)
_chacha_sha3_init:
	mov	$STACK,r0; jsr r5,c_enter
	mov	$digests,r2
	br	1f

/ chacha_shake_init(context, bits)
_chacha_shake_init:
	mov	$STACK,r0; jsr r5,c_enter
	mov	$shakes,r2
1:	clr	SHA3_RATE(r0)		/ a failure leaves nothing to go on with
	clr	SHA3_SUFFIX(r0)
1:	mov	(r2)+,r3
	beq	failed
	cmp	(r2)+,r1
	bne	1b
	mov	r3,r1
	jsr	pc,sha3_init
	br	done

/ chacha_sha3_update(context, bytes, count)
_chacha_sha3_update:
	mov	$STACK,r0; jsr r5,c_enter
	tst	SHA3_SUFFIX(r0)
	beq	failed
	jsr	pc,sha3_update
	br	done

/ chacha_sha3_final(context, digest)
_chacha_sha3_final:
	mov	$STACK,r0; jsr r5,c_enter
	cmp	SHA3_SUFFIX(r0),$DIGEST_SUFFIX
	bne	failed
	mov	$KECCAK_STATE,r2
	sub	SHA3_RATE(r0),r2
	asr	r2
	jsr	pc,sha3_final
	br	done

/ chacha_shake_read(context, bytes, count)
_chacha_shake_read:
	mov	$STACK,r0; jsr r5,c_enter
	cmp	SHA3_SUFFIX(r0),$DIGEST_SUFFIX
	beq	failed
	tst	SHA3_RATE(r0)
	beq	failed
	jsr	pc,sha3_squeeze
done:	clr	r0
	rts	pc
failed:	mov	$-1,r0
	rts	pc

.data
digests: SHA3_224; 224.; SHA3_256; 256.; SHA3_384; 384.; SHA3_512; 512.; 0
shakes:	SHAKE128; 128.; SHAKE256; 256.; 0
