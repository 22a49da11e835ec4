include(prim/curve25519/fieldcall.m4)dnl
/ X25519 (RFC 7748): the Montgomery ladder, and one inversion.

.globl	x25519, x25519_base

TABLES = 0			/ the frame: the field's tables,
X1 = TABLES+2			/ the point,
X2 = X1+FE_SIZE			/ the ladder's two multiples of it,
Z2 = X2+FE_SIZE
X3 = Z2+FE_SIZE
Z3 = X3+FE_SIZE
T0 = Z3+FE_SIZE			/ two temporaries,
T1 = T0+FE_SIZE
SCALAR = T1+FE_SIZE		/ the bits yet to be used, at the top
SWAPPED = SCALAR+32.		/ -1 if the multiples are now exchanged, or 0
BITS = SWAPPED+2		/ steps left in the ladder
TIMESX1 = BITS+2		/ -> the routine that multiplies by X1
OUT = TIMESX1+2			/ -> the result
FRAME = OUT+2

.data
nine:	9.; .=.+30.
.text

/ x25519_base: the public key of a secret one.  As x25519, for the point 9.
/ in:    r0 -> result, r1 -> scalar, r3 as for x25519
/ out:   carry clear
/ keeps: r2-r5
x25519_base:
	jsr	r5,keep
	mov	$nine,r2
	mov	$fe_mul9,r4
	br	1f

/ x25519: multiply a point by a scalar.  Each is 32 bytes at any address,
/ and the result may replace either.  It wipes the stack that it used.
/ in:    r0 -> result, r1 -> scalar, r2 -> point,
/        r3 -> FE_TABLES bytes to work in, even
/ out:   carry set if the result is all zeros, from a point of low order
/ keeps: r2-r5
x25519:
	jsr	r5,keep
	mov	$fe_mul,r4
1:	mov	r0,-(sp)
	mov	r4,-(sp)
	mov	$TIMESX1\/2,r0
1:	clr	-(sp)
	dec	r0
	bne	1b

	mov	r2,r4
	mov	r3,r5
	POINT(r0, SCALAR)
	mov	$32.,r2
	jsr	pc,copy
	bic	$7,SCALAR(sp)		/ clamp; bit 255 is never looked at
	bis	$40000,SCALAR+30.(sp)

	mov	r5,r0
	jsr	pc,fe_tables
	mov	r0,TABLES(sp)
	mov	r4,r1
	FIELD(fe_load, X1)
	mov	r4,r1
	FIELD(fe_load, X3)		/ (X3 : Z3) = the point
	inc	Z3(sp)
	inc	X2(sp)			/ (X2 : Z2) = infinity
	mov	$255.,BITS(sp)

ladder:
	POINT(r0, SCALAR)
	mov	$16.,r1
1:	rol	(r0)+			/ what comes in is never reached
	dec	r1
	bne	1b
	mov	-(r0),r0
	clr	r1
	asl	r0
	sbc	r1			/ -1 if the next bit is 1
	mov	SWAPPED(sp),r2
	mov	r1,SWAPPED(sp)
	sub	r1,r2
	neg	r2			/ carry = it differs from the last
	mov	$-1,r2
	adc	r2
	FIELD(fe_swap, X2, X3)
	FIELD(fe_swap, Z2, Z3)

	FIELD(fe_sub, T0, X3, Z3)	/ D
	FIELD(fe_add, X3, X3, Z3)	/ C
	FIELD(fe_sub, T1, X2, Z2)	/ B
	FIELD(fe_add, X2, X2, Z2)	/ A
	FIELD(fe_mul, T0, T0, X2)	/ DA
	FIELD(fe_mul, Z3, X3, T1)	/ CB
	FIELD(fe_add, X3, T0, Z3)
	FIELD(fe_sqr, X3, X3)		/ x3 = (DA + CB)^2
	FIELD(fe_sub, Z3, T0, Z3)
	FIELD(fe_sqr, Z3, Z3)
	FIELD(*TIMESX1(sp), Z3, Z3, X1)	/ z3 = x1 (DA - CB)^2
	FIELD(fe_sqr, T0, X2)		/ AA
	FIELD(fe_sqr, T1, T1)		/ BB
	FIELD(fe_mul, X2, T0, T1)	/ x2 = AA BB
	FIELD(fe_sub, T0, T0, T1)	/ E
	FIELD(fe_mul121666, Z2, T0)
	FIELD(fe_add, Z2, Z2, T1)
	FIELD(fe_mul, Z2, Z2, T0)	/ z2 = E (BB + 121666 E)

	dec	BITS(sp)
	jne	ladder

/ The scalar is even, so the multiples end in their places.
	FIELD(fe_invert, T0, Z2)
	FIELD(fe_mul, X2, X2, T0)

	mov	OUT(sp),r0
	FIELD(fe_store, , X2)
	mov	$32.,r1
	clr	r2
1:	bisb	-(r0),r2
	dec	r1
	bne	1b

	add	$FRAME,sp
	mov	$FRAME+FE_STACK,r0
	jsr	pc,burn
	cmp	r2,$1			/ carry = (r2 == 0)
	rts	pc
