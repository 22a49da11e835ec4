include(`prim/util/for.m4')changecom(`/')dnl
/ Poly1305's arithmetic for machines without MUL, in half the memory of
/ mul_2tables.m4, for a program that has none to spare; see poly1305.s.
/
/ One table holds b*r for every byte b.  The rows for the odd bytes of h are
/ summed first, and stored a byte further on.  Those for the even bytes follow.

include(`prim/poly1305/horner.m4')dnl

.globl	poly_bytes

POLY_ROOM = 0
.comm	workspace,WORK_ROOM+[256.*ROW]

AWAY = WORK			/ the upper half of the odd bytes' sum, while h is in use
TOPROW = WORK+16.		/ the row for the ninth word of h
CARRY = WORK+18.		/ into word 12

/ poly_setup: fill the table, and set h = 0.
/ in:    r0 -> context, r1 -> r, clamped, even, in nine words
/ out:   nothing
/ keeps: r2-r5
poly_setup:
	jsr	r5,save_regs
	mov	r1,r5
	mov	r0,r2
	add	$PO_ROWS,r2
	mov	$ROW,r3
	mov	$poly_bytes,r4
	jsr	pc,begin
	mov	$255.,r3
1:	jsr	pc,poly_add_rows
	dec	r3
	bne	1b
	rts	pc

/ PASS(b, end) sums the rows for bytes b, b+2, b+4 and b+6 of h, each a word
/ further up, and gives the 12 words of that to end(k).  Word 8 of a row is
/ under 16, so adding it to the carries cannot overflow.
define(`FIND', `	movb	H+eval($1).(sp),$2; asl $2; mov rows($2),$2; add r0,$2
')dnl
define(`PASS', `define(`END', defn(`$2'))
ifelse($1, 1, , `	mov	BASE(sp),r0')
FIND($1,r2)FIND($1+2,r3)FIND($1+4,r4)FIND($1+6,r5)dnl
	mov	(r2)+,LO; clr HI
END(0)SHIFT()FOR(`COLUMN', 1, 11, 1)')dnl
define(`FEED', `ifelse(eval($1 >= 0 && $1 < 8), 1, `PLUS(($2)+)')')dnl
define(`COLUMN', `	clr	HI
ifelse(eval($1 >= 8), 1, `	add	(r`'eval($1-6)),LO
')FEED($1,r2)FEED($1-1,r3)FEED($1-2,r4)FEED($1-3,r5)END($1)SHIFT()')dnl

/ The odd bytes, whose sum has its byte i at ODD(i).  Words 4 to 11 of the first
/ pass wait just ahead of their places.
define(`ODD', `ifelse(eval($1 < 16), 1, X+eval($1), AWAY+eval($1-16)).(sp)')dnl
define(`SHIFTED', `	movb	LO,ODD(2*$1+1)
ifelse($1, 15, , `	swab	LO; movb LO,ODD(2*$1+2)
')')dnl
define(`ODDLOW', `ifelse(eval($1 < 4), 1, `SHIFTED($1)', `	mov	LO,ODD(2*$1+4)
')')dnl
define(`ODDHIGH', `ifelse(eval($1 < 8), 1, `PLUS(ODD(2*$1+12))')SHIFTED(eval($1+4))')dnl

/ The even bytes.  Once its own row ends, r2 feeds half of the top row, and
/ ABOVE(k, w) makes word w of X, where those bytes of h were.
define(`ABOVE', `ifelse($1, 8, `	mov	TOPROW(sp),r2
')ifelse($2, 15, `	add	(r2),LO; add ODD(30),LO
', `PLUS((r2)+)PLUS(ODD(2*$2))')	mov	LO,WORD(X, $2)
')dnl
define(`EVENLOW', `ifelse(eval($1 < 8), 1, `ONTO(WORD(X, $1))', `ABOVE($1, $1)')')dnl
define(`EVENHIGH', `ifelse($1, 8, `PLUS(CARRY(sp))')dnl
ifelse(eval($1 < 8), 1, `ONTO(WORD(X, $1+4))', `ABOVE($1, eval($1+4))')')dnl

poly_bytes:
	mov	BASE(sp),r0
	mov	TOP(sp),r2; asl r2; mov rows(r2),r2; add r0,r2
	mov	r2,TOPROW(sp)
	clr	(sp)
PASS(1, `ODDLOW')dnl
PASS(9, `ODDHIGH')dnl
PASS(0, `EVENLOW')dnl
	mov	LO,CARRY(sp)
	mov	r2,TOPROW(sp)
PASS(8, `EVENHIGH')dnl
	jmp	poly_reduce

/ Where each row lies.  movb extends the sign, so the bytes from 128 up come first.
define(`ROWAT', `	$1.*ROW
')dnl
.data
FOR(`ROWAT', 128, 255, 1)dnl
rows:
FOR(`ROWAT', 0, 127, 1)dnl
