changecom(`/')dnl
/ Keccak-f[1600] (FIPS 202, 3.3), for a machine with ASHC.
/
/ A lane is four words, and its bit 4j + w is bit j of word w.  So a lane is rotated by
/ renaming its words and rotating each alone, by a few places and perhaps a swab.
/ Word w of lane (x, y) is word 20x + 5w + y of the state: a column's five lie together.
/
/ A round is three passes: the parities of A into C; theta, from A into B; and rho, pi and
/ chi, from B into A.  The last takes five words at a time in r0-r3 and r5, with r4 for scratch.

include(`prim/util/for.m4')dnl

.globl	keccak_permute

A = 0				/ above sp
B = A+KECCAK_STATE
C = B+KECCAK_STATE		/ seven lanes, for x = 4, 0, 1, 2, 3, 4, 0
CONSTANT = C+56.		/ -> this round's
FRAME = CONSTANT+2

define(`POINT', `mov	sp,$1; add $[$2],$1')dnl
define(`PLACE', `$1+eval(40*($2)+10*($3)+2*($4)).(sp)')dnl

/ ROTL(register, n) rotates a word, in the fastest way.  ASHC rotates an odd register.
define(`LEFT', `REPEAT($2, `asl	$1; adc $1')')dnl
define(`RIGHT', `ifelse(eval($2 > 1 && substr($1, 1)%2), 1, `ashc	$-$2,$1',
	`mov	$1,r4; REPEAT($2, `asr	r4; ror $1')')')dnl
define(`ROTL', `ifelse(
eval($2 < 4), 1, `LEFT($1, $2)',
eval($2 < 8), 1, `swab	$1; RIGHT($1, eval(8-$2))',
eval($2 < 11+(1-substr($1, 1)%2)), 1, `swab	$1; LEFT($1, eval($2-8))',
`RIGHT($1, eval(16-$2))')')dnl

/ FETCH(register, w, x, y, r) is word w of lane (x, y) of B, once that is rotated by r.
define(`FETCH', `mov	PLACE(B, $3, (64+$2-$5)%4, $4),$1
	ROTL($1, eval(`(($5+3-$2)/4)%16'))')dnl

/ PLANE(y, and five rotations) makes a plane of A.  Its lane x comes from lane (x + 3y, x).
/ The last three results spoil a word that is needed no more.
define(`PLANE', `define(`ROW', `
	FETCH(r0, $'`1, (3*$1)%5, 0, $2)
	FETCH(r1, $'`1, (3*$1+1)%5, 1, $3)
	FETCH(r2, $'`1, (3*$1+2)%5, 2, $4)
	FETCH(r3, $'`1, (3*$1+3)%5, 3, $5)
	FETCH(r5, $'`1, (3*$1+4)%5, 4, $6)
	CHI($'`1, $1)')FOR(`ROW', 0, 3, 1)')dnl
define(`CHI', `mov	r3,r4; bic r2,r4; xor r1,r4; mov r4,PLACE(A, 1, $1, $2)
	mov	r5,r4; bic r3,r4; xor r2,r4; mov r4,PLACE(A, 2, $1, $2)
	bic	r1,r2; xor r0,r2; mov r2,PLACE(A, 0, $1, $2)
	bic	r0,r1; xor r5,r1; mov r1,PLACE(A, 4, $1, $2)
	bic	r5,r0; xor r3,r0; mov r0,PLACE(A, 3, $1, $2)')dnl

/ PARITY sums five words.  COLUMN takes five through theta, where r4 is the parity on their right.
define(`PARITY', `mov	(r0)+,r4
	REPEAT(4, `mov	(r0)+,r3; xor r3,r4')
	mov	r4,(r1)+')dnl
define(`COLUMN', `mov	(r2)+,r3; xor r3,r4
	REPEAT(5, `mov	(r0)+,r3; xor r4,r3; mov r3,(r1)+')')dnl

/ keccak_permute: do the 24 rounds, and leave nothing of them on the stack.
/ in:    r0 -> the state
/ out:   the state
/ keeps: r2-r5
keccak_permute:
	jsr	r5,save_regs
	mov	r0,-(sp)
	sub	$FRAME,sp
	mov	$constants,CONSTANT(sp)
	mov	sp,r1
	jsr	pc,copy

round:
	mov	sp,r0
	POINT(r1, C+8.)
	mov	$5,r5
1:	REPEAT(4, `PARITY')
	sob	r5,1b
	POINT(r2, C+8.)			/ the first lane again at the end,
	REPEAT(4, `mov	(r2)+,(r1)+')
	sub	$8.,r1			/   and the last at the start
	sub	$8.,r2
	REPEAT(4, `mov	-(r1),-(r2)')

	mov	r0,r1
	mov	sp,r0
	mov	$5,r5
1:	mov	22.(r2),r4		/ a lane's words come in the order 3, 0, 1, 2
	LEFT(r4, 1)			/   when it is rotated by one place
	COLUMN
	REPEAT(3, `mov	14.(r2),r4; COLUMN')
	dec	r5
	bne	1b

	PLANE(0,  0, 44, 43, 21, 14)
	PLANE(1, 28, 20,  3, 45, 61)
	PLANE(2,  1,  6, 25,  8, 18)
	PLANE(3, 27, 36, 10, 15, 56)
	PLANE(4, 62, 55, 39, 41,  2)

	mov	CONSTANT(sp),r1		/ iota
	movb	(r1)+,r0; xor r0,(sp)
	movb	(r1)+,r0; xor r0,PLACE(A, 0, 1, 0)
	mov	(r1)+,r0; xor r0,PLACE(A, 0, 3, 0)
	mov	r1,CONSTANT(sp)
	cmp	r1,$constants+96.
	jne	round

	mov	sp,r0
	mov	FRAME(sp),r1
	jsr	pc,copy
	add	$FRAME+2,sp
	mov	$FRAME+4,r0
	jmp	stack_wipe

/ copy: move a state.
/ in:    r0 -> source, r1 -> destination
/ out:   nothing
/ keeps: r3-r5
copy:
	mov	$25.,r2
1:	REPEAT(4, `mov	(r0)+,(r1)+')
	sob	r2,1b
	rts	pc

.data

/ Words 0, 1 and 3 of each round's constant.  Word 2 is always 0.
constants:
	.byte 1, 0; 000000	/ 0000000000000001
	.byte 0, 1; 000012	/ 0000000000008082
	.byte 0, 1; 100013	/ 800000000000808a
	.byte 0, 0; 100210	/ 8000000080008000
	.byte 1, 1; 000013	/ 000000000000808b
	.byte 1, 0; 000200	/ 0000000080000001
	.byte 1, 0; 100212	/ 8000000080008081
	.byte 1, 0; 100011	/ 8000000000008009
	.byte 0, 1; 000003	/ 000000000000008a
	.byte 0, 0; 000003	/ 0000000000000088
	.byte 1, 0; 000211	/ 0000000080008009
	.byte 0, 1; 000201	/ 000000008000000a
	.byte 1, 1; 000213	/ 000000008000808b
	.byte 1, 1; 100003	/ 800000000000008b
	.byte 1, 0; 100013	/ 8000000000008089
	.byte 1, 1; 100010	/ 8000000000008003
	.byte 0, 1; 100010	/ 8000000000008002
	.byte 0, 0; 100002	/ 8000000000000080
	.byte 0, 1; 000011	/ 000000000000800a
	.byte 0, 1; 100201	/ 800000008000000a
	.byte 1, 0; 100212	/ 8000000080008081
	.byte 0, 0; 100012	/ 8000000000008080
	.byte 1, 0; 000200	/ 0000000080000001
	.byte 0, 0; 100211	/ 8000000080008008
