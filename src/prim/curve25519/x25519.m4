include(prim/curve25519/fieldcall.m4)dnl
include(prim/curve25519/frame.m4)dnl
/ X25519 (RFC 7748): the Montgomery ladder, and one inversion.

.globl	x25519, x25519_begin, x25519_end

.comm	workspace,FE_TABLES+2	/ for the program to pass on; never 0 bytes

X1 = OWN			/ the frame, past the part in frame.m4: the point,
X2 = X1+FE_SIZE			/ the ladder's two multiples of it,
Z2 = X2+FE_SIZE
X3 = Z2+FE_SIZE
Z3 = X3+FE_SIZE
A = Z3+FE_SIZE			/ and their sums and differences
B = A+FE_SIZE
C = B+FE_SIZE
D = C+FE_SIZE
LAST = D+FE_SIZE		/ -1 if the last bit was 1, or 0
KEEP = LAST+2			/ -1 to double the first multiple, or 0 the second
BITS = KEEP+2			/ steps left

/ x25519: multiply a point by a scalar.  Each is 32 bytes at any address,
/ and the result may replace either.  It wipes the stack that it used.
/ in:    r0 -> result, r1 -> scalar, r2 -> point,
/        r3 -> FE_TABLES bytes to work in, even; r4 -> a routine that is
/        called at every step, to show progress, and need keep no register
/ out:   carry set if the result is all zeros, from a point of low order
/ keeps: r2-r5
x25519:
	jsr	r5,save_regs
	mov	r2,r4
	jsr	pc,x25519_begin
	mov	r4,r1
	FIELD(fe_load, X1)
	mov	r4,r1
	FIELD(fe_load, X3)		/ (X3 : Z3) = the point
	inc	Z3(sp)
	inc	X2(sp)			/ (X2 : Z2) = infinity
	asl	SCALAR+30.(sp)
	mov	$255.,BITS(sp)

/ A step makes the sum of the two multiples and the double of one.  The sum
/ does not care which is which, so they are never exchanged: the double goes
/ first, and it is the lesser unless the last bit was 1.
ladder:
	jsr	pc,*EACH_STEP(sp)
	mov	BITS(sp),r0		/ the word that has the next bit
	dec	r0
	asr	r0; asr r0; asr r0; asr r0
	asl	r0; add sp,r0
	clr	r1
	asl	SCALAR(r0)
	sbc	r1			/ -1 if it is 1
	mov	LAST(sp),r2
	mov	r1,LAST(sp)
	sub	r1,r2
	neg	r2			/ carry = it differs from the last
	mov	$-1,KEEP(sp)
	adc	KEEP(sp)

	FIELD(fe_add, A, X2, Z2)
	FIELD(fe_sub, B, X2, Z2)
	FIELD(fe_add, C, X3, Z3)
	FIELD(fe_sub, D, X3, Z3)
	cmp	BITS(sp),$255.		/ the first sum is the point itself,
	beq	double
	cmp	BITS(sp),$3		/   and the last three are not used
	blos	double
	FIELD(fe_mul, X2, D, A)
	FIELD(fe_mul, Z2, C, B)
	FIELD(fe_add, X3, X2, Z2)
	FIELD(fe_sqr, X3, X3)		/ x3 = (DA + CB)^2
	FIELD(fe_sub, Z3, X2, Z2)
	FIELD(fe_sqr, Z3, Z3)
	FIELD(fe_mul, Z3, Z3, X1)	/ z3 = x1 (DA - CB)^2

double:
	mov	KEEP(sp),r2
	FIELD(fe_select, A, C)
	FIELD(fe_select, B, D)
	FIELD(fe_sqr, A, A)
	FIELD(fe_sqr, B, B)
	FIELD(fe_mul, X2, A, B)		/ x2 = AA BB
	FIELD(fe_sub, A, A, B)		/ E
	FIELD(fe_add121666, B, A)
	FIELD(fe_mul, Z2, A, B)		/ z2 = E (BB + 121666 E)
	dec	BITS(sp)
	jne	ladder

	POINT(r0, X2)

/ x25519_end: the end of x25519 and of x25519_base, which jump here.
/ in:    sp -> the frame, r0 -> the result's numerator, which its denominator follows
/ out:   returns from them
/ keeps: nothing
x25519_end:
	mov	r0,SCALAR(sp)		/ which is done with
	add	$FE_SIZE,r0
	mov	r0,r1
	jsr	pc,fe_invert
	mov	SCALAR(sp),r0
	mov	r0,r1
	mov	r0,r2
	add	$FE_SIZE,r2
	jsr	pc,fe_mul
	mov	OUT(sp),r0
	mov	SCALAR(sp),r1
	jsr	pc,fe_store
	mov	$32.,r1
	clr	r2
1:	bisb	-(r0),r2
	dec	r1
	bne	1b

	add	$FRAME,sp
	mov	$FRAME+FE_STACK,r0
	jsr	pc,stack_wipe
	cmp	r2,$1			/ carry = (r2 == 0)
	rts	pc

/ x25519_begin: their beginning.  It makes the frame, and clamps the scalar there.
/ in:    r0, r1 and r3 as for x25519
/ out:   sp -> the frame, whose own part is all zeros
/ keeps: r4
x25519_begin:
	mov	(sp)+,r5
	mov	$FRAME\/2,r2
1:	clr	-(sp)
	dec	r2
	bne	1b
	mov	r0,OUT(sp)
	mov	$32.,r2
	FIELD(mem_copy, SCALAR)
	bic	$7,SCALAR(sp)
	bic	$100000,SCALAR+30.(sp)
	bis	$40000,SCALAR+30.(sp)
	mov	r3,r0
	jsr	pc,fe_tables
	mov	r0,TABLES(sp)
	jmp	(r5)
