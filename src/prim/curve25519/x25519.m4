include(prim/curve25519/frame.m4)dnl
/ X25519 (RFC 7748): the Montgomery ladder, or for a public key the comb; and one inversion.
/
/ A square costs about 3/5 of a product, so the ladder doubles by squares alone
/ (Farashahi and Hosseini, "Differential addition on twisted Edwards curves", 2017).
/ With E = AA - BB, the RFC's x = AA BB and z = E (BB + 121666 E) give
/
/	z + x = AA^2 + 121665 E^2,	z - x = 121666 E^2 - BB^2.

.globl	x25519, x25519_base

A = F; B = H			/ the ladder's first multiple (x : z), as z + x and z - x;
C = Y; D = X			/ its second, as x + z and x - z;
U = PLUS			/ the point
P = Z; Q = T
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
	AT(r0, U)
	mov	OPERAND(r5),r1
	jsr	pc,fe_load
	RUN(begin)
	mov	$255.,ROUND(r5)

/ A step makes the sum of the two multiples and the double of one.  The sum
/ does not care which is which, so they are never exchanged: the double goes
/ first, and it is the lesser unless the last bit was 1.
1:	dec	ROUND(r5)
	mov	ROUND(r5),r0		/ the word that has the next bit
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
	mov	$step,r0
	mov	ROUND(r5),r1
	sub	$3,r1			/ the first sum is the point itself,
	cmp	r1,$251.		/   and the last three are not used
	blo	2f
	mov	$double,r0
2:	jsr	pc,curve_run
	tst	ROUND(r5)
	bne	1b
	RUN(last)
	mov	$edwards_quotient,r0
	jmp	curve_run

define(`SELECT', `OP(fe_select, A, C, MASK)
	OP(fe_select, B, D, MASK)')dnl
define(`DOUBLE', `OP(curve_step, EACH_STEP)
	OP(fe_sqr, A, A)
	OP(fe_sqr, B, B)
	OP(fe_sub, P, A, B)
	OP(fe_sqr, P, P)
	OP(fe_squares, A, P)
	END')dnl
.data
begin:	OP(fe_one, A)			/ infinity,
	OP(fe_sub, B, B, A)
	OP(fe_add, C, U, A)		/ and the point
	OP(fe_sub, D, U, A)
	END

step:	OP(fe_mul, P, D, A)
	OP(fe_mul_both, P, C, B)	/ and Q; B's sign is not the RFC's, so they change places
	SELECT
	OP(fe_sqr, C, Q)		/ x
	OP(fe_sqr, P, P)
	OP(fe_mul_both, C, P, U)	/ x + z, and x - z
	DOUBLE

double:	SELECT
	DOUBLE

last:	OP(fe_sub, X, A, B)
	OP(fe_add, Y, A, B)
	END
