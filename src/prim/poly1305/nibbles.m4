/ A product from small tables, which take little time to fill; see horner.m4.
/
/ For each nibble n, the lower table has a pair of rows, n*r and 256*n*r, and
/ the upper table has 16 times those.  A word of h, times r, is a sum of four.

.globl	poly_setup_nibbles, poly_times256, poly_nibbles

PAIR = ROW+ROW
UPPER = 16.*PAIR
.comm	workspace,WORK_SHORT		/ which allows for both

PLACE = WORK			/ -> the next word of h, and of X

/ poly_setup_nibbles: poly_setup, for these tables.  It spoils r.
poly_setup_nibbles:
	jsr	r5,save_regs
	mov	r1,r5
	mov	r0,r2
	add	$PO_ROWS,r2
	mov	$PAIR,r3
	mov	$poly_nibbles,r4
	jsr	pc,begin
	jsr	pc,2f

	mov	$4,r3			/ r *= 16
1:	mov	r5,r1
	asl	(r1)+; rol (r1)+; rol (r1)+; rol (r1)+
	rol	(r1)+; rol (r1)+; rol (r1)+; rol (r1)+
	dec	r3
	bne	1b
	mov	r0,r2
	mov	$PAIR,r1
	jsr	pc,mem_wipe

2:	mov	$15.,r3			/ pairs at r0, each r more than that at r2
3:	jsr	pc,poly_add_rows
	add	$ROW,r2
	jsr	pc,poly_times256
	dec	r3
	bne	3b
	rts	pc

/ poly_times256: follow a row by 256 times itself, which is itself a byte further on.
/ in:    r0 points past the row, whose last byte is 0
/ out:   r0 points past the new one
/ keeps: r2-r5
define(`BYTE', `	movb	(r1)+,(r0)+
')dnl
poly_times256:
	mov	r0,r1
	sub	$ROW,r1
	clrb	(r0)+
FOR(`BYTE', 1, 17, 1)dnl
	rts	pc

/ NIBBLES(low, high) turns a byte in the first register into the places of two
/ pairs, from r0.  COLUMN(w) sums word w of four rows and of the sum so far.
define(`NIBBLES', `mov	$1,$2
	bic	$!17,$1; asl $1; mov pairs($1),$1; add r0,$1
	bic	$!360,$2; asr $2; asr $2; asr $2; mov pairs($2),$2; add r1,$2')dnl
define(`COLUMN', `	clr	HI
PLUS((r2)+)PLUS((r3)+)PLUS((r4)+)PLUS((r5)+)PLUS(H+eval(2*$1).(sp))dnl
	mov	LO,H+eval(2*$1-2).(sp)
SHIFT()')dnl
define(`DOWN', `	mov	(r1),(r0)+; clr (r1)+
')dnl

/ As in a multiplier built of gates, h moves to the lower half of X, and the
/ upper half holds the sum.  At each word of h, the sum moves down a word, and
/ the one that drops out takes that word's place.
poly_nibbles:
	mov	sp,PLACE(sp)
	mov	sp,r0
	mov	sp,r1
	add	$H,r1
FOR(`DOWN', 1, 8, 1)dnl
	mov	sp,r0

1:	mov	(r0),r2
	mov	r2,r4; swab r4
	mov	BASE(sp),r0
	mov	r0,r1; add $UPPER,r1
	NIBBLES(r2, r3)
	add	$ROW,r0; add $ROW,r1
	NIBBLES(r4, r5)
	mov	H(sp),LO; clr HI
PLUS((r2)+)PLUS((r3)+)PLUS((r4)+)PLUS((r5)+)dnl
	mov	LO,WORK+2(sp)
SHIFT()FOR(`COLUMN', 1, 7, 1)dnl
	add	(r2),LO; add (r3),LO; add (r4),LO; add (r5),LO
	mov	LO,H+14.(sp)		/ under 2^12, as the sum is under 2^140
	mov	PLACE(sp),r0
	mov	WORK+2(sp),(r0)+
	mov	r0,PLACE(sp)
	mov	sp,r1; add $H,r1
	cmp	r0,r1
	jne	1b

	mov	TOP(sp),r2		/ last, the row for the ninth word
	asl	r2; mov pairs(r2),r2; add BASE(sp),r2
	mov	$8.,r3
	clr	r4
2:	clr	r5
	add	(r2)+,r4; adc r5
	add	r4,(r0)+; adc r5
	mov	r5,r4
	dec	r3
	bne	2b
	jmp	poly_reduce

define(`PAIRAT', `	$1.*PAIR
')dnl
.data
pairs:
FOR(`PAIRAT', 0, 15, 1)dnl
.text
