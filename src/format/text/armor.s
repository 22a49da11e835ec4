/ Writing armor: base64, 64 columns wide, between a BEGIN and an END line.

.globl	armor_begin, armor_write, armor_end

COLUMNS = 64.

/ armor_begin: write the first line.
/ in:    r0 -> the line, without its newline
/ out:   nothing
/ keeps: r2-r5
armor_begin:
	jsr	r5,keep
	mov	r0,r2
1:	movb	(r2)+,r0
	beq	newline
	jsr	pc,out_byte
	br	1b

/ armor_write: write some bytes.
/ in:    r0 -> bytes, r1 = count
/ out:   nothing
/ keeps: r2-r5
armor_write:
	jsr	r5,keep
	mov	r0,r4
	mov	r1,r5
	beq	3f
1:	mov	held,r0
	movb	(r4)+,group(r0)
	inc	held
	cmp	r0,$2
	bne	2f
	jsr	pc,encode
2:	dec	r5
	bne	1b
3:	rts	pc

/ armor_end: write what is left, and the last line.
/ in:    r0 -> the line, without its newline
/ out:   nothing
/ keeps: r2-r5
armor_end:
	mov	r0,-(sp)
	tst	held
	beq	1f
	jsr	pc,encode
1:	tst	column
	beq	2f
	jsr	pc,newline
2:	mov	(sp)+,r0
	br	armor_begin

/ encode: write the group, of 1 to 3 bytes, as four characters.
/ in:    nothing
/ out:   the group is empty
/ keeps: r2-r5
encode:
	jsr	r5,keep
	mov	group,r2		/ r2:r3 = the 24 bits, from the top
	swab	r2
	mov	group+2,r3
	swab	r3
	clr	group
	clr	group+2
	mov	$4,r4
1:	mov	$'=,r0
	tst	held
	bmi	2f
	mov	r2,r0
	clrb	r0
	swab	r0
	asr	r0; asr r0
	jsr	pc,base64_digit
	asl	r3; rol r2; asl r3; rol r2; asl r3; rol r2
	asl	r3; rol r2; asl r3; rol r2; asl r3; rol r2
2:	jsr	pc,out_byte
	dec	held
	dec	r4
	bne	1b
	clr	held
	add	$4,column
	cmp	column,$COLUMNS
	beq	newline
	rts	pc

/ newline: end the line.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
newline:
	clr	column
	mov	$'\n,r0
	jmp	out_byte

.bss
group:	.=.+4
held:	.=.+2			/ bytes in the group
column:	.=.+2
