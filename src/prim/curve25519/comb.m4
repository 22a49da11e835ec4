include(prim/util/for.m4)dnl
include(prim/curve25519/fieldcall.m4)dnl
/ X25519's public keys: multiples of the base point, by two signed combs
/ (Hamburg, "Fast and compact elliptic-curve cryptography", 2012).
/
/ The work is done on Ed25519's curve, where the base point B has order L and
/ u = (1 + y)/(1 - y).  The scalar s is even, so s + L is odd, and is a sum of
/ 256 powers of two, each with a sign.  The signs are the bits of
/ n = (s + L + 2^256 - 1)/2, with 1 for plus.  A comb has four teeth, 32 bits apart,
/ and combtable.s has its sums.  So it takes 64 additions and 31 doublings.
/
/ Between steps the point is (E/G, H/F), in the terms of Hisil, Wong, Carter and
/ Dawson's formulas ("Twisted Edwards curves revisited", 2008).

include(prim/curve25519/frame.m4)dnl

.globl	x25519_base

ENTRY = 96.			/ bytes in an entry of the table

E = OWN				/ the frame: the point,
F = E+FE_SIZE
G = F+FE_SIZE
H = G+FE_SIZE
X = H+FE_SIZE			/ the same as (X/Z, Y/Z), with T = XY/Z,
Y = X+FE_SIZE
Z = Y+FE_SIZE
T = Z+FE_SIZE
PLUS = T+FE_SIZE		/ and the entry to add: (y + x)/2, (y - x)/2
MINUS = PLUS+FE_SIZE
DXY = H				/   and d x y, while H is not in use
POSITIVE = MINUS+FE_SIZE	/ -1 to add it, or 0 to subtract it
COMB = POSITIVE+2		/ the next step: comb 1, comb 0, or -1 for a doubling
ROUNDS = COMB+2			/ doublings to go

/ x25519_base: the public key of a secret one.  As x25519, for the point 9.
/ in:    r0 -> result, r1 -> scalar, r3 and r4 as for x25519
/ out:   carry clear
/ keeps: r2-r5
x25519_base:
	jsr	r5,save_regs
	jsr	pc,x25519_begin
	jsr	pc,recode
	inc	F(sp); inc G(sp); inc H(sp)	/ the neutral point
	inc	COMB(sp)
	mov	$31.,ROUNDS(sp)

step:
	jsr	pc,*EACH_STEP(sp)
	FIELD(fe_mul, X, E, F)
	FIELD(fe_mul, Y, G, H)
	FIELD(fe_mul, Z, F, G)
	tst	COMB(sp)
	jmi	double
	FIELD(fe_mul, T, E, H)
	jsr	pc,fetch
	FIELD(fe_load, PLUS, E)
	FIELD(fe_load, MINUS, E+32.)
	FIELD(fe_load, DXY, E+64.)
	mov	POSITIVE(sp),r2
	FIELD(fe_swap, PLUS, MINUS)	/ -(x, y) = (-x, y)
	FIELD(fe_mul, T, T, DXY)
	FIELD(fe_sub, F, Z, T)
	FIELD(fe_add, G, Z, T)
	mov	POSITIVE(sp),r2
	FIELD(fe_swap, F, G)
	FIELD(fe_sub, T, Y, X)
	FIELD(fe_mul, MINUS, MINUS, T)
	FIELD(fe_add, T, Y, X)
	FIELD(fe_mul, PLUS, PLUS, T)
	FIELD(fe_sub, E, PLUS, MINUS)
	FIELD(fe_add, H, PLUS, MINUS)
	dec	COMB(sp)
	beq	1f
	dec	ROUNDS(sp)
	bmi	2f
1:	jmp	step

2:	FIELD(fe_add, X, F, H)		/ u = (F + H)/(F - H)
	FIELD(fe_sub, Y, F, H)
	POINT(r0, X)
	jmp	x25519_end

double:
	FIELD(fe_add, E, X, Y)
	FIELD(fe_sqr, E, E)
	FIELD(fe_sqr, X, X)
	FIELD(fe_sqr, Y, Y)
	FIELD(fe_sqr, Z, Z)
	FIELD(fe_add, H, Y, X)
	FIELD(fe_sub, G, Y, X)
	FIELD(fe_sub, E, E, H)
	FIELD(fe_add, F, Z, Z)
	FIELD(fe_sub, F, F, G)
	mov	$1,COMB(sp)
	jmp	step

/ recode: turn the scalar s into n, which is s/2 + comb_bias.
/ in:    the frame is at 2(sp)
/ out:   nothing
/ keeps: nothing
recode:
	POINT(r0, SCALAR+2+32.)		/ which clears the carry
	mov	$16.,r1
1:	ror	-(r0)
	dec	r1
	bne	1b
	mov	$comb_bias,r2
1:	clr	r3
	add	(r2)+,r1; adc r3
	add	r1,(r0)+; adc r3
	mov	r3,r1
	cmp	r2,$comb_bias+32.
	bne	1b
	rts	pc

/ fetch: take the next bit of n at each tooth of a comb, and find their entry.
/ All eight entries are read, and all but one masked out.
/ in:    the frame is at 2(sp)
/ out:   the entry's bytes are at E, and POSITIVE is set
/ keeps: nothing
define(`SCAN', `
	mov	(r1)+,r3; bic r2,r3; bis r3,(r0)+')dnl
fetch:
	POINT(r0, SCALAR+2+16.)
	mov	$comb_table,r1
	tst	COMB+2(sp)
	beq	1f
	add	$16.,r0
	add	$8.*ENTRY,r1
1:	clr	r4
	mov	$4,r2
1:	sub	$4,r0
	asl	(r0); rol 2(r0); rol r4
	dec	r2
	bne	1b

	sub	$8.,r4			/ the table has the highest tooth as plus;
	dec	r2			/   if it is minus, turn every sign
	adc	r2
	mov	r2,POSITIVE+2(sp)
	mov	r4,r3; asl r3; inc r3
	bic	r2,r3
	sub	r3,r4

	POINT(r0, E+2)
	mov	$ENTRY\/4,r2
1:	clr	(r0)+; clr (r0)+
	dec	r2
	bne	1b
	mov	$8.,-(sp)
1:	clr	r2
	cmp	r2,r4; sbc r2		/ all ones unless this is the entry
	dec	r4
	sub	$ENTRY,r0
	mov	$ENTRY\/16.,r5
2:	FOR(`SCAN', 1, 8, 1)
	dec	r5
	bne	2b
	dec	(sp)
	bne	1b
	tst	(sp)+
	rts	pc
