include(prim/curve25519/fieldcall.m4)dnl
include(prim/curve25519/frame.m4)dnl
/ Checking an Ed25519 signature (RFC 8032, 5.1.7).  All is public, so this branches.
/
/ The rule is libsodium's.  S is below L.  The key A and R are points in their one
/ proper spelling, and neither has an order of 8 or less.  And S B - R - k A is the
/ neutral point, as it stands and not times 8.
/
/ The curve has 8 L points, so an odd t below L takes no other point to the neutral one.
/ With t and r = t k from scalar_shorten, the test is made on (t S) B - t R - r A,
/ which needs half the doublings.

.globl	ed25519_verify

POINTS = 0			/ the frame of ed25519_verify: R and A;
FACTORS = POINTS+64.		/ k, and then t and r;
PRODUCT = FACTORS+64.		/ t S, and S
OWN = PRODUCT+64.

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
	POINT(r0, PRODUCT+32.)
	jsr	pc,mem_copy
	mov	$scalar_order+32.,r1
1:	cmp	-(r1),-(r0)
	blo	9f
	bhi	1f
	cmp	r1,$scalar_order
	bne	1b
	sec
	br	9f

1:	POINT(r0, POINTS+32.)
	mov	r5,r1
	jsr	pc,mem_copy
	mov	sp,r1			/ r0 -> FACTORS
	asl	r2
	jsr	pc,ed25519_hash
	POINT(r5, FACTORS)
	mov	r5,r0
	jsr	pc,scalar_reduce
	mov	r5,r0
	jsr	pc,scalar_shorten
	POINT(r3, PRODUCT)
	mov	r3,r0
	mov	$32.,r1
	jsr	pc,mem_wipe
	mov	r3,r0
	mov	r5,r1
	jsr	pc,scalar_muladd
	mov	r3,r0
	jsr	pc,scalar_even
	mov	r3,r0
	mov	r3,r1
	mov	sp,r2
	mov	OWN(sp),r3
	jsr	pc,combine
9:	rol	r0
	add	$OWN+2,sp
	ror	r0
	rts	pc

/ Under combine's frame, each of R and A has a block.  First come the digits of its factor,
/ which are 0, or odd and from -7 to 7.  Three 0s follow one that is not, so it fills those
/ four bits: the highest is 1, and the rest are its own bits 3, 2 and 1.  Then come the
/ point and 3, 5 and 7 times it, each as Y + X, Y - X, 2 d T and 2 Z.
MULTIPLE = 4*FE_SIZE
MULTIPLES = 32.
BLOCK = MULTIPLES+[4*MULTIPLE]
BLOCKS = -[2+BLOCK+BLOCK]
SAVED = BLOCKS+MULTIPLES+MULTIPLE	/ until R's multiples are made: a point's x and y,
TWICE = SAVED+[2*MULTIPLE]		/   and its double

/ combine: make that test.  The comb shares the last of the doublings.
/ in:    r0 -> 32 bytes to spoil, r1 -> t S, made even; r2 -> R, A, t and r, of which
/        the last two are destroyed; r3 and r4 as for curve_frame
/ out:   carry set if it fails, or either point is refused
/ keeps: r2-r5
combine:
	jsr	r5,curve_frame
	add	$BLOCKS+2,sp
	AT(r0, BLOCKS+BLOCK)		/ A's first, while R's is free
	mov	OPERAND(r5),r1
	add	$32.,r1
	jsr	pc,prepare
	bcs	9f
	mov	sp,r0
	mov	OPERAND(r5),r1
	jsr	pc,prepare
	bcs	9f
	jsr	pc,comb_recode
	RUN(neutral)
	clr	SPARE(r5)
	mov	$252.,ROUND(r5)
1:	mov	MULTIPLES-2(sp),r0	/ leading zeros need no doubling, until the comb joins in
	bis	BLOCK+MULTIPLES-2(sp),r0
	bmi	2f
	cmp	ROUND(r5),$32.
	beq	2f
	jsr	pc,digits
	dec	ROUND(r5)
	br	1b

1:	RUN(edwards_double)
2:	jsr	pc,digits
	jsr	pc,comb_round
	dec	ROUND(r5)
	bpl	1b
	RUN(is_neutral)
	adc	ROUND(r5)		/ which is -1
	neg	ROUND(r5)
9:	mov	r5,r0
	dec	r0; dec r0
	mov	r0,sp
	rts	pc

/ digits: take the next digit from each block, and subtract that multiple from the point.
/ add_from: add or subtract, as MASK says, a point that is in the multiples' form.
/ in:    r5 -> the frame; for add_from, r1 -> that point, after edwards_extend
/ out:   the point
/ keeps: r5
digits:
	AT(r0, BLOCKS)
	jsr	pc,1f
	AT(r0, BLOCKS+BLOCK)
