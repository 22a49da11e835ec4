include(`prim/util/for.m4')changecom(`/')dnl
/ Reading base64, by a table: as with base64.s, only what is public.

.globl	base64_groups, base64_value

/ base64_groups: decode groups of four digits, as far as the first that has
/ any other character.  The bytes may overwrite them.
/ in:    r0 -> room, r1 -> characters, r2 = the most groups, at least 1
/ out:   r0 and r1 point past what was done; carry set if that was not all
/ keeps: r2-r5
base64_groups:
	jsr	r5,save_regs
1:	movb	(r1)+,r3; movb values(r3),r3; swab r3
	movb	(r1)+,r4; movb values(r4),r4; asl r4; asl r4
	bis	r4,r3			/ 00aaaaaa bbbbbb00
	bmi	3f
	movb	(r1)+,r4; movb values(r4),r4; swab r4
	movb	(r1)+,r5; movb values(r5),r5; asl r5; asl r5
	bis	r5,r4			/ 00cccccc dddddd00
	bmi	2f
	asl	r3; asl r3; swab r3; movb r3,(r0)+
	asr	r4; asr r4; clrb r3; bis r4,r3	/ bbbbcccc ccdddddd
	swab	r3; movb r3,(r0)+
	movb	r4,(r0)+
	dec	r2
	bne	1b
	rts	pc
2:	sub	$2,r1
3:	sub	$2,r1
	sec
	rts	pc

/ base64_value: the value of one character.
/ in:    r0 = character, 0..127.
/ out:   r0 = 0..63., or -1 and N set if it is not a digit
/ keeps: r1-r5
base64_value:
	movb	values(r0),r0
	rts	pc

dnl VALUE(c) is the entry for a character, and ASCII those for all 128.
define(`VALUE', `	.byte	ifelse(eval($1 >= 65 && $1 <= 90), 1, eval($1-65),
	eval($1 >= 97 && $1 <= 122), 1, eval($1-97+26),
	eval($1 >= 48 && $1 <= 57), 1, eval($1-48+52),
	$1, 43, 62, $1, 47, 63, -1).
')dnl
define(`SIXTEEN', `FOR(`VALUE', $1, $1+15, 1)')dnl
define(`ASCII', `FOR(`SIXTEEN', 0, 112, 16)')dnl

.data
/ movb extends the sign, so a character with a parity bit finds the first copy.
ASCII
values:
ASCII
