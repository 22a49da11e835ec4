include(`prim/util/for.m4')changecom(`/')dnl
/ Poly1305's arithmetic for machines without MUL; see poly1305.s.
/
/ Two tables hold b*r and 256*b*r for every byte b, in rows of nine words.
/ h*r is then a sum of 17 rows, one for each byte of h.  The address of a
/ row is a secret, which is harmless only where there is no cache.
/
/ h is nine words, and h < 7 * 2^128 between blocks.  r < 2^124.

.globl	poly_setup, poly_blocks, poly_value

ROW = 18.
TABLE = 256.*ROW
.comm	workspace,WORK_TABLE+TABLE+TABLE

/ poly_blocks' variables, from sp.
H = 0				/ h
X = 18.				/ h*r, 16 words
Q = 50.				/ X >> 130, 8 words
TOPROW = 66.			/ the row for the ninth word of h
LOCALS = 68.
EVEN = 68.			/ row 0 of each table
ODD = 70.
PAD = 72.			/ bit 128 of each block
NEXT = 74.			/ the next block
LIMIT = 76.			/ the end of the blocks
CONTEXT = 78.

/ Sums are made a word at a time.  LO holds the word and HI counts its
/ carries, and then they trade places.
define(`LO', `r0')define(`HI', `r1')dnl
define(`SHIFT', `define(`WAS', LO)define(`LO', HI)define(`HI', WAS)')dnl
define(`PLUS', `	add	$1,LO; adc HI
')dnl

/ FIND(byte, table, register): point at the row for a byte of h.  movb
/ extends the sign, so each table has row 0 in its middle.
define(`FIND', `	movb	H+$1.(sp),$3; asl $3; mov rows+256.($3),$3; add $2,$3
')dnl
define(`OFFSET', `	[$1.-128.]*ROW
')dnl

/ PASS(p): X += (bytes 4p to 4p+3 of h) * r << 32p.  r2 and r3 feed words 0
/ to 8 of this sum, r4 and r5 words 1 to 9.  The ninth word of a row is under
/ 2^12, so adding it to the carries cannot overflow.
/
/ Words 8 and 9 are new to X, and start as 32 bits of the top row.  That row
/ is at most 6r, and r is clamped, so word 9 of it is under 2^15: no carry
/ leaves word 9.
define(`PASS', `define(`P', $1)
	mov	EVEN(sp),r0; mov ODD(sp),r1
FIND(eval(4*P),r0,r2)FIND(eval(4*P+1),r1,r3)dnl
FIND(eval(4*P+2),r0,r4)FIND(eval(4*P+3),r1,r5)dnl
	mov	(r2)+,LO; clr HI
PLUS((r3)+)KEEP(0)FOR(`INNER', 1, 7, 1)dnl
	clr	HI; add (r2),LO; add (r3),LO
	mov	TOPROW(sp),r2
PLUS((r4)+)PLUS((r5)+)PLUS(eval(4*P).(r2))dnl
	mov	LO,X+eval(4*P+16).(sp)
	add	(r4),HI; add (r5),HI; add eval(4*P+2).(r2),HI
	mov	HI,X+eval(4*P+18).(sp)
')dnl
define(`INNER', `	clr	HI
PLUS((r2)+)PLUS((r3)+)PLUS((r4)+)PLUS((r5)+)KEEP($1)')dnl
define(`KEEP', `	ifelse(P, 0, `mov	LO,X+eval(2*$1).(sp)', `add	LO,X+eval(4*P+2*$1).(sp); adc HI')
SHIFT()')dnl

/ One word of the reduction, and of what comes before it.
define(`FOLD', `	clr	HI
PLUS((r2)+)PLUS((r3)+)PLUS((r4)+)PLUS((r5)+)dnl
	mov	LO,H+eval(2*$1).(sp)
SHIFT()')dnl
define(`HALVE', `	mov	-(r3),r0; ror r0; mov r0,-(r4)
')dnl
define(`AGAIN', `	ror	-(r4)
')dnl

/ One word of the tables.  Past its first, no word of r is all ones, so
/ adding the carry to it cannot overflow.
define(`NEXTWORD', `	mov	(r4)+,r3; adc r3; add (r0)+,r3; mov r3,(r1)+
')dnl
define(`BYTE', `	movb	(r0)+,(r1)+
')dnl

/ poly_setup: fill the tables, and set h = 0.
/ in:    r0 -> context, r1 -> r, clamped, even
/ out:   nothing
/ keeps: r2-r5
poly_setup:
	jsr	r5,keep
	mov	r1,r5
	mov	r0,-(sp)
	mov	$ROW,r1
	jsr	pc,wipe			/ h
	add	$PO_TABLE+[128.*ROW]-ROW,r0
	mov	$ROW,r1
	jsr	pc,wipe			/ row 0
	mov	r0,r1
	sub	$ROW,r0
	mov	$127.,r2
	jsr	pc,2f			/ rows 1 to 127
	sub	$TABLE,r1
	mov	$1,r2
	jsr	pc,2f			/ row 128
	sub	$TABLE,r0
	mov	$127.,r2
	jsr	pc,2f			/ rows 129 to 255

	mov	(sp)+,r0		/ the second table is the first, one
	add	$PO_TABLE,r0		/   byte on: every row ends in a 0
	mov	r0,r1
	add	$TABLE,r1
	mov	$256.,r2
1:	clrb	(r1)+
FOR(`BYTE', 1, 17, 1)dnl
	inc	r0
	dec	r2
	bne	1b
	rts	pc

2:	mov	r5,r4			/ r2 rows at r1, each r more than that at r0
	mov	(r4)+,r3; add (r0)+,r3; mov r3,(r1)+
FOR(`NEXTWORD', 1, 7, 1)dnl
	mov	(r0)+,r3; adc r3; mov r3,(r1)+
	dec	r2
	bne	2b
	rts	pc

/ poly_blocks: h = h*r + block (mod p), for each block.
/ in:    r0 -> context, r1 -> blocks, even; r2 = bytes, at least one block;
/        r3 = bit 128 of every block
/ out:   r1 points past the blocks
/ keeps: r2-r5
poly_blocks:
	jsr	r5,keep
	mov	r0,-(sp)		/ CONTEXT
	add	r1,r2
	mov	r2,-(sp)		/ LIMIT
	mov	r1,-(sp)		/ NEXT
	mov	r3,-(sp)		/ PAD
	mov	r0,r1
	add	$PO_TABLE+TABLE+[128.*ROW],r1
	mov	r1,-(sp)		/ ODD
	sub	$TABLE,r1
	mov	r1,-(sp)		/ EVEN
	sub	$LOCALS,sp
	mov	sp,r1
	jsr	pc,poly_value

1:
FIND(16,EVEN(sp),r2)dnl
	mov	r2,TOPROW(sp)
FOR(`PASS', 0, 3, 1)dnl

/ X < 2^255.  Its bits from 130 up are Q, and 2^130 = 5, so the new h is
/ (X mod 2^130) + 4Q + Q + the block.  That is under (4 + 1/2 + 1/8 + 2) * 2^128.
	mov	sp,r3
	add	$X+32.,r3
	mov	sp,r4
	add	$Q+16.,r4		/ clears the carry
FOR(`HALVE', 1, 8, 1)dnl
	add	$16.,r4
FOR(`AGAIN', 1, 8, 1)dnl
	mov	(r3),r0			/ leave 4Q at r3, and start the ninth
	bic	$!3,r0			/   word of h with bits 128 and 129
	sub	r0,(r3)
	add	PAD(sp),r0
	mov	r0,H+16.(sp)
	mov	r3,r2
	sub	$16.,r2
	mov	NEXT(sp),r5
	mov	(r2)+,LO; clr HI
PLUS((r3)+)PLUS((r4)+)PLUS((r5)+)dnl
	mov	LO,(sp)
SHIFT()FOR(`FOLD', 1, 7, 1)dnl
	add	LO,H+16.(sp)
	mov	r5,NEXT(sp)
	cmp	r5,LIMIT(sp)
	beq	2f
	jmp	1b

2:	mov	sp,r0
	mov	CONTEXT(sp),r1
	jsr	pc,poly_value
	mov	r5,r1
	add	$CONTEXT+2,sp
	rts	pc

/ poly_value: h as nine words, under 2p.
/ in:    r0 -> context, r1 -> room for them, even
/ out:   nothing
/ keeps: r2-r5
poly_value:
	mov	r2,-(sp)
	mov	$9.,r2
1:	mov	(r0)+,(r1)+
	dec	r2
	bne	1b
	mov	(sp)+,r2
	rts	pc

/ Where each row lies in a table: looking it up beats multiplying by 18.
.data
rows:
FOR(`OFFSET', 0, 255, 1)dnl
