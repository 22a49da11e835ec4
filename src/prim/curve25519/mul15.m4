/ Products of 15-bit limbs, by MUL.
/
/ Column k of a product is the sum of a[k-j] * b[j].  The columns are taken
/ in the order 16, 17 ... 33, then 0, 1 ... 16.  The high ones give limbs
/ h[0..16], and as 2^255 = 19, low column k takes in 19 h[k] as one more
/ term.  Both products are written out in full: no register is left to
/ count with.
/
/ Bounds: a term is below 2^30, a column below 2^35 and its carry below
/ 2^20.  So three terms and a carry fit two words, and only later terms
/ reach the third.  The product is below 2^510, so column 33 leaves no
/ carry.  The second visit to column 16 leaves one below 40.
/
/ The ladder has 520,000 terms.  Loading, multiplying and adding them takes an
/ 11/40 8.7 s before any carry, and as 17 limbs are exactly 255 bits, every
/ sum must be carried to its end.  Worked out on paper, and left out:
/
/	pairing the terms, as Winograd does, needs 19 limbs of 14 bits and is
/	  no faster, and a square is slower;
/	Karatsuba's method gains 2 to 7%, as its sums cost most of what it saves;
/	carrying only when a sum is next multiplied gains 2% or less.
/
/ Registers: r0:r1 a term; r2-r4 the column, their roles rotating so that
/ the carry needs no move; r5 -> b, walked up and down by turns.

COPY = 0			/ the frame: a
RAW = COPY+FE_SIZE		/ the low word of each column
DEST = RAW+[2*FE_SIZE]		/ -> d

.if EIS

dnl LO, MID and TOP name the registers of the column; HERE is where r5 points.
define(`ROLES', `define(`LO', $1)define(`MID', $2)define(`TOP', $3)')dnl
define(`SEEK', `ifelse(eval($1), HERE, , `
	add	$[eval(2*(($1)-HERE)).],r5')')dnl
dnl
dnl TERM(y) adds r0 * y to LO and MID.
define(`TERM', `
	mul	$1,r0
	add	r1,LO
	adc	r0
	add	r0,MID')dnl
dnl
dnl TERMS(k, first, last) adds a[k-j] * b[j] for j = first ... last.  Where the next
dnl column starts a limb higher, the choice of addressing mode saves a SEEK.
define(`TERMS', `ifelse(eval($2 > $3), 1, , `define(`COLUMN', $1)define(`COUNT', 0)
	ifelse(eval($1%2), 0, `RISE($2, $3)', `FALL(eval($2), eval($3))')')')dnl
define(`RISE', `SEEK($1) FOR(`UPWARD', $1, $2, 1)define(`HERE', eval($2+1))')dnl
define(`FALL', `ifelse(HERE, $2, `CROSS($2, (r5))', `SEEK($2+1) DOWNWARD($2)')
	FOR(`DOWNWARD', $2-1, $1+($1 > 0), -1)
	ifelse(eval($1 > 0 && $1 < $2), 1, `CROSS($1, -2(r5)) define(`HERE', incr($1))',
	`define(`HERE', $1)')')dnl
define(`UPWARD', `CROSS($1, (r5)+)')dnl
define(`DOWNWARD', `CROSS($1, -(r5))')dnl
define(`CROSS', `define(`COUNT', incr(COUNT))
	mov	ifelse(COLUMN, $1, (sp), `WORD(COPY, COLUMN-$1)'),r0
	TERM($2)
	ifelse(eval(COUNT > 3), 1, `adc	TOP')')dnl
dnl
dnl HIGH(k) adds 19 h[k], after MASK has cleared its bit 15, if that is still set.
define(`HIGH', `
	mov	WORD(RAW, $1+17),r0
	MASK
	TERM($FOLD)')dnl
dnl
dnl STORE(k) ends a column; DOUBLE shifts C into it; ONWARD drops its low word.
define(`STORE', `
	mov	LO,WORD(RAW, $1)')dnl
define(`DOUBLE', `
	rol	LO
	rol	MID
	rol	TOP')dnl
define(`ONWARD', `ROLES(MID, TOP, LO)
	clr	TOP')dnl
dnl
dnl PRODUCT(high, low, last) is a whole routine, made of the macros for its columns.
define(`PUSH', `
	mov	-(r1),-(sp)')dnl
define(`PRODUCT', `ROLES(r2, r3, r4)define(`HERE', 0)
	mov	r0,-(sp)
	sub	$DEST-RAW,sp
	add	$FE_SIZE,r1
	FOR(`PUSH', 0, 16, 1)
	clr	LO
	clr	MID
	clr	TOP
	FOR(`$1', 16, 33, 1)
	FOR(`$2', 0, 15, 1)
	$3
	HIGH(16)
	mov	WORD(RAW, 16),r0
	MASK
	add	r0,LO
	adc	MID
	STORE(16)
	asl	LO
	rol	MID
	mov	MID,r3
	mul	$FOLD,r3
	mov	sp,r1
	add	$RAW,r1
	mov	DEST(sp),r0
	jsr	pc,wrap_add
	add	$DEST+2,sp
	rts	pc')dnl

/ fe_mul: d = a * b.  in, out and keeps: see field.m4.  Doubling a column
/ leaves its carry in the upper two words.
define(`MULHIGH', `TERMS($1, $1-16, 16) DOUBLE
	ror	LO		/ C is 0, so this leaves the limb alone
	STORE($1) ONWARD')dnl
define(`MASK', `')dnl
define(`MULLOW', `HIGH($1) TERMS($1, 0, $1) STORE($1) DOUBLE ONWARD')dnl
fe_mul:
	mov	r2,r5
	PRODUCT(`MULHIGH', `MULLOW')

/ fe_sqr: d = a * a, likewise.  It takes each pair of different limbs once,
/ and doubles their sum.  The upper two words of the column before are half
/ its carry, so they are doubled along with that sum.  Bit 15 of its low word
/ waits in the same place of the new top word, and comes round.

dnl TWICE does that doubling, and ALONE(k) adds the square of a[k/2].
define(`TWICE', `
	asl	LO
	rol	MID
	rol	TOP
	adc	LO')dnl
define(`ONWARD', `ROLES(MID, TOP, LO)
	bic	$!BIT15,TOP')dnl
define(`ALONE', `ifelse(eval($1%2), 0, `
	mov	WORD(COPY, $1/2),r0
	TERM(r0)
	adc	TOP')')dnl
define(`MASK', `bic	$BIT15,r0')dnl
define(`SQRHIGH', `TERMS($1, $1/2+1, 16) TWICE ALONE($1) STORE($1) ONWARD')dnl
define(`SQRLOW', `TERMS($1, $1/2+1, $1) TWICE ALONE($1) HIGH($1)
	adc	TOP
	STORE($1) ONWARD')dnl
fe_sqr:
	mov	r1,r5
	PRODUCT(`SQRHIGH', `SQRLOW', `TWICE')
.endif
