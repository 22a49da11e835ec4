include(`prim/util/for.m4')changecom(`/')dnl
/ Between bytes and the lanes of Keccak's state, which keccak.m4 lays out.

.globl	keccak_absorb, keccak_extract

/ keccak_absorb, keccak_extract: XOR bytes into the start of the state; or copy them from it.
/ in:    r0 -> state, r1 -> the bytes, at an even address; r2 = their count, a multiple of 8
/ out:   r0 = r1 = 0, so that they hold nothing of the state
/ keeps: r2-r5
keccak_absorb:
	jsr	r5,save_regs
	mov	$lane_in,r3
	br	1f
keccak_extract:
	jsr	r5,save_regs
	mov	$lane_out,r3
1:	mov	r0,r4
	mov	r1,r5
	add	$KECCAK_STATE,r0
	mov	r0,-(sp)		/ the end of the state,
	add	r1,r2
	mov	r2,-(sp)		/   and of the bytes
	mov	r3,-(sp)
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

/ lane_in: XOR eight bytes into a lane, dealing their bits to its four words in turn.
/ in:    r4 -> the lane, r5 -> the bytes
/ out:   r5 points past them
/ keeps: nothing
lane_in:
	mov	r4,-(sp)
	mov	$100000,r3		/ the 16th bit pushes this one out
1:	mov	(r5)+,r4
	REPEAT(4, `asr	r4; ror r0; asr r4; ror r1; asr r4; ror r2; asr r4; ror r3')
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
1:	REPEAT(4, `asr	r0; ror r4; asr r1; ror r4; asr r2; ror r4; asr r3; ror r4')
	mov	r4,(r5)+
	dec	(sp)
	bne	1b
	tst	(sp)+
	rts	pc
