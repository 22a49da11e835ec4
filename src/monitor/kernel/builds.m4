/ Choosing builds for the processor, by the table in config.  This runs once, where it
/ was linked.
/
/ A disk with no room for the eis build is run as by a processor with no MUL.
/ With a CP11 on the bus, a command's form for the board comes before the others.

.globl	cpu_probe

XOR	= 1			/ the features
MUL	= 2
MFPS	= 4
J11	= 10
CACHE	= 20

TRY_MFPS = 106700		/ to r0
TRY_MFPT = 7
J11_TYPE = 5			/ what that gives
CCR	= 177746		/ cache control
MISS	= 14			/ in it: take every read from memory

/ cpu_probe: try instructions and registers, and see which of them trap.
/ in:    nothing
/ out:   build, find_other_build and find_has_board are set
/ keeps: r5
cpu_probe:
	mov	sp,r2
	mov	$340,*$12
	mov	$1f,*$4
	mov	*$CPID,r0
	cmp	r0,$CP11_NAME
	bne	1f
	incb	find_has_board
1:	clr	r4			/ r4 = the features found
	mov	$1f,*$4
	tst	*$CCR
	bis	$CACHE,r4
1:	mov	$1f,*$10
	xor	r0,r0		/ probe
	bis	$XOR,r4
	tst	$WITH_EIS
	beq	1f
	mul	r0,r3		/ probe
	bis	$MUL,r4
	TRY_MFPS		/ probe
	bis	$MFPS,r4
	TRY_MFPT		/ probe
	cmpb	r0,$J11_TYPE
	bne	1f
	bis	$J11,r4

1:	mov	r2,sp
	mov	$processors-4,r1
1:	cmp	(r1)+,(r1)+
	mov	(r1)+,r0
	bic	r4,r0
	bne	1b
	mov	(r1)+,r0
	sub	(r1),r0
	movb	r0,find_other_build
	mov	(r1),find_build
	bit	$CACHE,r4
	beq	1f
	cmp	(r1),$build_eis
	beq	1f
	bis	$MISS,*$CCR
1:	rts	pc

/ For each: its features, and its earlier and its later build, which may be the same.
define(`LATER', `ifelse(index(`$1', ` '), -1, `$1', `substr(`$1', incr(index(`$1', ` ')))')')dnl
define(`EARLIER', `ifelse(index(`$1', ` '), -1, `$1', `substr(`$1', 0, index(`$1', ` '))')')dnl
define(`PROCESSOR', `	$2; build_`'EARLIER($3); build_`'LATER($3)')dnl
processors:
include(config/processors.m4)dnl
