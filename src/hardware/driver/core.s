/ The board as a ChaCha core; see prim/chacha/stream.s.  The rounds are out of
/ adb's sight, so it has no places to stop at.

.globl	chacha_blocks, CHACHA_STACK

CHACHA_STACK = 40.+60.		/ some addresses, and an interrupt

/ chacha_blocks: in, out and keeps: see stream.s.
chacha_blocks:
	jsr	r5,save_regs
	mov	r0,-(sp)
	mov	r2,-(sp)
	asl	r2; asl r2; asl r2; asl r2; asl r2; asl r2
	mov	$board_chacha,r3
	jsr	pc,board_do
	mov	(sp)+,r2
	mov	(sp)+,r0
	add	r2,CC_COUNTER(r0)
	rts	pc
