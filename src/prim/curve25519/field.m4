include(prim/util/for.m4)dnl
/ The field of X25519: integers modulo p = 2^255 - 19.
/
/ An element is FE_SIZE bytes at an even address.  Its form suits the way
/ the machine multiplies: 15-bit limbs with MUL, 16-bit limbs without.
/ In both, 0 and 1 are that word followed by zeros.  Each form supplies:
/
/	fe_add		d = a + b
/	fe_sub		d = a - b
/	fe_mul		d = a * b
/	fe_sqr		d = a * a
/	fe_mul_both	d, e = d + a * b, d - a * b, where e is the element after d
/
/ and a file invert_NAME, which the file "groups" chooses, adds fe_invert: d = 1/a.
/
/ in:    r0 -> d, r1 -> a, r2 -> b; any of them may be the same element;
/        the word at the caller's sp is what fe_tables gave
/ out:   d, and at most FE_STACK bytes below sp for the caller to wipe
/ keeps: nothing

.globl	fe_add, fe_sub, fe_mul, fe_sqr, fe_mul_both
.globl	fe_load, fe_expand, fe_store, fe_one, fe_copy, fe_swap, fe_select, fe_tables

/ as -u makes an undefined external of a name that it sees only inside a
/ false .if, so each form gives its labels a value in the other's builds.

include(prim/curve25519/limb15.m4)
include(prim/curve25519/mul15.m4)
include(prim/curve25519/limb16.m4)
include(prim/curve25519/mul16.m4)

/ fe_tables: make the tables that the products need, if they need any.
/ in:    r0 -> FE_TABLES bytes, even
/ out:   r0 = a word for the other routines to find them by
/ keeps: r4, r5
fe_tables:
.if NOEIS
	jsr	pc,tabulate
.endif
	rts	pc

/ fe_swap: exchange two elements, or not, with the same loads and stores.
/ in:    r0, r1 -> elements, r2 -> a word: 0 to exchange them, -1 to leave them
/ out:   nothing
/ keeps: r5
fe_swap:
	mov	(r2),r2
	mov	$FE_SIZE\/2,r4
1:	mov	(r1),r3
	sub	(r0),r3
	bic	r2,r3
	add	r3,(r0)+
	sub	r3,(r1)+
	dec	r4
	bne	1b
	rts	pc

/ fe_select: replace one element by another, or not, likewise.
/ in:    r0 -> it, r1 -> the other, r2 -> a word: 0 to replace it, -1 to leave it
/ out:   nothing
/ keeps: r5
define(`SELECT', `mov	(r1)+,r3; sub (r0),r3; bic r2,r3; add r3,(r0)+')dnl
fe_select:
	mov	(r2),r2
	mov	$4,r4
1:	SELECT
	SELECT
	SELECT
	SELECT
	dec	r4
	bne	1b
.if EIS
	SELECT
.endif
	rts	pc

/ fe_one: d = 1.
/ in:    r0 -> d
/ out:   d
/ keeps: r2-r5
fe_one:
	mov	$1,(r0)+
	mov	$FE_SIZE-2,r1
	jmp	mem_wipe

/ fe_copy: d = a.
/ in:    r0 -> d, r1 -> a
/ out:   r0 and r1 point past them
/ keeps: r3-r5
fe_copy:
	mov	$FE_SIZE\/2,r2
1:	mov	(r1)+,(r0)+
	dec	r2
	bne	1b
	rts	pc

/ fe_load: decode an element, ignoring bit 255 as RFC 7748 requires.
/ fe_expand: do so in place, where that bit is clear.
/ in:    r0 -> element; for fe_load, r1 -> 32 bytes, low first
/ out:   the element
/ keeps: r4, r5
fe_load:
	mov	$32.,r2
	jsr	pc,mem_copy
	bic	$100000,-2(r0)
	sub	r2,r0
fe_expand:
.if EIS
	add	$32.,r0
	jsr	pc,spread
.endif
	rts	pc

/ fe_store: encode an element, as its least residue.
/ in:    r0 -> 32 bytes, r1 -> element, which is destroyed
/ out:   the bytes; carry set if they are all 0
/ keeps: nothing
fe_store:
	mov	r0,r5
	mov	r1,r4
.if EIS
	jsr	pc,gather
.endif
	jsr	pc,fold255		/ x < 2^255 + 19 < 2p
	mov	$19.,r2
	jsr	pc,increase		/ bit 255 says that x >= p
	jsr	pc,fold255		/ (x mod p) + 19
	mov	r4,r0
	mov	$15.,r1
	sub	$19.,(r0)+
1:	sbc	(r0)+
	dec	r1
	bne	1b
	mov	$32.,r2
1:	bisb	(r4),r1
	movb	(r4)+,(r5)+
	dec	r2
	bne	1b
	cmp	r1,$1
	rts	pc

/ fold255: replace bit 255 of a number by its residue, 19.
/ increase: add r2 to the number.
/ in:    r4 -> 16 words
/ out:   the number, in place
/ keeps: r3-r5
fold255:
	clr	r2
	asl	30.(r4)
	sbc	r2
	bic	$!19.,r2
	clc
	ror	30.(r4)
increase:
	mov	r4,r0
	mov	$15.,r1
	add	r2,(r0)+
1:	adc	(r0)+
	dec	r1
	bne	1b
	rts	pc
