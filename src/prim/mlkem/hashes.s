/ ML-KEM's hash functions (FIPS 203, 4.1).  Each is always given 32 bytes and then some more.

.globl	mlkem_g, mlkem_h, mlkem_j, mlkem_prf

/ mlkem_g, mlkem_h, mlkem_j, mlkem_prf: hash two strings, to 64, 32, 32 and 128 bytes.
/ in:    r0 -> result, r1 -> 32 bytes, r2 -> more, r3 = their count
/ out:   the result, which may replace either
/ keeps: r2-r5
mlkem_g:
	mov	$64.,-(sp)
	mov	$SHA3_512,-(sp)
	br	2f
mlkem_h:
	mov	$32.,-(sp)
	mov	$SHA3_256,-(sp)
	br	2f
mlkem_j:
	mov	$32.,-(sp)
	br	1f
mlkem_prf:
	mov	$128.,-(sp)
1:	mov	$SHAKE256,-(sp)
2:	mov	r0,-(sp)
	mov	r2,-(sp)
	mov	r1,-(sp)
	sub	$SHA3_CTX,sp

FIRST = SHA3_CTX		/ above sp, after the context
MORE = FIRST+2
RESULT = MORE+2
KIND = RESULT+2
SIZE = KIND+2

	mov	sp,r0
	mov	KIND(sp),r1
	jsr	pc,sha3_init
	mov	sp,r0
	mov	FIRST(sp),r1
	mov	$32.,r2
	jsr	pc,sha3_update
	mov	sp,r0
	mov	MORE(sp),r1
	mov	r3,r2
	jsr	pc,sha3_update
	mov	sp,r0
	mov	RESULT(sp),r1
	mov	SIZE(sp),r2
	jsr	pc,sha3_final
	mov	MORE(sp),r2
	add	$SIZE+2,sp
	rts	pc
