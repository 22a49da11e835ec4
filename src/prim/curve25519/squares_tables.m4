include(prim/curve25519/times.m4)dnl
include(prim/curve25519/fieldcall.m4)dnl
/ The end of a ladder's step, without MUL.  limb16.m4 has the form of an element.

.globl	fe_squares

WRAP = 38.			/ 2^256 mod p

T = 2				/ the frame: the caller's word; 121666 a;
A = T+FE_SIZE			/ -> a;
D = A+2				/ -> d,
E = D+2				/   and e

/ fe_squares: d, e = d^2 + 121665 a, 121666 a - e^2, where e is the element after d.
/ in, out and keeps: see field.m4; a is neither of them
fe_squares:
	mov	r0,-(sp); add $FE_SIZE,(sp)
	mov	r0,-(sp)
	mov	r1,-(sp)
	sub	$FE_SIZE,sp
	mov	E+2(sp),-(sp)
	FIELD(scale, T)
	mov	D(sp),r0; mov r0,r1
	jsr	pc,fe_sqr
	mov	D(sp),r0; mov r0,r1
	FIELD(fe_add, , , T)
	mov	D(sp),r0; mov r0,r1; mov A(sp),r2
	jsr	pc,fe_sub
	mov	E(sp),r0; mov r0,r1
	jsr	pc,fe_sqr
	mov	E(sp),r0; mov r0,r2
	FIELD(fe_sub, , T)
	add	$E+2,sp
	rts	pc

/ scale: d = 121666 a.  121666 = 2^16 + 56130, so each limb takes in the one before,
/ and no carry exceeds 56133.  What overflows is under 2^17.
/ in, out and keeps: see field.m4
scale:
	mov	$16.,-(sp)
	clr	-(sp)			/ the limb before
	clr	r5
1:	SCALED(28065, (sp))
	mov	r4,(r0)+
	mov	r3,r5
	mov	r2,(sp)
	dec	2(sp)
	bne	1b
	cmp	(sp)+,(sp)+

	clr	r3			/ r3:r4 = 38 times the overflow
	add	r5,r2
	adc	r3
	mov	r3,r5
	mov	r2,r4
	TIMES(38, `DOUBLE32', `ADD32; add r5,r3')
	sub	$FE_SIZE,r0
	add	r4,(r0)+
	adc	r3
	add	r3,(r0)+
	mov	$14.,r1
1:	adc	(r0)+
	dec	r1
	bne	1b
	sbc	r1			/ if it wraps again, it is under 2^23
	bic	$!WRAP,r1
	add	r1,-FE_SIZE(r0)
	adc	2-FE_SIZE(r0)
	rts	pc
