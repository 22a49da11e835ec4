include(`prim/util/for.m4')changecom(`/')dnl
/ The fast ChaCha core.  The state streams up the stack, as frames.m4 describes.
/
/ Of the first round, only column 0 sees the counter.  The other three are
/ done once for each call, and the second round reads them where they lie.
/
/	START	the state before the first round
/	FIRST	the state after it
/	PARK	parked halves, for the first two rounds
/		a gap, with fewer than 20 rounds
/		the variables, NEXT and the rest
/		the state after the last round, in the RFC's order
/		the last round's frame, at a multiple of 256
/		...
/	0	the third round's frame
/
/ Worked out on paper for the 11/40, and left out:
/
/	fusing the final addition and XOR into the last round gains under 1 us
/	  a byte, since no register is free to point at the data;
/	precomputing steps of the second round gains 0.2 us a byte;
/	bit-slicing 16 blocks makes the rotations free, but a quarter round
/	  costs about a tenth more;
/	storing by pushes, in place of loading by pops, is slower.

BETWEEN = 0
include(`prim/chacha/frames.m4')dnl

.globl	CHACHA_STACK, chacha_blocks, chacha_rounds, chacha_output
.globl	chacha_setup, chacha_mixed, chacha_added, CHACHA_START

/ The variables, from the end of the last state.
NEXT = 0			/ the next block of data
COUNT = 2			/ blocks to go
INITIAL = 4			/ the address of START
BOTTOM = 6			/ sp at the start of a block
CALLER = 8.			/ sp at the end of the call
VARIABLES = 10.

PARK = [18.*FRAME]+64.+VARIABLES
FIRST = PARK+18.
START = FIRST+64.
CHACHA_START = START		/ for adb: at chacha_rounds the state is this far above sp
CHACHA_STACK = START+64.+256.+60.	/ with the alignment, and an interrupt

/ Where slot $1 finds its operands, and puts its results, in the diagonal of a
/ state: at offset $2, or at "above".
define(`CELL', `[$3+[16.*$2]+[4*[3-$1+$2&3]]]')dnl
define(`FROM_STATE', `
inA = CELL($1,0,$2); inB = CELL($1,1,$2); inC = CELL($1,2,$2); inD = CELL($1,3,$2)
inCH = inC+2; above = 0')dnl
define(`TO_STATE', `
toA = CELL($1,0,above); toB = CELL($1,1,above)
toC = CELL($1,2,above); toCH = toC+2; toD = CELL($1,3,above)
')dnl

/ The first round's quarter on column 0, or on column n if sp is 4n higher.
define(`COLUMN', `
inA = START; inB = inA+16.; inC = inA+32.; inD = inA+48.; park = PARK
toA = FIRST; toB = toA+16.; toC = toA+32.; toD = toA+48.
inCH = inC+2; toCH = toC+2
')dnl

/ Slot $1 of the second round, and of the last.
define(`SECOND', `FROM_STATE($1,FIRST)TO_FRAME($1)QUARTER(`FETCH($1)', `STORE($1)')')dnl
define(`LAST', `FROM_FRAME($1)TO_STATE($1)QUARTER(`FETCH($1)', `PUT_B')')dnl

/ One word of output: pop it, add its initial value, and XOR it into the data.
define(`FINISH', `
	mov	(sp)+,r2; mov (sp)+,r3
	ADD((r0)+,(r0)+,r2,r3)')dnl
define(`OUTPUT', `FINISH
	xor	r2,(r1)+; xor r3,(r1)+
')dnl
define(`OUTPUT20', `FINISH
	mov	r2,r4; bic (r1),r4; bic r2,(r1); bis r4,(r1)+
	mov	r3,r4; bic (r1),r4; bic r3,(r1); bis r4,(r1)+
')dnl
define(`COPY', `	mov	(r0)+,(r1)+
')dnl

/ chacha_blocks: in, out and keeps: see stream.s.
chacha_blocks:
	jsr	r5,save_regs
chacha_setup:
	mov	$20.,r3			/ r4 = the size of the gap
	sub	CC_ROUNDS(r0),r3
	clr	r4
	br	2f
1:	add	$4*FRAME,r4
2:	sub	$4,r3
	bpl	1b
	mov	sp,r5
	mov	sp,r3			/ r3 = the last round's frame
	sub	$START+64.-[17.*FRAME],r3
	sub	r4,r3
	clrb	r3
	sub	$17.*FRAME,r3
	add	r3,r4			/ r4 = the third round's
	mov	r4,sp
	add	$[18.*FRAME]+64.,r3
	mov	r1,(r3)+		/ NEXT
	mov	r2,(r3)+		/ COUNT
	mov	sp,r1
	add	$START,r1
	mov	r1,(r3)+		/ INITIAL
	mov	sp,(r3)+		/ BOTTOM
	mov	r5,(r3)+		/ CALLER
	mov	$4,r3
1:
FOR(`COPY', 1, 8, 1)dnl
	dec	r3
	bne	1b
	add	r2,CC_COUNTER-64.(r0)
	add	$6,sp			/ columns 1, 2 and 3
	jsr	pc,column
	add	$4,sp
	jsr	pc,column
	add	$4,sp
	jsr	pc,column
	sub	$14.,sp

chacha_rounds:
FIXED()COLUMN()QUARTER(`GET_B', `')dnl
FOR(`SECOND', 0, 3, 1)dnl
	jmp	odd

STREAM`'even:
FOR(`MIDDLE', 0, 3, 1)dnl
odd:
FOR(`MIDDLE', 0, 3, 1)dnl
	tstb	sp			/ no earlier pair of frames ends at a
	beq	1f			/   multiple of 256: that takes 32 pairs
	jmp	even
1:
FOR(`LAST', 0, 3, 1)dnl

chacha_output:
	mov	64.+INITIAL(sp),r0
	mov	64.+NEXT(sp),r1
chacha_mixed:
.if HASXOR
FOR(`OUTPUT', 1, 16, 1)dnl
.endif
.if PDP1120
	mov	$4,r5
1:
FOR(`OUTPUT20', 1, 4, 1)dnl
	dec	r5
	bne	1b
.endif
chacha_added:
	mov	r1,(sp)			/ NEXT
	inc	CC_COUNTER-64.(r0)
	dec	COUNT(sp)
	beq	1f
	mov	BOTTOM(sp),sp
	jmp	chacha_rounds
1:	mov	CALLER(sp),sp
	rts	pc

/ column: one column of the first round, from START to FIRST.
/ in:    sp, with the return address pushed, is 4n above the third round's frame
/ out:   column n is done
/ keeps: nothing
column:
FIXED()COLUMN()QUARTER(`GET_B', `PUT_B')dnl
	rts	pc
