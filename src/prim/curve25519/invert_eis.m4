include(prim/curve25519/fieldcall.m4)dnl
/ Inversion for machines with MUL: the steps of invert_steps.m4, 14 at a time.
/
/ Those steps depend only on the low 14 bits of f and g.  So they are made on one
/ word of each, and on a matrix that starts as the identity, doubling the first of
/ each pair instead of halving the second.  Then the matrix, divided by 2^14, is
/ applied to f and g, and modulo p to u and v.
/
/ A number is 19 limbs of 15 bits, in two's complement; the last is all sign.
/ The entries of a row come to at most 2^14 in size, and the division adds less
/ than p, so |u| and |v| stay below 44 p.

.globl	fe_invert

BATCHES = 43.			/ at least 590 steps
NUMBER = 38.			/ bytes
LIMB = 77777
NINETEENTH = 13797.		/ -1/19, modulo 2^15

SMALL = 0			/ the frame: a word of f and of g; the matrix, by columns;
LIMBS = SMALL+12.		/ how many limbs to work out;
F = LIMBS+2+NUMBER		/ and each pair, with room for a number before it
G = F+NUMBER
U = G+NUMBER+NUMBER
V = U+NUMBER
ZETA = V+NUMBER			/ -(delta + 1/2)
LEFT = ZETA+2			/ batches to go
OUT = LEFT+2			/ -> d

/ One step on a pair of words at r0, under the masks in r1 and r2.
define(`STEP', `mov	(r0),r4; mov 2(r0),r5
	sub	r4,r5; bic r1,r5; add r5,(r0); asl (r0)+
	xor	r1,r4; bis r2,r4; sub r1,r4; sub r4,(r0)+')dnl

/ fe_invert: d = 1/a, or 0 for 0.  in, out and keeps: see field.m4.
fe_invert:
	mov	r0,-(sp)
	mov	$BATCHES,-(sp)
	mov	$-1,-(sp)
	mov	$ZETA\/2,r0
1:	clr	-(sp)
	sob	r0,1b
	mov	$FE_SIZE,r2
	FIELD(mem_copy, G)
	FIELD(fe_store, G, G)
	FIELD(fe_load, G, G)
	inc	V(sp)
	POINT(r0, F)			/ f = 2^255 - 19
	mov	$17.,r1
1:	mov	$LIMB,(r0)+
	sob	r1,1b
	sub	$18.,F(sp)

batch:
	mov	sp,r0
	mov	F(sp),(r0)+; mov G(sp),(r0)+
	mov	$1,(r0)+; clr (r0)+
	clr	(r0)+; mov $1,(r0)
	mov	$-2,r3			/ the bits above the one that says if g is odd
1:	mov	SMALL+2(sp),r2
	bic	r3,r2
	dec	r2; sxt r2		/ r2 = -1 if g is even, or 0
	mov	ZETA(sp),r4
	sxt	r1; com r1
	bis	r2,r1			/ r1 = 0 to exchange, or -1
	asl	r4; inc r4; bic r1,r4; inc r4
	sub	r4,ZETA(sp)		/ -zeta - 2, or zeta - 1
	mov	sp,r0
	STEP
	STEP
	STEP
	asl	r3
	cmp	r3,$!LIMB
	bne	1b

	mov	LEFT(sp),r0		/ n more batches need only n + 1 limbs of f and g
	cmp	r0,$18.
	blos	1f
	mov	$18.,r0
1:	mov	r0,LIMBS(sp)
	POINT(r5, F)
	jsr	pc,apply
	mov	$18.,LIMBS(sp)
	POINT(r5, U)
	jsr	pc,apply
	dec	LEFT(sp)
	bne	batch

/ u is its first 17 limbs and 2^255 t, where |t| < 64.  g is done with, and
/ becomes a small element.
	POINT(r0, G)
	mov	$FE_SIZE,r1
	jsr	pc,mem_wipe
	mov	U+34.(sp),r1
	add	$64.,r1
	bic	$!LIMB,r1
	mul	$19.,r1
	mov	r1,G(sp)
	FIELD(fe_add, U, U, G)
	mov	$19.*64.,G(sp)
	FIELD(fe_sub, V, G, U)		/ -u
	mov	OUT(sp),r0
	FIELD(fe_sub, , U, G)		/ u
	mov	F(sp),r0
	sub	$2,r0
	sxt	SMALL(sp)		/ 0 if f = -1
	mov	OUT(sp),r0
	FIELD(fe_select, , V, SMALL)
	add	$OUT+2,sp
	rts	pc

/ apply: apply the matrix to a pair of numbers.
/ in:    r5 -> the first; the frame is at 2(sp)
/ out:   nothing
/ keeps: nothing
apply:
	mov	r5,r0			/ put a copy of the second before the first
	mov	$NUMBER\/2,r1
1:	mov	[2*NUMBER]-2(r0),-(r0)
	sob	r1,1b
	mov	SMALL+2+6(sp),r0
	mov	SMALL+2+10.(sp),r1
	mov	LIMBS+2(sp),r3
	jsr	pc,row
	sub	$NUMBER+NUMBER,r5
	mov	LIMBS+2(sp),r3
	mov	SMALL+2+8.(sp),r0
	mov	SMALL+2+4(sp),r1

/ row: y = (a x + b y)/2^14, modulo p.  The sum is doubled, and m p is subtracted
/ to clear its low limb, which is dropped; for f and g, m is 0.  A negative factor
/ is made positive, and its number is complemented.  The 1 that this leaves out
/ makes the first carry.
/ in:    r5 -> x, which y follows; r0 = a, r1 = b; r3 = how many of y's limbs must be right
/ out:   r5 -> y
/ keeps: nothing
define(`FACTOR', `tst	$1; sxt r2
	xor	r2,$1; sub r2,$1; mov $1,-(sp)
	mov	r2,-(sp); bic $!LIMB,(sp)
	com	r2; bic r2,$1')dnl
define(`SUM', `mov	FLIPX(sp),r0; mov (r5)+,r1; xor r1,r0; mul SIZEA(sp),r0
	mov	FLIPY(sp),r2; mov NUMBER-2(r5),r3; xor r3,r2; mul SIZEB(sp),r2
	add	r3,r1; adc r0; add r2,r0
	asl	r1; rol r0
	add	r4,r1; adc r0')dnl
M = 2; FLIPY = 4; SIZEB = 6; FLIPX = 8.; SIZEA = 10.
row:
	mov	r5,-(sp); add $NUMBER,(sp)
	FACTOR(r0)
	FACTOR(r1)
	clr	-(sp)
	mov	r3,-(sp)
	mov	r0,r4; add r1,r4; asl r4	/ r4 = the carry
	SUM
	mov	r1,r3; bic $!LIMB,r3
	mul	$NINETEENTH,r3; bic $!LIMB,r3
	mov	r3,M(sp)
	mov	r3,r2; mul $19.,r2
	add	r3,r1; adc r0; add r2,r0
	asl	r1; rol r0
	mov	r0,r4

1:	SUM
	asl	r1; rol r0; ror r1
	mov	r1,NUMBER-4(r5)
	mov	r0,r4
	dec	(sp)
	bne	1b

	mov	SIZEA+2(sp),r5
	mov	r5,r0
	add	$32.,r0
	sub	M(sp),(r0)
	bic	$!LIMB,(r0)+
	sbc	(r0)
	bic	$!LIMB,(r0)
	mov	(r0)+,r1; asl r1; sxt (r0)
	bic	$!LIMB,(r0)
	add	$SIZEA+4,sp
	rts	pc
