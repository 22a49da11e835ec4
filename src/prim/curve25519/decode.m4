include(prim/curve25519/frame.m4)dnl
/ Reading one of Ed25519's points (RFC 8032, 5.1.3).  It is public, so this branches.

.globl	edwards_decode, edwards_load_d, edwards_is_small

BYTES = PLUS			/ the encoding
U = X				/ x^2 = u/v
V = Y
ONES = MINUS			/ (u v)^(2^k - 1)

/ edwards_decode: find the point that 32 bytes stand for.
/ in:    r1 -> them, r5 -> the frame
/ out:   x at E, y at H, and 1 at F and G; carry set if y is p or more, or there is no
/        such point, or its order is 8 or less
/ keeps: r5
edwards_decode:
	AT(r0, BYTES)
	mov	$32.,r2
	jsr	pc,mem_copy
	clr	SPARE(r5)
	aslb	-(r0)
	rol	SPARE(r5)		/ 1 if x is to be odd
	rorb	(r0)
	RUN(quotient)
	AT(r0, BYTES)
	AT(r1, T)
	mov	$32.,r2
	jsr	pc,mem_differ
	bcs	9f

/ x = u (u v)^(2^252 - 3), or that times the root of -1.  k goes from 1 to 250,
/ doubling, and gaining each of 250's bits in turn.
	mov	$1,-(sp)
	mov	$172400,-(sp)		/ those after the first, and a mark
1:	RUN(square)
	mov	2(sp),ROUND(r5)
	asl	2(sp)
	br	3f
2:	RUN(again)
3:	dec	ROUND(r5)
	bne	2b
	RUN(doubled)
	asl	(sp)
	bcc	4f
	inc	2(sp)
	RUN(one_more)
4:	cmp	(sp),$100000
	bne	1b
	cmp	(sp)+,(sp)+
	RUN(root)
	bcs	1f
	RUN(other_root)
	bcc	8f

1:	RUN(least)
	add	E(r5),SPARE(r5)
	asr	SPARE(r5)
	bcc	1f
	RUN(negate)
1:	mov	$edwards_is_small,r0
	jmp	curve_run
8:	sec
9:	rts	pc

/ edwards_load_d, load_i: in a formula, d = the curve's constant, or a root of -1.
/ in, out and keeps: as for the field's routines
edwards_load_d:
	mov	$d,r1
	jmp	fe_load
load_i:
	mov	$i,r1
	jmp	fe_load

.data
quotient:
	OP(fe_load, T, BYTES)
	OP(fe_store, T, T)		/ the least spelling of y
	OP(fe_load, H, BYTES)
	OP(fe_one, F)
	OP(fe_one, G)
	OP(fe_sqr, U, H)
	OP(edwards_load_d, V)
	OP(fe_mul, V, V, U)
	OP(fe_add, V, V, F)		/ d y^2 + 1
	OP(fe_sub, U, U, F)		/ y^2 - 1
	OP(fe_mul, Z, U, V)
	OP(fe_copy, ONES, Z)
	END
square:	OP(curve_step, EACH_STEP)
	OP(fe_sqr, E, ONES)
	END
again:	OP(fe_sqr, E, E)
	END
doubled:
	OP(fe_mul, ONES, ONES, E)
	END
one_more:
	OP(fe_sqr, ONES, ONES)
	OP(fe_mul, ONES, ONES, Z)
	END
root:	OP(fe_sqr, E, ONES)
	OP(fe_sqr, E, E)
	OP(fe_mul, E, E, Z)
	OP(fe_mul, E, E, U)
	OP(fe_sqr, Z, E)
	OP(fe_mul, Z, Z, V)
	OP(fe_sub, T, Z, U)
	OP(fe_store, T, T)		/ is v x^2 = u?
	END
other_root:
	OP(load_i, T)
	OP(fe_mul, E, E, T)
	OP(fe_add, T, Z, U)
	OP(fe_store, T, T)		/ was it -u?
	END
least:	OP(fe_store, E, E)
	OP(fe_load, E, E)
	END
negate:	OP(fe_sub, T, E, E)
	OP(fe_sub, E, T, E)
	END

/ Set the carry if x at E and y at H have an order of 8 or less: x = 0 for 1 and 2,
/ y = 0 for 4, and x^2 + y^2 = 0 for 8.
edwards_is_small:
	OP(fe_sqr, T, E)
	OP(fe_sqr, Z, H)
	OP(fe_add, T, T, Z)
	OP(fe_mul, T, T, E)
	OP(fe_mul, T, T, H)
	OP(fe_store, T, T)
	END

/ -121665/121666
d:	074243; 011531; 046712; 072753; 154253; 040501; 005115; 000160
	164230; 073571; 040171; 106307; 177163; 025557; 066356; 051003
/ 2^((p - 1)/4)
i:	120260; 045016; 015447; 142356; 162170; 126457; 014006; 027503
	153647; 036773; 000231; 025515; 157413; 047701; 022200; 025603
