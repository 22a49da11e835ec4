/ Text as tapes, terminals and lines deliver it: with parity bits, and with
/ NULs and rubouts for leader, trailer and fill.

.globl	text_byte

/ text_byte: the next character, less its parity bit, that is not NUL or DEL.
/ in:    nothing
/ out:   r0 = character; carry set at the end
/ keeps: r2-r5
text_byte:
	jsr	pc,in_byte
	bcs	1f
	bic	$!177,r0
	beq	text_byte
	cmp	$177,r0
	beq	text_byte
1:	rts	pc
