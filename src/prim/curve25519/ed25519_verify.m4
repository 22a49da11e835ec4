include(prim/curve25519/frame.m4)dnl
/ Checking an Ed25519 signature (RFC 8032, 5.1.7).  All is public, so this branches.
/
/ The rule is libsodium's.  S is below L.  The key A and R are points in their one
/ proper spelling, and neither has an order of 8 or less.  And R = S B - k A, as it
/ stands and not times 8.

.globl	ed25519_verify

POINTS = 0			/ the frame of ed25519_verify: R and A;
HASH = POINTS+64.		/ k;
SUM = HASH+64.			/ S, and then S B - k A
OWN = SUM+32.

define(`OURS', `mov	sp,$1; add $[$2],$1')dnl

/ ed25519_verify: check a signature.  The operands may be at any address.
/ in:    r0 -> its 64 bytes, r1 -> the public key's 32, r2 -> two words: the message's
/        address and length; r3 and r4 as for curve_frame
/ out:   carry set if it is refused
/ keeps: r2-r5
ed25519_verify:
	jsr	r5,save_regs
	mov	r3,-(sp)
	sub	$OWN,sp
	mov	r2,r3
	mov	r1,r5
	mov	r0,r1
	mov	sp,r0
	mov	$32.,r2
	jsr	pc,mem_copy
	OURS(r0, SUM)
	jsr	pc,mem_copy
	OURS(r0, POINTS+32.)
	mov	r5,r1
	jsr	pc,mem_copy
	mov	sp,r1			/ r0 -> HASH
	asl	r2
	jsr	pc,ed25519_hash
	OURS(r0, HASH)
	jsr	pc,scalar_reduce
	OURS(r0, SUM)
	jsr	pc,scalar_check
	bcs	1f
	OURS(r0, SUM)
	jsr	pc,scalar_even
	OURS(r0, SUM)
	mov	r0,r1
	OURS(r2, POINTS+32.)
	mov	OWN(sp),r3
	jsr	pc,combine
	bcs	1f
	mov	sp,r0
	OURS(r1, SUM)
	mov	$32.,r2
	jsr	pc,mem_differ
1:	rol	r0
	add	$OWN+2,sp
	ror	r0
	rts	pc

/ Under combine's frame are A, 3A ... 15A, each as Y + X, Y - X, 2 d T and 2 Z, and the
/ digits of k.  Those are 0, or odd and from -15 to 15, with about one in six not 0.
MULTIPLE = 4*FE_SIZE
ZZ = -[2+FE_SIZE]		/ the last of the multiple that is being added
MULTIPLES = ZZ-[8.*MULTIPLE]
DIGITS = MULTIPLES-256.
TWICE = DIGITS			/ before the digits are made: 2A,
SAVED = TWICE+MULTIPLE		/   and A's x and y

/ combine: S B - k A, encoded.  The comb shares the last of k's doublings.
/ in:    r0 -> 32 bytes for it, r1 -> S, made even; r2 -> A, and k after it, which is
/        destroyed; r3 and r4 as for curve_frame
/ out:   the bytes; carry set if A is refused, or the result has a small order
/ keeps: r2-r5
combine:
	jsr	r5,curve_frame
	mov	OPERAND(r5),r1
	jsr	pc,edwards_decode
	bcs	9f
	add	$DIGITS+2,sp
	jsr	pc,tabulate
	jsr	pc,recode
	jsr	pc,comb_recode
	RUN(neutral)
	clr	SPARE(r5)
	mov	$254.,r0		/ leading zeros need no doubling, until the comb joins in
1:	dec	r0
	mov	r0,r1; add sp,r1
	tstb	(r1)
	bne	2f
	cmp	r0,$32.
	bhi	1b
2:	mov	r0,ROUND(r5)
	br	2f

1:	RUN(edwards_double)
2:	mov	ROUND(r5),r0
	add	sp,r0
	movb	(r0),r0
	beq	3f
	jsr	pc,subtract
3:	jsr	pc,comb_round
	dec	ROUND(r5)
	bpl	1b

	sub	$DIGITS+2,sp
	RUN(edwards_affine)
	RUN(edwards_is_small)
	bcs	9f
	jmp	edwards_encode
9:	rts	pc

/ subtract: subtract a multiple of A from the point.
/ add_from: add or subtract, as MASK says, a point that is in the multiples' form.
/ in:    r0 = a digit, not 0; for add_from, r1 -> that point; r5 -> the frame
/ out:   the point
/ keeps: r5
subtract:
	mov	r0,-(sp)
	RUN(edwards_extend)
	clr	MASK(r5)
	mov	(sp)+,r0
	bpl	1f
	neg	r0
	com	MASK(r5)
1:	AT(r1, MULTIPLES-MULTIPLE)
1:	add	$MULTIPLE,r1
	sub	$2,r0
	bpl	1b
add_from:
	AT(r0, PLUS)
	jsr	pc,three
	AT(r0, ZZ)
	jsr	pc,fe_copy
	RUN(scale)
	mov	$edwards_add,r0
	jmp	curve_run

/ tabulate: make the odd multiples of the point.
/ in:    r5 -> the frame, with x at E, y at H and 1 at F and G
/ out:   MULTIPLES
/ keeps: r5
tabulate:
	RUN(save)
	RUN(edwards_double)
	AT(r0, TWICE)
	jsr	pc,keep
	RUN(restore)
	AT(r0, MULTIPLES)
	br	2f
1:	mov	r0,-(sp)
	mov	$-1,MASK(r5)
	AT(r1, TWICE)
	jsr	pc,add_from
	mov	(sp)+,r0
2:	jsr	pc,keep
	AT(r1, ZZ)
	cmp	r0,r1
	bne	1b
	rts	pc

/ keep: store the point in the multiples' form.
/ in:    r0 -> room for it, r5 -> the frame
/ out:   r0 points past it; X, Y, Z and T, as from edwards_extend
/ keeps: r5
keep:
	mov	r0,-(sp)
	RUN(edwards_extend)
	RUN(prepare)
	mov	(sp)+,r0
	AT(r1, PLUS)
	jsr	pc,three
	AT(r1, ZZ)
	jmp	fe_copy

/ three: copy three elements.
/ in:    r0 -> destination, r1 -> source
/ out:   r0 and r1 point past them
/ keeps: r3-r5
three:
	jsr	pc,fe_copy
	jsr	pc,fe_copy
	jmp	fe_copy

/ recode: make the digits of k, low first.
/ in:    r5 -> the frame
/ out:   DIGITS
/ keeps: r5
recode:
	AT(r4, DIGITS)
	mov	$254.,r3
1:	mov	OPERAND(r5),r0
	add	$32.,r0			/ -> k
	clr	r2
	bit	$1,(r0)
	beq	2f
	mov	(r0),r2
	add	$16.,r2
	bic	$!31.,r2
	sub	$16.,r2			/ k modulo 32, with a sign
2:	movb	r2,(r4)+
	mov	$15.,r1
	sub	r2,(r0)+		/ only a negative digit can carry,
	bit	$100000,r2
	beq	4f
	bcs	4f			/   which shows as no borrow
	sec
3:	adc	(r0)+
	dec	r1
	bne	3b
4:	mov	OPERAND(r5),r0
	add	$64.,r0			/ which clears the carry
	mov	$16.,r1
5:	ror	-(r0)
	dec	r1
	bne	5b
	dec	r3
	bne	1b
	rts	pc

.data
save:	OP(fe_copy, SAVED, E)
	OP(fe_copy, SAVED+FE_SIZE, H)
	END
restore:
	OP(fe_one, F)
	OP(fe_one, G)
	OP(fe_copy, E, SAVED)
	OP(fe_copy, H, SAVED+FE_SIZE)
	END
prepare:
	OP(fe_add, PLUS, Y, X)
	OP(fe_sub, MINUS, Y, X)
	OP(edwards_load_d, DXY)
	OP(fe_add, DXY, DXY, DXY)
	OP(fe_mul, DXY, DXY, T)
	OP(fe_add, ZZ, Z, Z)
	END
scale:	OP(fe_mul, Z, Z, ZZ)
	END
neutral:
	OP(fe_sub, E, E, E)
	OP(fe_one, F)
	OP(fe_one, G)
	OP(fe_one, H)
	END
