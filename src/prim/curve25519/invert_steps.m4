include(prim/util/for.m4)dnl
include(prim/curve25519/fieldcall.m4)dnl
/ Inversion in the field of field.m4, by Bernstein and Yang's division steps
/ ("Fast constant-time gcd computation and modular inversion", 2019).
/
/ From f = p, g = a and delta = 1/2, a step is one of
/
/	f, g, delta = g, (g - f)/2, 1 - delta	if g is odd and delta > 0,
/	f, g, delta = f, (g + f)/2, 1 + delta	if g is odd otherwise,
/	f, g, delta = f, g/2, 1 + delta		if g is even.
/
/ For numbers of 256 bits, 590 steps leave g = 0 and f = 1 or -1; that bound is
/ Wuille's, for libsecp256k1.  The same steps take u = 0 and v = 1 along, modulo p,
/ so that always f = u a and g = v a.  In the end, then, 1/a = f u.
/
/ All four are signed numbers of 17 words.  |f| and |g| are at most p.  To be
/ halved, an odd v gains p, so |u| and |v| stay below 296 p.

.globl	fe_invert

STEPS = 590.
NUMBER = 34.			/ bytes; an element fits in as many

F = 0				/ the frame
G = F+NUMBER
U = G+NUMBER
V = U+NUMBER
ZETA = V+NUMBER			/ -(delta + 1/2)
LEFT = ZETA+2			/ steps to go
START = LEFT+2			/ where in combine to start, for f and g
OUT = START+2			/ -> d

ONEWORD = 28.+[6*PDP1120]	/ bytes of combine

/ fe_invert: d = 1/a, or 0 for 0.  in, out and keeps: see field.m4.
fe_invert:
	mov	r0,-(sp)
	mov	$words,-(sp)
	mov	$STEPS,-(sp)
	mov	$-1,-(sp)
	mov	$ZETA\/2,r0
1:	clr	-(sp)
	dec	r0
	bne	1b
	mov	$FE_SIZE,r2
	FIELD(mem_copy, G)
	FIELD(fe_store, G, G)
	clr	G+32.(sp)
	inc	V(sp)
	mov	sp,r0			/ f = 2^255 - 19
	mov	$-19.,(r0)+
	mov	$14.,r1
1:	com	(r0)+
	dec	r1
	bne	1b
	mov	$77777,(r0)

step:
	mov	G(sp),r2
	bic	$!1,r2
	dec	r2			/ r2 = -1 if g is even, or 0
	mov	ZETA(sp),r3
	mov	$-1,r1
	asl	r3
	adc	r1
	bis	r2,r1			/ r1 = 0 to exchange, or -1
	inc	r3
	bic	r1,r3
	inc	r3
	sub	r3,ZETA(sp)		/ -zeta - 2, or zeta - 1

	mov	sp,r0
	clr	r3
	mov	START(sp),r4
	jsr	pc,combine_from
	POINT(r0, G)
	jsr	pc,halve

	mov	U(sp),r3		/ will v be odd?
	bic	r2,r3
	add	V(sp),r3
	bic	$!1,r3
	mov	r3,-(sp)
	neg	r3
	bic	$!19.,r3		/ if so, add -19,
	add	$NUMBER,r0
	jsr	pc,combine
	clr	r3
	asr	(sp)+
	ror	r3
	add	r3,NUMBER-4(r0)		/   and 2^255
	adc	NUMBER-2(r0)
	jsr	pc,halve
	dec	LEFT(sp)
	beq	1f
	bit	$!360,LEFT(sp)		/ 16n more steps need only n + 1 words of f and g
	bne	step
	add	$ONEWORD,START(sp)
	br	step

1:	POINT(r0, V)			/ v = 512 p + f u, which is positive
	mov	$NUMBER-2,r1
	jsr	pc,mem_wipe
	mov	$256.,(r0)
	mov	F(sp),r1
	bic	$!2,r1
	asr	r1
	dec	r1			/ 0 if f = -1, or else -1
	clr	r2
	mov	$512.*19.,r3
	POINT(r0, U)
	jsr	pc,combine

	mov	V+30.(sp),r2		/ its bits from 255 up, times 19, go in g
	asl	r2
	mov	V+32.(sp),r2
	rol	r2
	mov	r2,r3
	asl	r2; asl r2; asl r2; add r3,r2; asl r2; add r3,r2
	POINT(r0, G)
	mov	$NUMBER,r1
	jsr	pc,mem_wipe
	mov	r2,G(sp)
	FIELD(fe_load, U, V)
	mov	OUT(sp),r0
	FIELD(fe_add, , U, G)
	add	$OUT+2,sp
	rts	pc

/ combine, combine_from: a step on two numbers, x and y, but for the halving.
/ It subtracts from y either x, or the complement of x and 1, or all ones and 1.
/ in:    r0 -> x, which y follows; r1 and r2 as at "step"; r3 = more to subtract;
/        for combine_from, r4 = words + n ONEWORD, to leave out the top n words
/ out:   r0 points past those of x
/ keeps: r1, r2
define(`COMBINE', `
	mov	(r0),r4
	mov	NUMBER(r0),$2
	sub	r4,$2; bic r1,$2; add $2,(r0)+
.if HASXOR
	xor	r1,r4
.endif
.if PDP1120
	mov	r1,$2; bic r4,$2; bic r1,r4; bis $2,r4
.endif
	bis	r2,r4
	clr	$2
	add	$1,r4; adc $2		/ the borrow in, and out
	sub	r4,NUMBER-2(r0); adc $2')dnl
define(`COMBINE2', `COMBINE(r3, r5) COMBINE(r5, r3)')dnl
combine:
	mov	$words,r4
combine_from:
	sub	r1,r3
	mov	r3,r5
	jmp	(r4)
words:
	COMBINE(r5, r3)
	FOR(`COMBINE2', 1, 8, 1)
	rts	pc

/ halve: halve an even number.
/ in:    r0 -> it
/ out:   nothing
/ keeps: r0-r5
define(`HALVE', `
	ror	-(r0)')dnl
halve:
	add	$NUMBER,r0
	asr	-(r0)
	FOR(`HALVE', 1, 16, 1)
	rts	pc
