/ The AEAD, for C; see chacha(3) and entry.s.  For each function:
/ in:    key, nonce, nonce_size, data, count, extra, extra_count, tag
/ out:   r0 = 0 or -1
/ keeps: r2-r5

.globl	_chacha_aead_seal, _chacha_aead_open

STACK = AE_SIZE+200.		/ beside the core's

_chacha_aead_seal:
	mov	$CHACHA_STACK+STACK,r0; jsr r5,c_enter
	mov	$seal,r4
	br	1f
_chacha_aead_open:
	mov	$CHACHA_STACK+STACK,r0; jsr r5,c_enter
	mov	$aead_open,r4
1:	cmp	r2,$12.
	beq	2f
	cmp	r2,$24.
	beq	2f
	mov	$-1,r0
	rts	pc
2:	mov	r2,r3
	mov	r1,r2
	mov	r0,r1
	sub	$AE_SIZE,sp
	mov	sp,r0
	jsr	pc,aead_init
	mov	sp,r0
	mov	r5,r3
	add	$6,r3
	mov	(r3)+,r1
	mov	(r3)+,r2
	jsr	pc,(r4)
	jsr	pc,c_result
	add	$AE_SIZE,sp
	rts	pc

/ seal: aead_seal, which cannot fail.
/ in:    as for aead_seal
/ out:   carry clear
/ keeps: r2-r5
seal:
	jsr	pc,aead_seal
	clc
	rts	pc