1:	mov	30.(r0),r2
	bpl	1f
	bic	$170000,30.(r0)
1:	mov	$4,r1
	clc
1:	rol	(r0)+; rol (r0)+; rol (r0)+; rol (r0)+
	dec	r1
	bne	1b
	asl	r2
	bcs	1f
	rts	pc
1:	mov	r0,r1			/ -> the multiples
	clr	MASK(r5)
	tst	r2
	bpl	1f
	com	r2
	com	MASK(r5)
	br	1f
2:	add	$MULTIPLE,r1
1:	sub	$20000,r2
	bcc	2b
	mov	r1,-(sp)
	RUN(edwards_extend)
	mov	(sp)+,r1
add_from:
	AT(r0, PLUS)
	jsr	pc,three
	AT(r0, Z)
	jsr	pc,fe_copy
	RUN(scale)
	mov	$edwards_add,r0
	jmp	curve_run

/ prepare: read a point, and fill its block.
/ in:    r0 -> the block, r1 -> the point's bytes, which its factor lies 64 past; r5 -> the frame
/ out:   carry set if the point is refused
/ keeps: r5
prepare:
	mov	r1,-(sp)
	mov	r0,-(sp)
	jsr	pc,edwards_decode
	bcs	9f
	RUN(save)
	RUN(edwards_double)
	AT(r0, TWICE)
	jsr	pc,keep
	RUN(restore)
	mov	(sp),r0
	add	$MULTIPLES,r0
	br	2f
1:	mov	r0,-(sp)
	mov	$-1,MASK(r5)
	AT(r1, TWICE)
	jsr	pc,add_from
	mov	(sp)+,r0
2:	jsr	pc,keep
	mov	r0,r1
	sub	(sp),r1
	cmp	r1,$BLOCK
	bne	1b
	mov	(sp),r4
	mov	2(sp),r3
	add	$64.,r3
	jsr	pc,recode
	clc
9:	mov	(sp)+,r0
	mov	(sp)+,r1
	rts	pc

/ keep: store the point in the multiples' form.
/ in:    r0 -> room for it, r5 -> the frame
/ out:   r0 points past it; the point, as from edwards_extend
/ keeps: r5
keep:
	mov	r0,-(sp)
	RUN(edwards_extend)
	RUN(as_multiple)
	mov	(sp)+,r0
	AT(r1, PLUS)
	jsr	pc,three
	AT(r1, Z)
	jmp	fe_copy

/ three: copy three elements.
/ in:    r0 -> destination, r1 -> source
/ out:   r0 and r1 point past them
/ keeps: r3-r5
three:
	jsr	pc,fe_copy
	jsr	pc,fe_copy
	jmp	fe_copy

/ recode: make the digits of a factor, whose size is below L.
/ in:    r3 -> its 16 words, with a sign, which are destroyed; r4 -> 16 words for the digits
/ out:   the digits
/ keeps: r3-r5
recode:
	mov	$256.,-(sp)
	clr	r2			/ the bits of a digit that are yet to go out
1:	bit	$1,(r3)
	beq	3f
	mov	(r3),r2
	bic	$!15.,r2
	sub	r2,(r3)
	add	$16.,r2
	asr	r2
	bit	$4,r2
	beq	3f
	mov	r3,r0			/ it is negative
	add	$16.,(r0)+
	mov	$15.,r1
2:	adc	(r0)+
	dec	r1
	bne	2b
3:	mov	r3,r0
	add	$32.,r0
	mov	-2(r0),r1
	asl	r1
	jsr	pc,halve
	mov	r4,r0
	add	$32.,r0
	asr	r2
	jsr	pc,halve
	dec	(sp)
	bne	1b
	tst	(sp)+
	rts	pc

/ halve: shift 16 words down by a bit.
/ in:    r0 points past them; carry = the bit to shift in
/ out:   nothing
/ keeps: r2-r5
halve:
	mov	$4,r1
1:	ror	-(r0); ror -(r0); ror -(r0); ror -(r0)
	dec	r1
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
as_multiple:
	OP(fe_copy, PLUS, Y)
	OP(fe_copy, MINUS, X)
	OP(edwards_load_d, DXY)
	OP(fe_add, DXY, DXY, DXY)
	OP(fe_mul, DXY, DXY, T)
	OP(fe_add, Z, G, G)
	END
scale:	OP(fe_mul, G, G, Z)
	END
neutral:
	OP(fe_sub, E, E, E)
	OP(fe_one, F)
	OP(fe_one, G)
	OP(fe_one, H)
	END
is_neutral:
	OP(fe_sub, T, H, F)		/ y = 1 only there
	OP(fe_store, T, T)
	END
