/ Hexadecimal and base64 digits, with no branch or address that depends on
/ which digit it is.  "cmp; sbc" turns a comparison into a mask.

.globl	hex_digit, hex_value, base64_digit, base64_value, unhex

/ hex_digit, base64_digit: the character for a value; hex is in lower case.
/ in:    r0 = 0..15. or 0..63.
/ out:   r0 = character
/ keeps: r2-r5
hex_digit:
	mov	$hexsteps,r1
	br	1f
base64_digit:
	mov	$base64steps,r1
1:	mov	r2,-(sp)
	mov	r0,-(sp)
	add	(r1)+,r0
2:	clr	r2
	cmp	(r1)+,(sp)
	sbc	r2			/ all ones if the value is past this step
	bic	(r1)+,r2
	add	r2,r0
	tst	(r1)
	bne	2b
	tst	(sp)+
	mov	(sp)+,r2
	rts	pc

/ hex_value, base64_value: the value of a character; hex is in either case.
/ in:    r0 = character, 0..255.
/ out:   r0 = 0..15. or 0..63.; carry set if it was not a digit
/ keeps: r2-r5
hex_value:
	mov	$hexruns,r1
	br	1f
base64_value:
	mov	$base64runs,r1
1:	mov	r2,-(sp)
	mov	r3,-(sp)
	mov	r0,r3
	clr	r0			/ the value plus 1, or 0
2:	sub	(r1)+,r3		/ the character's place in this run
	clr	r2
	cmp	(r1)+,r3
	sbc	r2			/ all ones if it is not in the run
	mov	(r1)+,-(sp)
	add	r3,(sp)
	bic	r2,(sp)
	bis	(sp)+,r0
	tst	(r1)
	bne	2b
	mov	(sp)+,r3
	mov	(sp)+,r2
	sub	$1,r0
	rts	pc

/ unhex: bytes from pairs of hexadecimal digits.
/ in:    r0 -> room for the bytes, r1 -> digits, r2 = bytes, at least 1
/ out:   r0 and r1 point past them; carry set if one was not a digit
/ keeps: r2-r5
unhex:
	jsr	r5,keep
	mov	r0,r5
	mov	r1,r4
1:	jsr	pc,3f
	bcs	2f
	asl	r0; asl r0; asl r0; asl r0
	mov	r0,r3
	jsr	pc,3f
	bcs	2f
	bis	r0,r3
	movb	r3,(r5)+
	dec	r2
	bne	1b
	mov	r5,r0
	mov	r4,r1
2:	rts	pc
3:	clr	r0
	bisb	(r4)+,r0
	br	hex_value

.data

/ The character for 0; then pairs: the last value of a run, and the
/ complement of the jump to the next run.
hexsteps:
	'0
	9.;	!['a-'9-1]
	0
base64steps:
	'A
	25.;	!['a-'Z-1]
	51.;	!['0-'z-1]
	61.;	!['+-'9-1]
	62.;	![57-'+-1]		/ 57 is the slash
	0

/ For each run: how far it starts from the one before, its length less 1, and
/ its first value plus 1.
hexruns:
	'0;	9.;	1
	'A-'0;	5;	11.
	'a-'A;	5;	11.
	0
base64runs:
	'+;	0;	63.
	57-'+;	0;	64.
	'0-57;	9.;	53.
	'A-'0;	25.;	1
	'a-'A;	25.;	27.
	0
