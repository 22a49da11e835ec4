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
/ Registers: r0:r1 a term; r2-r4 the column, their roles rotating so that
/ the carry needs no move; r5 -> b, walked up and down by turns.
/
/ fe_mul_then and fe_sqr_then leave the product's last carry to a routine of the
/ caller's, at r3, which can add something first.  That is called as fe_wrap_add is,
/ and may change the limbs.  Those of fe_mul_then are not raw.  The caller's r2 lies
/ 2 FE_SIZE + 4 bytes past those of fe_sqr_then.

DEST = 2*FE_SIZE		/ the frame: the low word of each column; -> d;
THEN = DEST+2			/ -> that routine; and in a product, under all that, a

.if NOEIS
fe_mul_then = 0; fe_sqr_then = 0; fe_both = 0
.endif

.if EIS
.globl	fe_mul_then, fe_sqr_then, fe_both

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
dnl TERMS(k, first, last) adds a[k-j] * b[j] for j = first ... last, upward if k's low bit
dnl is RISING.  If STAY(first), the next column starts a limb higher, and the choice of
dnl addressing mode saves a SEEK.  LIMB(i, where r5 is) is the operand for a[i].
define(`TERMS', `ifelse(eval($2 > $3), 1, , `define(`COLUMN', $1)define(`COUNT', 0)
	ifelse(eval($1%2), RISING, `RISE($2, $3)', `FALL(eval($2), eval($3))')')')dnl
define(`RISE', `SEEK($1) FOR(`UPWARD', $1, $2, 1)define(`HERE', eval($2+1))')dnl
define(`FALL', `ifelse(HERE, $2, `CROSS($2, (r5), $2)', `SEEK($2+1) DOWNWARD($2)')
	FOR(`DOWNWARD', $2-1, $1+STAY($1), -1)
	ifelse(eval(STAY($1) && $1 < $2), 1, `CROSS($1, -2(r5), $1+1) define(`HERE', incr($1))',
	`define(`HERE', $1)')')dnl
define(`UPWARD', `CROSS($1, (r5)+, $1)')dnl
define(`DOWNWARD', `CROSS($1, -(r5), $1+1)')dnl
define(`CROSS', `define(`COUNT', incr(COUNT))
	mov	LIMB(COLUMN-$1, $3),r0
	TERM($2)
	ifelse(eval(COUNT > SAFE(COLUMN)), 1, `adc	TOP')')dnl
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
dnl PRODUCT(high, low, last) is the most of a routine, made of the macros for its columns.
define(`PRODUCT', `ROLES(r2, r3, r4)define(`HERE', 0)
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
	$4
	mov	MID,r3
	mul	$FOLD,r3
	ifelse(RAW, 0, , `add	$RAW,sp')
	mov	sp,r1
	mov	DEST(sp),r0
	jsr	pc,*THEN(sp)')dnl

/ fe_mul_both: see field.m4.
fe_mul_both:
	mov	$fe_both,r3
	br	fe_mul_then

/ fe_both: d, e = d + x, d - x, where e follows d.
/ in:    as for fe_wrap_add, but that the limbs of x are not raw
/ out:   d and e
/ keeps: nothing
fe_both:
	mov	r0,-(sp); mov r1,-(sp); mov r3,-(sp)
	mov	r1,r2
	mov	r0,r1
	add	$FE_SIZE,r0
	jsr	pc,more_sub
	mov	(sp)+,r3; mov (sp)+,r2; mov (sp)+,r1
	mov	r1,r0
	jmp	more_add

/ fe_mul: d = a * b.  in, out and keeps: see field.m4.  Doubling a column
/ leaves its carry in the upper two words.
define(`RAW', FE_SIZE)define(`RISING', 0)define(`STAY', `($1 > 0)')define(`SAFE', 3)dnl
define(`LIMB', `ifelse(eval($1), 0, (sp), `WORD(0, $1)')')dnl
define(`MASK', `')dnl
define(`CUT', `DOUBLE
	ror	LO		/ C is 0, so this leaves the limb alone
	STORE($1) ONWARD')dnl
define(`MULHIGH', `TERMS($1, $1-16, 16) CUT($1)')dnl
define(`MULLOW', `HIGH($1) TERMS($1, 0, $1) CUT($1)')dnl
define(`PUSH', `
	mov	-(r1),-(sp)')dnl
fe_mul:
	mov	$fe_wrap_add,r3
fe_mul_then:
	mov	r3,-(sp)
	mov	r0,-(sp)
	sub	$DEST,sp
	add	$FE_SIZE,r1
	FOR(`PUSH', 0, 16, 1)
	mov	r2,r5
	PRODUCT(`MULHIGH', `MULLOW', , `asl	LO; rol MID; ror LO; STORE(16)')
	add	$THEN+2,sp
	rts	pc

/ fe_sqr: d = a * a, likewise.  It takes each pair of different limbs once,
/ and doubles their sum.  The upper two words of the column before are half
/ its carry, so they are doubled along with that sum.  Bit 15 of its low word
/ waits in the same place of the new top word, and comes round.  Half a carry leaves
/ room in two words for four terms, except after the longest column.

define(`RAW', 0)define(`RISING', 1)define(`STAY', 0)define(`SAFE', `(4-($1 == 17))')dnl
define(`LIMB', `ifelse(eval($1), eval($2), , `[eval(2*(($1)-($2))).]')(r5)')dnl
dnl TWICE does that doubling, and ALONE(k) adds the square of a[k/2].
dnl SPILL(k) carries into the top word, unless the column is too short to need that.
define(`TWICE', `
	asl	LO
	rol	MID
	rol	TOP
	adc	LO')dnl
define(`ONWARD', `ROLES(MID, TOP, LO)
	bic	$!BIT15,TOP')dnl
define(`SPILL', `ifelse(eval($1 > 2 && $1 < 30), 1, `
	adc	TOP')')dnl
define(`ALONE', `ifelse(eval($1%2), 0, `
	mov	LIMB($1/2, HERE),r0
	TERM(r0) SPILL($1)')')dnl
define(`MASK', `bic	$BIT15,r0')dnl
define(`SQRHIGH', `TERMS($1, $1/2+1, 16) TWICE ALONE($1) STORE($1) ONWARD')dnl
define(`SQRLOW', `TERMS($1, $1/2+1, $1) TWICE ALONE($1) HIGH($1) SPILL($1) STORE($1) ONWARD')dnl
fe_sqr:
	mov	$fe_wrap_add,r3
fe_sqr_then:
	mov	r2,-(sp)
	mov	r3,-(sp)
	mov	r0,-(sp)
	sub	$DEST,sp
	mov	r1,r5
	PRODUCT(`SQRHIGH', `SQRLOW', `TWICE', `STORE(16); asl LO; rol MID')
	add	$THEN+4,sp
	rts	pc
.endif
undefine(`LIMB')undefine(`RAW')dnl
