include(prim/mlkem/modq.m4)dnl
/ Sums and products of polynomials, by the number-theoretic transform (FIPS 203, 4.3).

.globl	mlkem_add, mlkem_subtract, mlkem_ntt, mlkem_inverse_ntt, mlkem_multiply

/ mlkem_add, mlkem_subtract: f = f + g; f = f - g.
/ in:    r0 -> f, r1 -> g
/ out:   f
/ keeps: r2-r5
mlkem_add:
	jsr	r5,save_regs
	mov	r1,r2
	mov	$256.,r4
1:	mov	(r0),r3
	ADD_MOD((r2)+, r3)
	mov	r3,(r0)+
	sob	r4,1b
	rts	pc
mlkem_subtract:
	jsr	r5,save_regs
	mov	r1,r2
	mov	$256.,r4
1:	mov	(r0),r3
	sub	(r2)+,r3; LIFT(r3)
	mov	r3,(r0)+
	sob	r4,1b
	rts	pc

/ A layer of a transform works on runs of pairs (x, y), with a zeta for each run.
/ Registers: r2 -> x, r4 -> y, r5 the pairs left in the run.  Above sp:
ZETA = 0
NEXT = 2			/ its place in the table
LENGTH = 4			/ of a run
START = 6			/ the polynomial,
STOP = 8.			/   and its end
FRAME = 10.

/ BEGIN(zeta, length) makes that frame.  RUN starts a run at r2, and
/ UNTIL(run) goes on to the next, if the layer has one.
define(`BEGIN', `jsr	r5,save_regs
	mov	r0,-(sp); add $POLY,(sp); mov r0,-(sp)
	mov	$`'$2,-(sp); mov $`'$1,-(sp); clr -(sp)')dnl
define(`RUN', `mov	NEXT(sp),r5; mov (r5),(sp)
	mov	LENGTH(sp),r5; mov r2,r4; add r5,r4; add r5,r4')dnl
define(`UNTIL', `mov	r4,r2; cmp r2,STOP(sp); bne $1')dnl

/ mlkem_ntt: transform a polynomial.
/ in:    r0 -> it
/ out:   its transform, in its place
/ keeps: r2-r5
mlkem_ntt:
	BEGIN(zetas+2, 128.)
1:	mov	START(sp),r2
2:	RUN
3:	mov	(r4),r0			/ t = zeta y
	mul	(sp),r0
	REDUCE(r3)
	mov	(r2),r0			/ y = x - t
	sub	r3,r0; LIFT(r0)
	mov	r0,(r4)+
	ADD_MOD((r2), r3)		/ x = x + t
	mov	r3,(r2)+
	sob	r5,3b
	add	$2,NEXT(sp)
	UNTIL(2b)
	asr	LENGTH(sp)
	cmp	LENGTH(sp),$1
	bne	1b
	add	$FRAME,sp
	rts	pc

/ mlkem_inverse_ntt: undo that.
/ in:    r0 -> a transform
/ out:   the polynomial, in its place
/ keeps: r2-r5
mlkem_inverse_ntt:
	BEGIN(zetas+254., 2)
1:	mov	START(sp),r2
2:	RUN
3:	mov	(r4),r0
	mov	(r2),r3
	sub	r3,r0			/ t = y - x + q
	add	$Q,r0
	ADD_MOD((r4), r3)		/ x = x + y
	mov	r3,(r2)+
	mul	(sp),r0			/ y = zeta t
	REDUCE(r3)
	mov	r3,(r4)+
	sob	r5,3b
	sub	$2,NEXT(sp)
	UNTIL(2b)
	aslb	LENGTH(sp)
	bcc	1b

	mov	$256.,r5
1:	mov	-(r2),r0
	mul	$3303.,r0		/ the inverse of 128
	REDUCE(r3)
	mov	r3,(r2)
	sob	r5,1b
	add	$FRAME,sp
	rts	pc

/ mlkem_multiply: h = h + f g, for transforms.
/ in:    r0 -> h, r1 -> f, r2 -> g
/ out:   h
/ keeps: r2-r5
mlkem_multiply:
	jsr	r5,save_regs
	mov	r1,r4
	mov	r2,r5
	mov	$zetas+128.,-(sp)
	mov	r0,-(sp)
1:	mov	2(sp),r0; mov (r0),-(sp)	/ gamma is a zeta for one pair,
	jsr	pc,pair
	neg	(sp)			/   and its negative for the next
	add	$Q,(sp)
	jsr	pc,pair
	tst	(sp)+
	add	$2,2(sp)
	cmp	2(sp),$zetas+256.
	bne	1b
	cmp	(sp)+,(sp)+
	rts	pc

/ STORE adds the two products in r0-r3, which come to less than 2 q^2, into the next word of h.
define(`STORE', `add	r3,r1; adc r0; add r2,r0
	mov	4(sp),r2; add (r2),r1; adc r0
	REDUCE(r3)
	mov	r3,(r2)+; mov r2,4(sp)')dnl

/ pair: h0 + h1 X gains (f0 + f1 X)(g0 + g1 X), where X^2 = gamma.
/ in:    r4 -> f0, r5 -> g0; on the stack, gamma and then a pointer to h0
/ out:   the three pointers are past those words
/ keeps: nothing
pair:
	mov	2(r4),r0; mul 2(r5),r0
	REDUCE(r2)
	mul	2(sp),r2
	mov	(r4),r0; mul (r5),r0
	STORE
	mov	(r5)+,r0; mov (r5)+,r2
	mul	(r4)+,r2; mul (r4)+,r0
	STORE
	rts	pc

.data

/ 17 to the power of each number of seven bits, read backwards (FIPS 203, appendix A).
zetas:
	1.; 1729.; 2580.; 3289.; 2642.; 630.; 1897.; 848.
	1062.; 1919.; 193.; 797.; 2786.; 3260.; 569.; 1746.
	296.; 2447.; 1339.; 1476.; 3046.; 56.; 2240.; 1333.
	1426.; 2094.; 535.; 2882.; 2393.; 2879.; 1974.; 821.
	289.; 331.; 3253.; 1756.; 1197.; 2304.; 2277.; 2055.
	650.; 1977.; 2513.; 632.; 2865.; 33.; 1320.; 1915.
	2319.; 1435.; 807.; 452.; 1438.; 2868.; 1534.; 2402.
	2647.; 2617.; 1481.; 648.; 2474.; 3110.; 1227.; 910.
	17.; 2761.; 583.; 2649.; 1637.; 723.; 2288.; 1100.
	1409.; 2662.; 3281.; 233.; 756.; 2156.; 3015.; 3050.
	1703.; 1651.; 2789.; 1789.; 1847.; 952.; 1461.; 2687.
	939.; 2308.; 2437.; 2388.; 733.; 2337.; 268.; 641.
	1584.; 2298.; 2037.; 3220.; 375.; 2549.; 2090.; 1645.
	1063.; 319.; 2773.; 757.; 2099.; 561.; 2466.; 2594.
	2804.; 1092.; 403.; 1026.; 1143.; 2150.; 2775.; 886.
	1722.; 1212.; 1874.; 1029.; 2110.; 2935.; 885.; 2154.
