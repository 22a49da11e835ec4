/ Input that may be in UTF-16, as Windows saves it.

.globl	utf16_choose

/ utf16_choose: at the start of the input, choose how to read it as UTF-8.
/ in:    nothing
/ out:   r0 -> in_byte, or another routine like it
/ keeps: r2-r5
utf16_choose:
	clr	waiting
	mov	$2,r1
	jsr	pc,in_peek
	cmp	r1,$2
	blo	1f
	movb	(r0)+,order
	movb	(r0),order+1
	mov	$order,r0
	jsr	pc,bom_size
	cmp	r0,$2
	bne	1f
	mov	$convert,r0
	rts	pc
1:	mov	$in_byte,r0
	rts	pc

/ convert: as in_byte.  Each half of a character above U+FFFF becomes three bytes.
convert:
	mov	waiting,r0
	beq	1f
	clrb	waiting
	swab	waiting
	bic	$!377,r0
	rts	pc
1:	jsr	pc,in_byte
	bcs	4f
	mov	r0,-(sp)
	jsr	pc,in_byte
	mov	(sp)+,r1
	bcs	4f
	swab	r0
	bis	r1,r0
	cmpb	order,$377		/ which comes first if the low byte does
	beq	2f
	swab	r0
2:	cmp	r0,$200
	blo	3f
	jsr	pc,put_off
	mov	$300,r1
	cmp	r0,$40
	blo	5f
	jsr	pc,put_off
	mov	$340,r1
5:	bis	r1,r0
3:	clc
4:	rts	pc

/ put_off: keep a character's low six bits, as a byte to come before any that is waiting.
/ in:    r0 = the character
/ out:   r0 = the rest of it
/ keeps: r2-r5
put_off:
	swab	waiting
	mov	r0,r1
	bic	$!77,r1
	bis	$200,r1
	bis	r1,waiting
	clc
	ror	r0; asr r0; asr r0; asr r0; asr r0; asr r0
	rts	pc

.bss
waiting: .=.+2			/ up to two bytes, the next one low
order:	.=.+4			/ the input's first two bytes, and zeros
