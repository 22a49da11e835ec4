include(prim/util/for.m4)dnl
/ The compression function of SHA-256 (FIPS 180-4, 6.2.2).
/
/ No word is ever moved.  The schedule pushes W[0..63].  Then each round
/ pushes its new e and its new a, so that b, c and d are the a of the rounds
/ before, and f, g and h their e.
/
/ Registers: r1:r0 the word being rotated; r3:r2 a sum; r4 scratch;
/ r5 counts.

.globl	sha256_block

VA = 0; VB = 8.;  VC = 16.; VD = 24.	/ above sp, between rounds
VE = 4; VF = 12.; VG = 20.; VH = 28.
W0 = 32.+252.				/ above sp, before the first round
PUSHED = 256.+32.+512.			/ by the end of the last

dnl LOAD(offset) fetches the word to rotate, whose halves LO and HI name.
define(`HALVES', `define(`LO', $1)define(`HI', $2)')dnl
define(`LOAD', `HALVES(r0, r1)define(`TURNED', 0)
	mov	$1(sp),LO
	mov	$1+2(sp),HI')dnl
dnl
dnl ROTR(n) brings it to a rotation right by n in all: by 16 through a change of
dnl names, and the rest to the left, where a bit costs only three instructions.
define(`LEFT', `
	asl	LO
	rol	HI
	adc	LO')dnl
define(`ROTR', `FOR(`LEFT', 1, (32+TURNED-$1)%16, 1)
	ifelse(eval((32+TURNED-$1)%32 >= 16), 1, `HALVES(HI, LO)')define(`TURNED', $1)')dnl
dnl
dnl FIRST(n) starts r3:r2 with that rotation, and NEXT(n) XORs one in.
define(`EOR', `
.if HASXOR
	xor	$1,$2
.endif
.if PDP1120
	mov	$1,r4
	bic	$2,r4
	bic	$1,$2
	bis	r4,$2
.endif')dnl
define(`FIRST', `ROTR($1)
	mov	LO,r2
	mov	HI,r3')dnl
define(`NEXT', `ROTR($1) EOR(LO, r2) EOR(HI, r3)')dnl
define(`RIGHT', `
	asr	r3
	ror	r2')dnl
dnl
dnl PLUS(offset, register) adds a word in memory to r3:r2, and PLUSR adds r1:r0.
dnl PUSH pushes r3:r2, and ONTO adds it to the word last pushed.
define(`PLUS', `
	add	$1($2),r2
	adc	r3
	add	$1+2($2),r3')dnl
define(`PLUSR', `
	add	r0,r2
	adc	r3
	add	r1,r3')dnl
define(`PUSH', `
	mov	r3,-(sp)
	mov	r2,-(sp)')dnl
define(`ONTO', `
	add	r2,(sp)
	adc	r3
	add	r3,2(sp)')dnl
dnl
dnl CH(offset, register) and MAJ make half of those functions, with no XOR.
define(`CH', `
	mov	VE+$1(sp),$2
	mov	$2,r4
	bic	VF+$1(sp),r4
	bis	VG+$1(sp),$2
	bic	r4,$2		/ (e | g) & ~(e & ~f)')dnl
define(`MAJ', `
	mov	VA+$1(sp),r4
	bic	VB+$1(sp),r4
	mov	VB+$1(sp),$2
	bic	VA+$1(sp),$2
	bis	$2,r4
	bic	VC+$1(sp),r4
	bis	VA+$1(sp),$2
	bic	r4,$2		/ (a | b) & ~((a ^ b) & ~c)')dnl

/ sha256_block: hash one block.
/ in:    r0 -> the 8 words of the hash, r1 -> 64 bytes at an even address
/ out:   the hash, and stack below sp for the caller to wipe
/ keeps: r2-r5
sha256_block:
	jsr	r5,keep
	mov	r0,-(sp)
	mov	$32.,r5
1:	mov	(r1)+,r2		/ W[0..15] come high byte first
	swab	r2
	mov	r2,-(sp)
	dec	r5
	bne	1b

	mov	$48.,r5
schedule:
	LOAD(56.) FIRST(0)		/ sigma0(W[t-15])
	FOR(`RIGHT', 1, 3, 1)
	bic	$160000,r3
	NEXT(7) NEXT(18)
	PLUS(60., sp)			/ W[t-16]
	PLUS(24., sp)			/ W[t-7]
	LOAD(4) PUSH FIRST(10)		/ sigma1(W[t-2])
	bic	$177700,r3
	NEXT(19) NEXT(17)
	ONTO
	dec	r5
	jne	schedule

	mov	256.(sp),r0
	add	$16.,r0
	mov	$4,r5
1:	mov	14.(r0),-(sp)		/ h and d, g and c, ...
	mov	12.(r0),-(sp)
	mov	-(r0),-(sp)
	mov	-(r0),-(sp)
	dec	r5
	bne	1b

round:					/ r5 = 4t
	LOAD(VE) FIRST(11) NEXT(25) NEXT(6)
	CH(0, r0) CH(2, r1)
	PLUSR
	PLUS(VH, sp)
	PLUS(sha256_k, r5)
	mov	sp,r4			/ sp falls by 8 a round, and W[t] by 4
	add	r5,r4
	PLUS(W0, r4)			/ T1
	mov	r2,r0
	mov	r3,r1
	PLUS(VD, sp)
	PUSH				/ e = d + T1
	mov	r1,-(sp)
	mov	r0,-(sp)
	LOAD(VA+8.) FIRST(13) NEXT(22) NEXT(2)
	MAJ(8., r0) MAJ(10., r1)
	PLUSR
	ONTO				/ a = T1 + T2
	add	$4,r5
	cmp	r5,$256.
	jne	round

	mov	PUSHED(sp),r0
	mov	$4,r5
1:	add	(sp)+,(r0)+		/ a and e, b and f, ...
	adc	(r0)
	add	(sp)+,(r0)+
	add	(sp)+,12.(r0)
	adc	14.(r0)
	add	(sp)+,14.(r0)
	dec	r5
	bne	1b
	add	$PUSHED-32.+2,sp
	rts	pc
