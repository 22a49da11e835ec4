/ What the multipliers without MUL share: Horner's rule, and the reduction.
/
/ Each has a table of multiples of r, in rows of nine words, and a "product"
/ that adds up rows.  The address of a row is a secret, which is harmless
/ only where there is no cache.  A product is entered by jmp, replaces h in the
/ frame by X = h*r, may use every register, and jumps to poly_reduce.
/
/ h is nine words, and h < 7 * 2^128 between blocks.  r < 2^124.

.globl	poly_setup, poly_blocks, poly_reduce, poly_value, poly_add_rows, POLY_ROOM

ROW = 18.

/ The context's table begins with two words that poly_setup leaves for poly_blocks.
PO_PRODUCT = PO_TABLE		/ -> the product
PO_BASE = PO_TABLE+2		/ -> row 0
PO_ROWS = PO_TABLE+4

/ poly_blocks' variables, from sp.
X = 0				/ 16 words, whose upper eight are the place of ...
H = 16.				/ ... the lower eight of h
TOP = H+16.			/ its ninth
WORK = TOP+2			/ ten words for the product
LOCALS = WORK+20.
BASE = LOCALS
PRODUCT = BASE+2
PAD = PRODUCT+2			/ bit 128 of each block
NEXT = PAD+2			/ the next block
LIMIT = NEXT+2			/ the end of the blocks
CONTEXT = LIMIT+2

/ Sums are made a word at a time.  LO holds the word and HI counts its
/ carries, and then they trade places.
define(`LO', `r0')define(`HI', `r1')dnl
define(`SHIFT', `define(`WAS', LO)define(`LO', HI)define(`HI', WAS)')dnl
define(`PLUS', `	add	$1,LO; adc HI
')dnl
define(`ONTO', `	add	LO,$1; adc HI
')dnl

/ FOLD(w) makes words w and w+1 of the new h.  r3:r2 are those of Q.
define(`FOLD', `
	mov	(r4),r2; mov 2(r4),r3
ifelse($1, 6, `	asr	r3; ror r2; asr r3; ror r2', `	mov	4(r4),HI
	asr	HI; ror r3; ror r2
	asr	HI; ror r3; ror r2')
FOLDWORD($1, r2)FOLDWORD(eval($1+1), r3)')dnl
define(`FOLDWORD', `	clr	HI
ifelse($1, 0, `	mov	$2,LO
', `PLUS($2)')PLUS((sp)+)PLUS((r5)+)ONTO((r4)+)SHIFT()')dnl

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
	mov	r3,-(sp)		/ PAD
	mov	PO_PRODUCT(r0),-(sp)
	mov	PO_BASE(r0),-(sp)
	sub	$LOCALS,sp
	mov	sp,r1
	add	$H,r1
	jsr	pc,poly_value
	jmp	*PRODUCT(sp)

/ X < 2^255.  Its bits from 130 up are Q, and 2^130 = 5, so the new h is
/ (X mod 2^130) + 4Q + Q + the block.  That is under (4 + 1/2 + 1/8 + 2) * 2^128.
/ 4Q lies where h will be, and the lower half of X is popped.
poly_reduce:
	mov	NEXT(sp),r5
	mov	sp,r4
	add	$H,r4
	mov	(r4),r2			/ bits 128 and 129 start the ninth word
	bic	$!3,r2
	sub	r2,(r4)
	add	PAD(sp),r2
	mov	r2,TOP(sp)
FOR(`FOLD', 0, 6, 2)dnl
	add	LO,(r4)
	sub	$H,sp
	mov	r5,NEXT(sp)
	cmp	r5,LIMIT(sp)
	beq	1f
	jmp	*PRODUCT(sp)

1:	mov	sp,r0
	add	$H,r0
	mov	CONTEXT(sp),r1
	jsr	pc,poly_value
	mov	r5,r1
	add	$CONTEXT+2,sp
	rts	pc

/ poly_value: h as nine words, under 2p.
/ in:    r0 -> context, r1 -> room for them, even
/ out:   r0 and r1 point past the words
/ keeps: r2-r5
define(`COPY', `	mov	(r0)+,(r1)+
')dnl
poly_value:
FOR(`COPY', 1, 9, 1)dnl
	rts	pc

/ begin: the start of every poly_setup.  It sets h = 0, and row 0 likewise.
/ in:    r0 -> context, r2 -> row 0, r3 = its bytes, r4 -> the product
/ out:   r0 points past row 0
/ keeps: r2-r5
begin:
	mov	r4,PO_PRODUCT(r0)
	mov	r2,PO_BASE(r0)
	mov	$ROW,r1
	jsr	pc,mem_wipe
	mov	r2,r0
	mov	r3,r1
	jmp	mem_wipe

/ poly_add_rows: make a row that is the sum of two.
/ in:    r0 -> room for it, r2 and r5 -> the two
/ out:   r0 points past it, and r2 past its own
/ keeps: r3, r5
define(`SUMWORD', `	clr	$2
	add	(r2)+,$1; adc $2; add (r5)+,$1; adc $2
	mov	$1,(r0)+')dnl
poly_add_rows:
	mov	$4,-(sp)
	clr	r1
1:	SUMWORD(r1, r4)
	SUMWORD(r4, r1)
	dec	(sp)
	bne	1b
	tst	(sp)+
	add	(r2)+,r1; add (r5),r1
	mov	r1,(r0)+
	sub	$ROW-2,r5
	rts	pc
