/ A key that is a word of the command.  No branch depends on the value of a digit.

.globl	key_literal, key_count_digits

DIGITS = 2*KEY_SIZE

/ key_literal: take a key from an argument of 64 hex digits, and wipe it there.
/ in:    r0 -> argument, r1 -> room for the key
/ out:   carry set if the argument is anything else
/ keeps: r2-r5
key_literal:
	jsr	r5,save_regs
	mov	r0,r4
	mov	r1,r5
	mov	$nothing,r1
	jsr	pc,key_count_digits
	cmp	r0,$DIGITS
	beq	1f
	sec
	rts	pc
1:	mov	r5,r0
	mov	r4,r1
	mov	$KEY_SIZE,r2
	jsr	pc,hex_decode
	mov	r4,r0			/ ps shows the x's
1:	movb	$'x,(r0)+
	tstb	(r0)
	bne	1b
	rts	pc

/ key_count_digits: count the hex digits in a string that has little else.
/ in:    r4 -> string, r1 -> the other characters that it may have
/ out:   r0 = the count, or 0 if it has still others
/ keeps: r2-r5
key_count_digits:
	jsr	r5,save_regs
	mov	r1,r5
	clr	r3
1:	clr	r0
	bisb	(r4)+,r0
	beq	2f
	mov	r5,r1
	jsr	pc,str_find
	bcc	1b
	inc	r3
	jsr	pc,hex_value
	bcc	1b
	clr	r3
2:	mov	r3,r0
	rts	pc

.data
nothing: <\0>
.even
