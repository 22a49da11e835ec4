/ In place of unbase64.m4, for a paper tape: no table, and a character at a time.

.globl	base64_groups, base64_value

/ base64_groups: decode nothing.  in, out and keeps: see unbase64.m4.
base64_groups:
	sec
	rts	pc

/ base64_value: the value of one character.
/ in:    r0 = character, 1..127.
/ out:   r0 = 0..63., or N set if it is not a digit
/ keeps: r2-r5
base64_value:
	mov	$base64_digits,r1
	jsr	pc,str_find
	mov	$-1,r0
	bcs	1f
	sub	$base64_digits,r1
	add	r1,r0
1:	rts	pc
