/ Poly1305's arithmetic in the least code; see poly1305.s.
/
/ h*r is made by Horner's rule, from the nibbles of h and a table of n*r.  The
/ address of a row is a secret, which is harmless only where there is no cache.
/
/ r < 2^124, so a row is eight words.  h is nine: under 6 * 2^128 + 2^7 between
/ blocks, and under 2^135 within one.

.globl	poly_setup, poly_blocks, poly_value, poly_sum, POLY_ROOM

POLY_ROOM = 0
ROW = 16.
TOP = 16.			/ the ninth word of h
.comm	workspace,WORK_TABLE+[16.*ROW]

/ poly_setup: fill the table, and set h = 0.
/ in:    r0 -> context, r1 -> r, clamped, even
/ out:   nothing
/ keeps: r2-r5
poly_setup:
	jsr	r5,save_regs
	mov	r0,r5
	mov	r1,-(sp)
	jsr	pc,2f
	mov	$PO_TABLE,r4
1:	mov	r5,r0			/ h steps through the multiples
	add	r4,r0
	jsr	pc,row
	mov	(sp),r2
	clr	r0
	jsr	pc,poly_sum
	add	$ROW,r4
	cmp	r4,$PO_TABLE+[16.*ROW]
	bne	1b
	tst	(sp)+
2:	mov	r5,r0
	mov	$TOP+2,r1
	jmp	mem_wipe

/ poly_value: h as nine words, under 2p.
/ in:    r0 -> context, r1 -> room for them
/ out:   nothing
/ keeps: r2-r5
poly_value:
	jsr	r5,save_regs
	mov	r0,r5
	mov	r1,r0
	mov	TOP(r5),TOP(r0)

/ row: copy the lower eight words of h.
/ in:    r0 -> room for them, r5 -> h
/ out:   nothing
/ keeps: r3-r5
row:
	mov	r5,r1
	mov	$ROW,r2
	jmp	mem_copy

/ poly_blocks: h = h*r + block (mod p), for each block.
/ in:    r0 -> context, r1 -> blocks, even; r2 = bytes, at least one block;
/        r3 = bit 128 of every block
/ out:   r1 points past the blocks
/ keeps: r2-r5
poly_blocks:
	jsr	r5,save_regs
	mov	r0,r5
	add	r1,r2
	mov	r2,-(sp)
	mov	r3,-(sp)
	mov	r1,-(sp)

1:	mov	r5,r0			/ move the nibbles of h to the stack,
	mov	$17.,r4			/   each in bits 4 to 7
2:	movb	(r0),r1
	asl	r1; asl r1; asl r1; asl r1
	mov	r1,-(sp)
	movb	(r0),-(sp)
	clrb	(r0)+
	dec	r4
	bne	2b

	mov	$34.,r4
2:	jsr	pc,fold			/ h = 16*h + n*r
	mov	$4,r3
3:	mov	r5,r1
	asl	r0
	asl	(r1)+; rol (r1)+; rol (r1)+; rol (r1)+; rol (r1)+
	rol	(r1)+; rol (r1)+; rol (r1)+; rol (r1)+
	dec	r3
	bne	3b
	mov	(sp)+,r2
	bic	$!360,r2
	add	r5,r2
	add	$PO_TABLE,r2
	jsr	pc,poly_sum
	dec	r4
	bne	2b

	jsr	pc,fold
	mov	(sp),r2
	jsr	pc,poly_sum
	add	2(sp),(r1)
	mov	r2,(sp)
	cmp	r2,4(sp)
	bne	1b
	mov	(sp)+,r1
	cmp	(sp)+,(sp)+
	rts	pc

/ fold: take from h its bits from 130 up, which are q.  2^130 = 5 (mod p).
/ in:    r5 -> h
/ out:   r0 = 5q, to be added back
/ keeps: r2-r5
fold:
	mov	TOP(r5),r0
	bic	$3,r0
	sub	r0,TOP(r5)
	mov	r0,r1
	asr	r1; asr r1
	add	r1,r0
	rts	pc

/ poly_sum: add eight words to h, and one more at the low end.
/ in:    r2 -> the eight, r0 = the one, r5 -> h
/ out:   r2 points past them, r1 -> the ninth word of h
/ keeps: r4, r5
poly_sum:
	mov	r5,r1
	mov	$8.,-(sp)
1:	clr	r3
	add	(r2)+,r0; adc r3
	add	r0,(r1)+; adc r3
	mov	r3,r0
	dec	(sp)
	bne	1b
	add	r0,(r1)
	tst	(sp)+
	rts	pc
