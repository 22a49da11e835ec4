include(prim/curve25519/fieldcall.m4)dnl
/ Inversion in the field of field.m4.

.globl	fe_invert

TABLES = 0			/ the frame
A = TABLES+2
ELEVEN = A+FE_SIZE		/ on its way to a^11
T0 = ELEVEN+FE_SIZE
T1 = T0+FE_SIZE
T2 = T1+FE_SIZE
SQUARES = T2+FE_SIZE		/ squarings left in a run
OUT = SQUARES+2			/ -> d

dnl RAISE(d, a, n) sets d = a^(2^n).
define(`RAISE', `FIELD(fe_sqr, $1, $2)
	mov	$[$3-1],SQUARES(sp)
1:	FIELD(fe_sqr, $1, $1)
	dec	SQUARES(sp)
	bne	1b')dnl

/ fe_invert: d = 1/a, or 0 for 0.  in, out and keeps: see field.m4.
/ 1/a is a^(p-2), and p - 2 = (2^250 - 1) 2^5 + 11.  The margin gives exponents.
fe_invert:
	mov	r0,-(sp)
	sub	$OUT,sp
	mov	OUT+4(sp),(sp)
	mov	$FE_SIZE,r2
	FIELD(copy, A)
	FIELD(fe_sqr, ELEVEN, A)		/ 2
	RAISE(T0, ELEVEN, 2)
	FIELD(fe_mul, T0, T0, A)	/ 9
	FIELD(fe_mul, ELEVEN, ELEVEN, T0)	/ 11
	FIELD(fe_sqr, T1, ELEVEN)
	FIELD(fe_mul, T0, T0, T1)	/ 2^5 - 1
	RAISE(T1, T0, 5)
	FIELD(fe_mul, T0, T0, T1)	/ 2^10 - 1
	RAISE(T1, T0, 10.)
	FIELD(fe_mul, T1, T1, T0)	/ 2^20 - 1
	RAISE(T2, T1, 20.)
	FIELD(fe_mul, T1, T1, T2)	/ 2^40 - 1
	RAISE(T1, T1, 10.)
	FIELD(fe_mul, T0, T0, T1)	/ 2^50 - 1
	RAISE(T1, T0, 50.)
	FIELD(fe_mul, T1, T1, T0)	/ 2^100 - 1
	RAISE(T2, T1, 100.)
	FIELD(fe_mul, T1, T1, T2)	/ 2^200 - 1
	RAISE(T1, T1, 50.)
	FIELD(fe_mul, T0, T0, T1)	/ 2^250 - 1
	RAISE(T0, T0, 5)
	FIELD(fe_mul, T0, T0, ELEVEN)	/ p - 2
	mov	OUT(sp),r0
	mov	$FE_SIZE,r2
	FIELD(copy, , T0)
	add	$OUT+2,sp
	rts	pc
