include(`prim/util/for.m4')changecom(`/')dnl
/ Poly1305's fastest arithmetic for machines without MUL; see poly1305.s.
/
/ Given room, it keeps a pair of rows, b*r and 256*b*r, for every byte b.  h*r
/ is then a sum of 17 rows, one for each byte of h.  Without, it uses nibbles.
/
/ The additions and their carries are half of the time, as six registers can
/ feed only four rows at once.  One table costs a block an eighth more.  Tables
/ for nibbles double a block's time but are filled five times as fast, so they
/ serve below 320 bytes.  On paper, limbs of 12 to 15 bits with fewer carries
/ were all slower, and so were tables of r times 2^64.

include(`prim/poly1305/horner.m4')dnl
include(`prim/poly1305/nibbles.m4')dnl

.globl	poly_bytes

POLY_ROOM = 256.*PAIR
.comm	workspace,WORK_ROOM+POLY_ROOM	/ for the program to pass on

TOPROW = WORK			/ the row for the ninth word of h

/ One word of a doubled pair, and one of a row plus r.  Past its first, no word
/ of r is all ones, so adding the carry to it cannot overflow.
define(`DOUBLE', `	mov	(r2)+,r3; rol r3; mov r3,(r0)+
')dnl
define(`INCREASE', `	mov	(r4)+,r3; adc r3; add (r1)+,r3; mov r3,(r0)+
')dnl

/ poly_setup: fill the tables, and set h = 0.
/ in:    r0 -> context, r1 -> r, clamped, even, in nine words; r2 -> room, or is 0
/ out:   nothing
/ keeps: r2-r5
poly_setup:
	tst	r2
	jeq	poly_setup_nibbles
	jsr	r5,save_regs
	mov	r1,r5
	mov	$PAIR,r3
	mov	$poly_bytes,r4
	jsr	pc,begin
	mov	r2,r0
	mov	$128.,-(sp)
1:	mov	r0,r1			/ pair b, at r2, gives pair 2b,
	mov	(r2)+,r3; asl r3; mov r3,(r0)+
FOR(`DOUBLE', 1, 17, 1)dnl
	mov	r5,r4			/   and that gives pair 2b + 1
	mov	(r4)+,r3; add (r1)+,r3; mov r3,(r0)+
FOR(`INCREASE', 1, 7, 1)dnl
	mov	(r1),r3; adc r3; mov r3,(r0)+
	jsr	pc,poly_times256
	dec	(sp)
	bne	1b
	tst	(sp)+
	rts	pc

/ FIND(byte, offsets, register): point at the row for a byte of h, from r0.
define(`FIND', `	movb	H+$1.(sp),$3; asl $3; mov $2($3),$3; add r0,$3
')dnl

/ PASS(p): X += (bytes 4p to 4p+3 of h) * r << 32p.  r2 and r3 feed words 0
/ to 8 of this sum, r4 and r5 words 1 to 9.  The ninth word of a row is under
/ 2^12, so adding it to the carries cannot overflow.
/
/ Words 8 and 9 are new to X.  They take the place of those bytes of h, and
/ start as 32 bits of the top row.  That row is at most 6r, and r is clamped, so
/ word 9 of it is under 2^15: no carry leaves word 9.
define(`PASS', `define(`P', $1)
ifelse(P, 0, , `	mov	BASE(sp),r0')
FIND(eval(4*P),evens,r2)FIND(eval(4*P+1),odds,r3)dnl
FIND(eval(4*P+2),evens,r4)FIND(eval(4*P+3),odds,r5)dnl
	mov	(r2)+,LO; clr HI
PLUS((r3)+)KEEP(0)FOR(`INNER', 1, 7, 1)dnl
	clr	HI; add (r2),LO; add (r3),LO
	mov	TOPROW(sp),r2
PLUS((r4)+)PLUS((r5)+)PLUS(ifelse(P, 0, , eval(4*P).)(r2))dnl
	mov	LO,X+eval(4*P+16).(sp)
	add	(r4),HI; add (r5),HI; add eval(4*P+2).(r2),HI
	mov	HI,X+eval(4*P+18).(sp)
')dnl
define(`INNER', `	clr	HI
PLUS((r2)+)PLUS((r3)+)PLUS((r4)+)PLUS((r5)+)KEEP($1)')dnl
define(`KEEP', `ifelse(P, 0, `	mov	LO,X+eval(2*$1).(sp)
', `ONTO(X+eval(4*P+2*$1).(sp))')SHIFT()')dnl

poly_bytes:
	mov	BASE(sp),r0
	mov	TOP(sp),r2; asl r2; mov evens(r2),r2; add r0,r2
	mov	r2,TOPROW(sp)
FOR(`PASS', 0, 3, 1)dnl
	jmp	poly_reduce

/ Where each row lies: looking it up beats multiplying.  movb extends the sign,
/ so the bytes from 128 up come before the label.
define(`EVENAT', `	$1.*PAIR
')dnl
define(`ODDAT', `	[$1.*PAIR]+ROW
')dnl
.data
FOR(`EVENAT', 128, 255, 1)dnl
evens:
FOR(`EVENAT', 0, 127, 1)dnl
FOR(`ODDAT', 128, 255, 1)dnl
odds:
FOR(`ODDAT', 0, 127, 1)dnl
