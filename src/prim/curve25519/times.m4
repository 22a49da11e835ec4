dnl Multiplying by a constant, without MUL.
dnl
dnl TIMES(n, double, add, subtract) multiplies by a constant, by the macros for
dnl those three steps.  A run of ones costs one subtraction.
define(`TIMES', `ifelse($1, 1, ,
	eval($1%2), 0, `TIMES(eval($1/2), `$2', `$3', `$4') $2',
	eval($1%8), 7, `TIMES(eval($1+1), `$2', `$3', `$4') $4',
	`TIMES(eval($1-1), `$2', `$3', `$4') $3')')dnl
dnl
dnl The steps on r3:r4, and on r4 alone; the multiplicand is in r2.
define(`DOUBLE32', `
	asl	r4
	rol	r3')dnl
define(`ADD32', `
	add	r2,r4
	adc	r3')dnl
define(`SUB32', `
	sub	r2,r4
	sbc	r3')dnl
define(`DOUBLE16', `
	asl	r4')dnl
define(`ADD16', `
	add	r2,r4')dnl
dnl
dnl SCALED(n, addend) makes r3:r4 a limb of a * 2n + addend, with r5 the carry.
dnl (2.11BSD's m4 cannot count to 2n.)
define(`SCALED', `
	mov	(r1)+,r2
	mov	r2,r4
	clr	r3
	TIMES($1, `DOUBLE32', `ADD32', `SUB32') DOUBLE32
	add	$2,r4
	adc	r3
	add	r5,r4
	adc	r3')dnl
