include(`prim/util/for.m4')changecom(`/')dnl
/ Poly1305's arithmetic for machines with MUL; see poly1305.s.  No address
/ depends on a secret, and no operand of MUL is negative.
/
/ On an 11/40 this is slower than tables.  MUL is signed, which holds limbs to
/ 13 bits, and a block takes 55 multiplications where the plain way takes 100.
/
/ A number is ten limbs, 13 bits apart.  With R[i] = r << 13i (mod p) worked
/ out beforehand, limb j of h*r is the sum of h[i] * R[i][j], and Winograd's
/ identity makes that sum with five multiplications instead of ten:
/
/	h0*R0 + h1*R1 = (h0 + R1) * (h1 + R0) - h0*h1 - R0*R1
/
/ The h0*h1 terms are the same for every limb, and the R0*R1 terms for every
/ block.  So the table has, for each j: minus the sum of the R0*R1 terms (two
/ words, high first), then R[1][j], R[0][j], R[3][j], R[2][j] and so on.
/
/ Bounds: every limb is under 2^13, except that R's may be 5 more, and limb 1
/ of h 2^7 more.  So a factor is under 2^15, and a limb of the product, with
/ the block and the carry, is under 2^30.

.globl	poly_setup, poly_blocks, poly_value, POLY_ROOM

POLY_ROOM = 0
LIMB = 17777
COLUMN = 24.			/ the table's bytes for one j

/ poly_blocks' variables, from sp.
H = 0				/ h
NEW = 20.			/ h*r + block
CROSS = 40.			/ the sum of the h0*h1 terms, high word first
LOCALS = 44.
PAD = 44.			/ bit 128 of each block, as it lies in limb 9
NEXT = 46.			/ the next block
LIMIT = 48.			/ the end of the blocks
CONTEXT = 50.

/ r2:r3 += r0:r1, high words first as MUL has them.
define(`SUM', `	add	r1,r3; adc r2; add r0,r2
')dnl

/ Two limbs of the new h become the present ones, and add their product.
define(`ADOPT', `	mov	(r5)+,r0; mov r0,(r4)+; mov (r5),(r4)+
	mul	(r5)+,r0
SUM()')dnl

define(`PAIR', `	mov	(r4)+,r0; add (r5)+,r0
	mov	(r4)+,r1; add (r5)+,r1
	mul	r1,r0
SUM()')dnl

/ BLOCKWORD(k, j): word k of the block starts in limb j.
define(`BLOCKWORD', `	mov	NEXT(sp),r1; mov eval(2*$1).(r1),r1; clr r0
	ashc	$`'eval(16*$1-13*$2).,r0
SUM()')dnl

/ PRODUCT(j): limb j.  Its carry has 17 bits, and goes to the next in r3 and C,
/ since three places to the left are quicker than 13 to the right.
define(`PRODUCT', `
	mov	(r5)+,r2`'ifelse($1, 0, , `; adc r2')
	add	(r5)+,r3; adc r2
	sub	CROSS+2(sp),r3; sbc r2; sub CROSS(sp),r2
	mov	sp,r4
FOR(`PAIR', 1, 5, 1)dnl
ifelse($1, 0, , $1, 5, , $1, 9, `	add	PAD(sp),r3; adc r2
', `BLOCKWORD(eval($1-($1>5)), $1)')dnl
	mov	r3,r0; bic $!LIMB,r0; mov r0,NEW+eval(2*$1).(sp)
	ifelse($1, 9, `ashc	$-13.,r2', `ashc	$`'3,r2; mov r2,r3')
')dnl

/ JOIN(j): add limb j in its place, and store a word if that fills one.
define(`JOIN', `	mov	(r5)+,r1; clr r0; ashc $`'eval(13*$1%16).,r0
SUM()ifelse(eval(13*$1%16<3), 1, , `	mov	r3,(r4)+; mov r2,r3; clr r2
')')dnl

/ poly_setup: fill the table, and set h = 0.
/ in:    r0 -> context, r1 -> r, clamped, even, in nine words
/ out:   nothing
/ keeps: r2-r5
poly_setup:
	jsr	r5,save_regs
	mov	r0,-(sp)
	mov	r1,r4			/ cut r into limbs, where h will be
	mov	r0,r5
	clr	r2			/ the next limb's bit in the word at r4
	mov	$10.,r3
1:	mov	(r4),r1
	mov	2(r4),r0
	neg	r2
	ashc	r2,r0
	neg	r2
	bic	$!LIMB,r1
	mov	r1,(r5)+
	add	$13.,r2
	cmp	r2,$16.
	blos	2f
	sub	$16.,r2
	tst	(r4)+
2:	sob	r3,1b

	clr	r3			/ for each i, as 2i:
1:	mov	$2,r4			/ store R[i], in the other place of its pair,
	xor	r3,r4
	mov	(sp),r5
	add	r5,r4
	mov	$10.,r2
2:	mov	(r5)+,PO_TABLE+4(r4)
	add	$COLUMN,r4
	sob	r2,2b
	mov	-(r5),r0		/ and move up a limb: 2^130 = 5
	mov	$9.,r2
2:	mov	-(r5),2(r5)
	sob	r2,2b
	mul	$5,r0
	mov	r1,(r5)
	bic	$!LIMB,(r5)+
	ashc	$3,r0
	add	r0,(r5)
	add	$2,r3
	cmp	r3,$20.
	bne	1b

	mov	(sp),r5			/ for each j, the R0*R1 terms
	add	$PO_TABLE,r5
	mov	$10.,-(sp)
1:	cmp	(r5)+,(r5)+
	clr	r2
	clr	r3
	mov	$5,r4
2:	mov	(r5)+,r0
	mul	(r5)+,r0
	sub	r1,r3; sbc r2; sub r0,r2
	sob	r4,2b
	mov	r2,-COLUMN(r5)
	mov	r3,2-COLUMN(r5)
	dec	(sp)
	bne	1b
	tst	(sp)+
	mov	(sp)+,r0
	mov	$20.,r1
	jmp	mem_wipe

/ poly_blocks: h = h*r + block (mod p), for each block.
/ in:    r0 -> context, r1 -> blocks, even; r2 = bytes, at least one block;
/        r3 = bit 128 of every block
/ out:   r1 points past the blocks
/ keeps: r2-r5
poly_blocks:
	jsr	r5,save_regs
	mov	r0,-(sp)		/ CONTEXT
	add	r1,r2
	mov	r2,-(sp)		/ LIMIT
	mov	r1,-(sp)		/ NEXT
	ash	$11.,r3
	mov	r3,-(sp)		/ PAD
	sub	$LOCALS,sp
	mov	r0,r5			/ r5 -> the new h

1:	mov	sp,r4
	clr	r2
	clr	r3
FOR(`ADOPT', 1, 5, 1)dnl
	mov	r2,CROSS(sp)
	mov	r3,CROSS+2(sp)
	mov	NEXT(sp),r3		/ word 0 of the block
	mov	(r3),r3
	mov	CONTEXT(sp),r5
	add	$PO_TABLE,r5
FOR(`PRODUCT', 0, 9, 1)dnl

	mov	r2,r0			/ the last carry is under 2^17, and comes
	mov	r3,r1			/   round times 5
	ashc	$2,r0
SUM()dnl
	mov	sp,r5
	add	$NEW,r5
	add	(r5),r3; adc r2
	mov	r3,(r5)
	bic	$!LIMB,(r5)
	ashc	$3,r2
	add	r2,2(r5)
	add	$16.,NEXT(sp)
	cmp	NEXT(sp),LIMIT(sp)
	beq	2f
	jmp	1b

2:	mov	CONTEXT(sp),r0
	mov	$10.,r2
3:	mov	(r5)+,(r0)+
	sob	r2,3b
	mov	NEXT(sp),r1
	add	$CONTEXT+2,sp
	rts	pc

/ poly_value: h as nine words, under 2p.
/ in:    r0 -> context, r1 -> room for them, even
/ out:   nothing
/ keeps: r2-r5
poly_value:
	jsr	r5,save_regs
	mov	r0,r5
	mov	r1,r4
	clr	r2			/ r2:r3 = the bits not yet stored
	clr	r3
FOR(`JOIN', 0, 9, 1)dnl
	mov	r3,(r4)
	rts	pc
