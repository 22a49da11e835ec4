/ Strings that end in a NUL.

.globl	str_length, str_append, str_decimal, str_find

/ str_length: count a string's characters.
/ in:    r0 -> string
/ out:   r0 = count
/ keeps: r2-r5
str_length:
	mov	r0,r1
1:	tstb	(r0)+
	bne	1b
	sub	r1,r0
	dec	r0
	rts	pc

/ str_append: copy a string, or as much as there is room for, and a NUL.
/ in:    r0 -> destination, r1 -> string, r2 -> the last byte of room
/ out:   r0 -> the NUL; carry set if the string was cut
/ keeps: r2-r5
str_append:
	tstb	(r1)
	beq	1f
	movb	(r1)+,(r0)+
	cmp	r0,r2
	blos	str_append
	clrb	-(r0)
	sec
	rts	pc
1:	clrb	(r0)
	rts	pc

/ str_decimal: write a number's digits, and a NUL.
/ in:    r0 -> destination, r1 = the number's low word, r2 = its high word
/ out:   r0 -> the NUL
/ keeps: r2-r5
str_decimal:
	jsr	r5,save_regs
	clr	-(sp)
1:	clr	r3			/ r1:r2 /= 10, with the remainder in r3
	mov	$32.,r4
2:	asl	r1; rol r2; rol r3
	cmp	r3,$10.
	blo	3f
	sub	$10.,r3
	inc	r1
3:	dec	r4
	bne	2b
	add	$'0,r3
	mov	r3,-(sp)
	mov	r1,r3
	bis	r2,r3
	bne	1b
4:	movb	(sp)+,(r0)+
	bne	4b
	dec	r0
	rts	pc

/ str_find: look for a character in a string.
/ in:    r0 = character, r1 -> string
/ out:   r1 points past it; carry set if it is not there
/ keeps: r0, r2-r5
str_find:
	tstb	(r1)
	beq	1f
	cmpb	r0,(r1)+
	bne	str_find
	rts	pc
1:	sec
	rts	pc
