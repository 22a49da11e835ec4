changecom(`/')dnl
/ The compression function of SHA-512 (FIPS 180-4, 6.4.2).
/
/ No word is ever moved.  The stack holds d, c, b, a, h, g, f, e and then W[0..79].
/ A round puts its new a where h was and its new e where its W was, and pops d,
/ which leaves the same pattern one word higher.
/
/ Registers: r0-r3 a word x; r4 scratch; r5 -> the schedule, and then the constants.

include(`prim/util/rotate64.m4')dnl

.globl	sha512_block

VD = 0; VC = 8.; VB = 16.; VA = 24.	/ above sp, between rounds
VH = 32.; VG = 40.; VF = 48.; VE = 56.
VW = 64.
WORDS = 640.				/ the bytes of W, and of K

/ A word in memory is named by its offset from BASE, or as (sp)+ or (r5)+.  PART(word, i)
/ is the operand for 16 bits of it.  DEPTH is the bytes that lie on the stack below d.
define(`DEEPER', `define(`DEPTH', eval(DEPTH+($1)))')dnl
define(`PART', `ifelse($1, (sp)+, `DEEPER(-2)$1', $1, (r5)+, $1, `$1+eval(2*$2).BASE')')dnl
define(`LOAD', `X_RESET mov PART($1,0),X(0); mov PART($1,1),X(1)
	mov	PART($1,2),X(2); mov PART($1,3),X(3)')dnl
define(`STORE', `mov	X(0),PART($1,0); mov X(1),PART($1,1)
	mov	X(2),PART($1,2); mov X(3),PART($1,3)')dnl
define(`PUSH', `mov	X(3),-(sp); mov X(2),-(sp); mov X(1),-(sp); mov X(0),-(sp)
	DEEPER(8)')dnl

/ PLUS(word) adds a word to x.  SUM(word, ...) adds two to four, a column at a time,
/ and counts in r4 the carries that might go further than the next column.
define(`PLUS', `add	PART($1,0),X(0); adc X(1); adc X(2); adc X(3)
	add	PART($1,1),X(1); adc X(2); adc X(3)
	add	PART($1,2),X(2); adc X(3)
	add	PART($1,3),X(3)')dnl
define(`COLUMN', `ifelse($3, `', `', `add	PART($3,$1),X($1); $2
	COLUMN($1, $2, $4, $5, $6)')')dnl
define(`SUM', `clr	r4
	COLUMN(0, adc r4, $1, $2, $3, $4)
	add	r4,X(1); bic r4,r4; adc r4
	COLUMN(1, adc r4, $1, $2, $3, $4)
	add	r4,X(2); adc X(3)
	COLUMN(2, adc X(3), $1, $2, $3, $4)
	COLUMN(3, `', $1, $2, $3, $4)')dnl

/ MIX is an XOR of x into the word on top of the stack.
define(`MIX_XOR', `xor X($1),(r4)+')dnl
define(`MIX_BIC', `mov X($1),r4; bic TOP($1),r4; bic X($1),TOP($1); bis r4,TOP($1)')dnl
define(`TOP', `ifelse($1, 0, `', `eval(2*$1)')(sp)')dnl
define(`MIX', `
.if HASXOR
	mov	sp,r4; UP(`MIX_XOR')
.endif
.if PDP1120
	UP(`MIX_BIC')
.endif')dnl

/ EOR(once, first, again, register) is an XOR of 16 bits of memory into a register.
/ They are read once if there is an instruction for it, and otherwise twice.
define(`EOR', `
.if HASXOR
	mov	$1,r4; xor r4,$4
.endif
.if PDP1120
	mov	$2,r4; bic $4,r4; bic $3,$4; bis r4,$4
.endif')dnl
define(`EOR_UP', `EOR((r5)+, (r5), (r5)+, X($1))')dnl
define(`EOR_DOWN', `EOR(-(r5), -(r5), (r5), X($1))')dnl

/ CH(i) is 16 bits of Ch: (e | g) & ~(e & ~f).
define(`CH', `mov	PART(VE,$1),X($1); mov X($1),r4; bic PART(VF,$1),r4
	bis	PART(VG,$1),X($1); bic r4,X($1)')dnl

/ MAJ(i) is the same of Maj: (a | b) & ~((a ^ b) & ~c), or (a & c | b) & (a | c).
define(`MAJ', `
.if HASXOR
	mov	PART(VA,$1),X($1); mov PART(VB,$1),r4; xor X($1),r4
	bis	r4,X($1); bic PART(VC,$1),r4; bic r4,X($1)
.endif
.if PDP1120
	mov	PART(VA,$1),X($1); mov PART(VC,$1),r4; com r4
	bic	r4,X($1); bis PART(VB,$1),X($1)
	bic	PART(VA,$1),r4; bic r4,X($1)
.endif')dnl

/ sha512_block: hash one block.
/ in:    r0 -> the hash, from h to a; r1 -> 128 bytes at an even address
/ out:   the hash, and stack below sp for the caller to wipe
/ keeps: r2-r5
sha512_block:
	jsr	r5,save_regs
	mov	r0,-(sp)
	mov	sp,r4
	sub	$WORDS,sp
	mov	sp,r5
	mov	r0,r3
	jsr	pc,push_half		/ e, f, g and h
	add	$32.,r3
	jsr	pc,push_half		/ a, b, c and d
	sub	$16.,r4
	mov	r4,-(sp)		/ where the schedule stops

	mov	r1,-(sp)
	add	$128.,(sp)
1:	mov	(r1)+,r4; swab r4	/ W[0..15] come high byte first
	mov	(r1)+,r3; swab r3
	mov	(r1)+,r2; swab r2
	mov	(r1)+,r0; swab r0
	mov	r0,(r5)+; mov r2,(r5)+; mov r3,(r5)+; mov r4,(r5)+
	cmp	r1,(sp)
	bne	1b
	tst	(sp)+
	sub	$16.,r5

define(`BASE', `(r5)')define(`DEPTH', 0)dnl
schedule:				/ r5 -> W[t-2]
	LOAD(-104.)			/ sigma0 of W[t-15] = x >>> 1
	PUSH_ROTR1
	ROTR(8)				/   ^ x >>> 8
	MIX
	ROTR(63)			/   ^ x >> 7
	bic	$177000,X(3)
	MIX

	LOAD((r5)+)			/ sigma1 of W[t-2] = ((x >>> 13 ^ x & ~63.) >>> 9 ^ x) >>> 61
	ROTR(13)
	EOR_DOWN(3) EOR_DOWN(2) EOR_DOWN(1)
	mov	-(r5),r4; bic $77,r4
.if HASXOR
	xor	r4,X(0)
.endif
.if PDP1120
	mov	r4,-(sp); bic X(0),r4; bic (sp)+,X(0); bis r4,X(0)
.endif
	ROTR(9)
	UP(`EOR_UP')
	ROTR(61)
	SUM((sp)+, -48., -120.)		/ r5 -> W[t-1]: W[t-7] and W[t-16]
	STORE(8.)
	cmp	r5,(sp)
	jne	schedule

define(`BASE', `+DEPTH.(sp)')define(`DEPTH', 0)dnl
	tst	(sp)+
	mov	$sha512_k,r5
	LOAD(VA)
round:					/ x = a
	ROTR(47)			/ Sigma0 = a >>> 39
	PUSH_ROTL8 DEEPER(8)
	ROTR(45)			/   ^ a >>> 28
	MIX
	ROTR(6)				/   ^ a >>> 34
	MIX

	LOAD(VE)
	ROTR(49)			/ Sigma1 = e >>> 41
	PUSH_ROTL8 DEEPER(8)
	ROTR(33)			/   ^ e >>> 18
	MIX
	ROTR(60)			/   ^ e >>> 14
	MIX

	X_RESET UP(`CH')
	SUM((sp)+, (r5)+, VH, VW)
	PUSH				/ T1
	PLUS(VD)
	STORE(VW)			/ e = T1 + d
	UP(`MAJ')
	SUM((sp)+, VD-8.)
	STORE(VH)			/ a = Maj + T1 + Sigma0
	add	$16.,sp
	cmp	r5,$sha512_k+WORDS
	jne	round

	mov	VW(sp),r5
	add	$32.,r5
	mov	$8.,r4
1:	LOAD((sp)+)			/ d, c, b and a; then h, g, f and e
	PLUS((r5)+)
	sub	$8.,r5
	STORE((r5)+)
	cmp	r4,$5
	bne	2f
	sub	$64.,r5
2:	dec	r4
	bne	1b
	tst	(sp)+
	rts	pc

/ push_half: push four words of the hash.
/ in:    r3 -> them
/ out:   sp is 32. lower
/ keeps: r1, r3-r5
push_half:
	mov	(sp)+,r2
	mov	r3,r0
	add	$32.,r0
1:	mov	-(r0),-(sp)
	mov	-(r0),-(sp)
	cmp	r0,r3
	bne	1b
	jmp	(r2)
