include(prim/curve25519/frame.m4)dnl
/ X25519 (RFC 7748): the Montgomery ladder, or for a public key the comb; and one inversion.

.globl	x25519, x25519_base

.comm	workspace,FE_TABLES+2	/ for the program to pass on; never 0 bytes

X2 = X; Z2 = Y			/ the ladder's two multiples of the point,
X3 = Z; Z3 = T
A = E; B = F; C = G; D = H	/ their sums and differences,
X1 = PLUS			/ and the point
LAST = SPARE			/ -1 if the last bit was 1, or 0

/ x25519_base: the public key of a secret one.  As x25519, for the point 9.
/ in:    r0 -> result, r1 -> scalar; r3 and r4 as for curve_frame
/ out:   carry clear
/ keeps: r2-r5
x25519_base:
	jsr	r5,curve_frame
	AT(r0, SCALAR)
	jsr	pc,curve_clamp
	jsr	pc,comb_multiply
	mov	$edwards_to_u,r0
	jmp	curve_run

/ x25519: multiply a point by a scalar.  Each is 32 bytes at any address.
/ in:    r0 -> result, r1 -> scalar, r2 -> point; r3 and r4 as for curve_frame
/ out:   carry set if the result is all zeros, from a point of low order
/ keeps: r2-r5
x25519:
	jsr	r5,curve_frame
	AT(r0, SCALAR)
	jsr	pc,curve_clamp
	asl	30.(r0)
	AT(r0, X1)
	mov	OPERAND(r5),r1
	jsr	pc,fe_load
	RUN(begin)
	mov	$255.,ROUND(r5)
ladder:
	mov	ROUND(r5),r0		/ the word that has the next bit
	dec	r0
	asr	r0; asr r0; asr r0; asr r0
	asl	r0; add r5,r0
	clr	r1
	asl	SCALAR(r0)
	sbc	r1			/ -1 if it is 1
	mov	LAST(r5),r2
	mov	r1,LAST(r5)
	sub	r1,r2
	neg	r2			/ carry = it differs from the last
	mov	$-1,MASK(r5)
	adc	MASK(r5)
	RUN(sums)
	cmp	ROUND(r5),$255.
	beq	1f
	cmp	ROUND(r5),$3
	blos	1f
	RUN(sum)
1:	RUN(double)
	dec	ROUND(r5)
	bne	ladder
	mov	$edwards_quotient,r0
	jmp	curve_run
.data
begin:	OP(fe_copy, X3, X1)
	OP(fe_one, Z3)
	OP(fe_one, X2)
	END
sums:	OP(curve_step, EACH_STEP)
	OP(fe_add, A, X2, Z2)
	OP(fe_sub, B, X2, Z2)
	OP(fe_add, C, X3, Z3)
	OP(fe_sub, D, X3, Z3)
	END
sum:	OP(fe_mul, X2, D, A)
	OP(fe_mul, Z2, C, B)
	OP(fe_add, X3, X2, Z2)
	OP(fe_sqr, X3, X3)		/ x3 = (DA + CB)^2
	OP(fe_sub, Z3, X2, Z2)
	OP(fe_sqr, Z3, Z3)
	OP(fe_mul, Z3, Z3, X1)	/ z3 = x1 (DA - CB)^2
	END
double:	OP(fe_select, A, C, MASK)
	OP(fe_select, B, D, MASK)
	OP(fe_sqr, A, A)
	OP(fe_sqr, B, B)
	OP(fe_mul, X2, A, B)		/ x2 = AA BB
	OP(fe_sub, A, A, B)		/ E
	OP(fe_add121666, B, A)
	OP(fe_mul, Z2, A, B)		/ z2 = E (BB + 121666 E)
	END
