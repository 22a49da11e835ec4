/ Reading a list by lines, as Unix, Windows or a paper tape has it.  UTF-16 becomes UTF-8.

.globl	list_line, list_order, list_text

LONGEST = [2*PATH_SIZE]+88.
DOS_END = 32			/ ^Z
REPLACEMENT = 177775		/ U+FFFD
HIGH_HALF = 154000		/ U+D800 and U+DC00: each half of a pair has ten bits
LOW_HALF = 156000

/ list_line: read into "list_text" one that is neither blank nor a comment, and drop its end.
/ NULs are a tape's leader.  A line that is too long becomes one that is bad.
/ in:    list_order = 0 at the start of a list
/ out:   carry set if there is none
/ keeps: r2-r5
list_line:
	jsr	r5,save_regs
1:	mov	$list_text,r2		/ r2 -> the line's end
2:	jsr	pc,next_unit
	bcs	3f
	cmp	r0,$'\n
	beq	4f
	tst	r0
	beq	2b
	jsr	pc,add_unit
	clrb	(r2)
	mov	$list_text,r0		/ lists that were joined have a byte-order mark each
	jsr	pc,bom_size
	tst	r0
	beq	2b
	cmp	r0,$2
	bne	1b
	mov	list_text,list_order
	br	1b

3:	cmp	r2,$list_text+1
	blo	7f
4:	mov	r2,r3
5:	clrb	(r2)
	cmp	r2,$list_text
	beq	1b
	cmpb	-(r2),$'\r
	beq	5b
	cmpb	(r2),$DOS_END
	beq	5b
	cmpb	list_text,$'#
	beq	1b
	cmp	r3,$list_text+LONGEST
	bne	6f
	mov	$"??,list_text
6:	mov	$list_text,r4
	jsr	pc,list_skip_blanks
	tstb	(r4)
	beq	1b
7:	rts	pc

/ next_unit: read a byte, or two of UTF-16.
/ in:    nothing
/ out:   r0 = its value; carry set at the end
/ keeps: r2, r4, r5
next_unit:
	jsr	pc,in_byte
	bcs	2f
	tst	list_order
	beq	2f
	mov	r0,r3
	jsr	pc,in_byte
	bcs	1f
	swab	r0
	bis	r3,r0
	cmpb	list_order,$377		/ which comes first if the low byte does
	beq	2f
	swab	r0
	rts	pc
1:	mov	$REPLACEMENT,r0
	clc
2:	rts	pc

/ add_unit: add a byte to the line, or a character of UTF-16 as UTF-8.
/ in:    r0 = what next_unit gave, r2 -> the line's end
/ out:   r2 -> its new end
/ keeps: nothing
add_unit:
	tst	list_order
	beq	add_byte
	cmp	r0,$200
	blo	add_byte
	mov	r0,r4			/ r5:r4 = the character
	clr	r5
	mov	$300,r3			/ r3 = the first byte's high bits
	cmp	r4,$4000
	blo	2f
	bic	$1777,r0
	cmp	r0,$HIGH_HALF
	bne	1f
	jsr	pc,join_halves
	mov	$360,r3
	br	2f
1:	mov	$340,r3

2:	clr	-(sp)			/ the bytes are stacked, last first
	movb	r3,r1			/ r1 has a high bit for each
	aslb	r1
3:	mov	r4,-(sp)
	bic	$!77,(sp)
	bis	$200,(sp)
	mov	$6,r0
4:	asr	r5; ror r4
	dec	r0
	bne	4b
	aslb	r1
	bne	3b
	bis	r3,r4
	mov	r4,r0
5:	jsr	pc,add_byte
	mov	(sp)+,r0
	bne	5b
	rts	pc

/ add_byte: add a byte to the line, if there is room.
/ in:    r0 = it, r2 -> the line's end
/ out:   r2 -> its new end
/ keeps: r0, r1, r3-r5
add_byte:
	movb	r0,(r2)
	cmp	r2,$list_text+LONGEST
	adc	r2
	rts	pc

/ join_halves: read the second half of a character above U+FFFF.  If that is something
/ else, such as the line's end, the line becomes one that is bad.
/ in:    r4 = the first half, r5 = 0, r2 -> the line's end
/ out:   r5:r4 = the character, r2 -> the line's end
/ keeps: nothing
join_halves:
	sub	$HIGH_HALF-100,r4	/ which adds 200000 to the character
	mov	$10.,r0
1:	asl	r4; rol r5
	dec	r0
	bne	1b
	jsr	pc,next_unit
	bcs	2f
	sub	$LOW_HALF,r0
	cmp	r0,$2000
	bhis	2f
	bis	r0,r4
	rts	pc
2:	mov	$"??,list_text
	mov	$list_text+2,r2
	rts	pc

.bss
list_order: .=.+2		/ UTF-16's byte-order mark, once one has come
list_text: .=.+LONGEST+2
