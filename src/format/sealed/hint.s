/ What an input may be, if it is neither a sealed file nor its armor.

.globl	unarmor_hint

AGE = 2				/ places in "hints"
BINARY = 4

/ unarmor_hint: once unarmor_begin has failed, guess what the input was.
/ in:    nothing
/ out:   hint is set
/ keeps: r2-r5
unarmor_hint:
	mov	$unarmor_sample,r0
	mov	$others,r1
	jsr	pc,text_classify
	bne	1f
	tst	unarmor_saw_age
	beq	1f
	mov	$AGE,r0
1:	mov	hints(r0),err_hint
	rts	pc

.data
hints:	0; 1f; 2f
1:	<it is for age11\0>
2:	<a tape's leader or parity has spoilt it: send it as armor\0>
others:	.byte	AGE;	<age-enc\0>
	.byte	AGE;	<AGE-SEC\0>
	.byte	AGE;	<# create\0>
	.byte	AGE;	<# public\0>
	.byte	BINARY;	<chacha1\n\0>
	.byte	BINARY;	<chachap\n\0>
	.byte	0;	<\0>
.even
