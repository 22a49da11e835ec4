include(`prim/util/for.m4')changecom(`/')dnl
/ The compression function of SHA-256 (FIPS 180-4, 6.2.2).
/
/ No word is ever moved.  The schedule pushes W[0..63].  Then each round
/ pushes its new a, and puts its new e where its W was, so that b, c and d
/ are the a of the rounds before, and f, g and h their e.
/
/ Registers: r1:r0 a word x; r3:r2 a sum; r4 scratch; r5 counts.

include(`prim/util/rotate.m4')dnl

.globl	sha256_block

VA = 0; VB = 4; VC = 8.; VD = 12.	/ above sp, between rounds
VW = 16.+252.
VE = VW+4; VF = VW+8.; VG = VW+12.; VH = VW+16.
PUSHED = 16.+256.+16.+256.		/ by the end of the last

define(`LOAD', `mov	$1(sp),r0; mov $1+2(sp),r1')dnl
define(`COPY', `mov	r0,r2; mov r1,r3')dnl
define(`PLUS', `add	$1(sp),r2; adc r3; add $1+2(sp),r3')dnl
define(`PUSH', `mov	r3,-(sp); mov r2,-(sp)')dnl
define(`ONTO', `add	r2,(sp); adc r3; add r3,2(sp)')dnl

/ MIX(lo, hi) is an XOR of those registers into r2 and r3.
define(`EOR', `
.if HASXOR
	xor	$1,$2
.endif
.if PDP1120
	mov	$1,r4; bic $2,r4; bic $1,$2; bis r4,$2
.endif')dnl
define(`MIX', `EOR($1, r2) EOR($2, r3)')dnl

/ CH(half, offset) turns half of e into half of Ch: (e | g) & ~(e & ~f).
define(`CH', `mov	$1,r4; bic VF+$2(sp),r4
	bis	VG+$2(sp),$1; bic r4,$1')dnl

/ MAJ does the same for a: (a | b) & ~((a ^ b) & ~c).
define(`MAJ', `
.if HASXOR
	mov	VB+$2(sp),r4; xor $1,r4
	bis	r4,$1
.endif
.if PDP1120
	mov	$1,r4; bic VB+$2(sp),r4
	mov	VB+$2(sp),$1; bic VA+$2(sp),$1; bis $1,r4
	bis	VA+$2(sp),$1
.endif
	bic	VC+$2(sp),r4; bic r4,$1')dnl

/ sha256_block: hash one block.
/ in:    r0 -> the 8 words of the hash, r1 -> 64 bytes at an even address
/ out:   the hash, and stack below sp for the caller to wipe
/ keeps: r2-r5
sha256_block:
	jsr	r5,save_regs
	mov	r0,-(sp)
	add	$32.,r0
	REPEAT(8, `mov	-(r0),-(sp)')	/ h, g, f and e
	mov	$16.,r5
1:	mov	(r1)+,r3; swab r3	/ W[0..15] come high byte first
	mov	(r1)+,r2; swab r2
	PUSH
	dec	r5
	bne	1b

	mov	$48.,r5
schedule:
	LOAD(56.)			/ sigma0 of W[t-15]
	COPY
	ROL8(r2, r3, r4)
	ROL1(r3, r2)			/ r3:r2 = x >>> 7
	mov	r0,r4
	REPEAT(2, `ROR1(r0, r1, r4)')
	MIX(r1, r0)			/ x >>> 18
	asr	r1; ror r0; bic $160000,r1
	MIX(r0, r1)			/ x >> 3
	PLUS(60.)			/ W[t-16]
	PLUS(24.)			/ W[t-7]
	LOAD(4)				/ sigma1 of W[t-2]
	PUSH
	mov	r0,r4
	ROR1(r0, r1, r4)
	mov	r1,r2; mov r0,r3	/ x >>> 17
	REPEAT(2, `ROR1(r0, r1, r4)')
	MIX(r1, r0)			/ x >>> 19
	ROL1(r0, r1)
	clrb	r0; bisb r1,r0; swab r0
	swab	r1; bic $!77,r1
	MIX(r0, r1)			/ x >> 10
	ONTO
	dec	r5
	jne	schedule

	mov	256.+16.(sp),r0
	add	$16.,r0
	REPEAT(8, `mov	-(r0),-(sp)')	/ d, c, b and a
	mov	$sha256_k,r5

/ The three rotations of a Sigma are nested, which leaves x whole for Ch or Maj.
round:
	LOAD(VE)			/ Sigma1 = ((e <<< 19 ^ e) <<< 18 ^ e) <<< 21
	mov	r0,r3; mov r1,r2
	REPEAT(3, `ROL1(r2, r3)')
	MIX(r0, r1)
	REPEAT(2, `ROL1(r2, r3)')
	MIX(r1, r0)
	REPEAT(5, `ROL1(r3, r2)')
	CH(r0, 0)
	CH(r1, 2)
	add	r0,r2; adc r3; add r1,r3
	PLUS(VH)
	PLUS(VW)
	add	(r5)+,r2; adc r3; add (r5)+,r3
	LOAD(VA)
	PUSH				/ T1
	PLUS(VD+4)
	mov	r2,VW+4(sp)		/ e = d + T1
	mov	r3,VW+6(sp)

	mov	r0,r3; mov r1,r2	/ Sigma0 = ((a <<< 20 ^ a) <<< 23 ^ a) <<< 19
	REPEAT(4, `ROL1(r2, r3)')
	MIX(r0, r1)
	ROL7(r2, r3, r4)
	MIX(r0, r1)
	REPEAT(3, `ROL1(r2, r3)')
	MAJ(r0, 4)
	MAJ(r1, 6)
	add	r3,r0; adc r1; add r2,r1
	add	r0,(sp); adc r1; add r1,2(sp)	/ a = T1 + T2
	cmp	r5,$sha256_k+256.
	jne	round

	mov	PUSHED(sp),r0
	mov	$4,r5
1:	add	VE(sp),16.(r0); adc 18.(r0); add VE+2(sp),18.(r0)
	add	(sp)+,(r0)+; adc (r0); add (sp)+,(r0)+	/ e and a, f and b, ...
	dec	r5
	bne	1b
	add	$PUSHED-16.+2,sp
	rts	pc
