/ The value of a flag that takes a number.

.globl	number_parse, number_value

/ number_parse: read a number, in decimal or 0x hex, into "number_value".
/ in:    r0 -> string
/ out:   carry set if it is not one, or not under 2^64
/ keeps: r2-r5
number_parse:
	jsr	r5,save_regs
	mov	r0,r4
	mov	$number_value,r0
	mov	$8.,r1
	jsr	pc,mem_wipe
	mov	$10.,r5			/ r5 = the base
	cmpb	(r4),$'0
	bne	1f
	movb	1(r4),r0
	bis	$40,r0
	cmp	r0,$'x
	bne	1f
	add	$2,r4
	mov	$16.,r5

1:	clr	r0
	bisb	(r4)+,r0
	jsr	pc,hex_value
	bcs	4f
	cmp	r0,r5
	bhis	4f
	mov	$number_value,r3	/ number_value = counter*base + digit, by bytes
2:	clr	r1
	bisb	(r3),r1
	mov	r5,r2
3:	add	r1,r0
	dec	r2
	bne	3b
	movb	r0,(r3)+
	clrb	r0
	swab	r0
	cmp	r3,$number_value+8.
	blo	2b
	tst	r0
	bne	4f
	tstb	(r4)
	bne	1b
	rts	pc
4:	sec
	rts	pc

.bss
number_value: .=.+8.
