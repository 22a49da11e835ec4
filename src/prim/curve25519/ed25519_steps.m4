include(prim/curve25519/frame.m4)dnl
/ Sums of stored points, for checking a signature by a table.  All is public, so this branches.
/
/ A stored point is three elements: (y + x)/2, (y - x)/2 and d x y.  A sum is a string of
/ steps.  "+" adds the next point of a list, "-" subtracts it, and "d" doubles what there
/ is so far, which the first step may not do.

.globl	ed25519_store, ed25519_sum, ed25519_commitment

/ ed25519_store: store a public key.
/ in:    r1 -> its 32 bytes; r2 -> a word that points to room for the point;
/        r0 -> 32 bytes to spoil; r3 and r4 as for curve_frame
/ out:   the point; carry set if edwards_decode refuses it
/ keeps: r2-r5
ed25519_store:
	jsr	r5,curve_frame
	AT(r1, SCALAR)
	jsr	pc,edwards_decode
	bcc	1f
	rts	pc

/ ed25519_sum: store a sum.
/ in:    r2 -> three words, which point to room for it, to the list and to the steps;
/        r0 -> 32 bytes to spoil, r1 -> any 32; r3 and r4 as for curve_frame
/ out:   the point
/ keeps: r2-r5
ed25519_sum:
	jsr	r5,curve_frame
	mov	$-1,ROUND(r5)		/ which comb_round ignores, and those below it
	jsr	pc,walk
1:	RUN(twice_z)
	RUN(affine)
	RUN(stored)
	mov	*OPERAND(r5),r0
	AT(r1, PLUS)
	jsr	pc,three
	clc
	rts	pc

/ ed25519_commitment: work out what a signature's R should be: S B, and a sum that stands
/ for -k A.  The comb shares the doublings, so there must be at least its SPACING less 1.
/ in:    r0 -> 32 bytes for it, r1 -> S, made even; r2 -> the count of doublings, and then
/        words that point to the list and to the steps; r3 and r4 as for curve_frame
/ out:   the bytes; carry set if the point has an order of 8 or less
/ keeps: r2-r5
ed25519_commitment:
	jsr	r5,curve_frame
	jsr	pc,comb_recode
	mov	*OPERAND(r5),ROUND(r5)
	jsr	pc,walk
	RUN(once_z)
	RUN(affine)
	RUN(edwards_is_small)
	bcs	1f
	RUN(bytes)
	aslb	X+31.(r5)
	asr	Y(r5)
	rorb	X+31.(r5)		/ which clears the carry
1:	rts	pc

/ walk: take the steps.  Before each doubling, and at the end, the comb has a round.
/ in:    r5 -> the frame
/ out:   the point at E, F, G and H
/ keeps: r5
walk:
	mov	OPERAND(r5),r0
	mov	2(r0),-(sp)		/ -> the next point
	mov	4(r0),-(sp)		/ -> the next step
	mov	$comb_first,-(sp)
	br	2f
1:	RUN(edwards_extend)
	mov	$edwards_add,-(sp)
2:	clr	MASK(r5)
	cmpb	*2(sp),$'-
	sbc	MASK(r5)		/ "+" is the lower
	AT(r0, PLUS)
	mov	4(sp),r1
	add	$STORED_POINT,4(sp)
	jsr	pc,three
	mov	(sp)+,r0
3:	jsr	pc,curve_run
	inc	(sp)
	cmpb	*(sp),$'d
	beq	4f
	tstb	*(sp)
	bne	1b
	cmp	(sp)+,(sp)+
	jmp	comb_round
4:	jsr	pc,comb_round
	dec	ROUND(r5)
	mov	$edwards_double,r0
	br	3b

/ three: copy three elements.
/ in:    r0 -> destination, r1 -> source
/ out:   nothing
/ keeps: r3-r5
three:
	jsr	pc,fe_copy
	jsr	pc,fe_copy
	jmp	fe_copy

.data
once_z:	OP(fe_mul, Z, F, G)
	END
twice_z:
	OP(fe_add, Z, F, F)
	OP(fe_mul, Z, Z, G)
	END

/ After those, this leaves x and y at E and H, or their halves.
affine:	OP(fe_invert, Z, Z)
	OP(fe_mul, E, E, F)
	OP(fe_mul, E, E, Z)
	OP(fe_mul, H, H, G)
	OP(fe_mul, H, H, Z)
	END
stored:	OP(fe_add, PLUS, H, E)
	OP(fe_sub, MINUS, H, E)
	OP(fe_add, E, E, E)
	OP(fe_add, H, H, H)
	OP(edwards_load_d, DXY)
	OP(fe_mul, DXY, DXY, E)
	OP(fe_mul, DXY, DXY, H)
	END
bytes:	OP(fe_store, X, H)
	OP(fe_store, Y, E)
	END
