/ Reading base64 that may hold a private key.  Branches follow the text's layout: none, and
/ no address, depends on which digit a character is.

.globl	ssh_decode

/ ssh_decode: decode digits and their "=", among blanks and line breaks, in place.
/ in:    r4 -> a string
/ out:   r4 -> the bytes, r5 -> their end, r0 -> the first character that is none of those;
/        carry set if the padding is wrong
/ keeps: r4
ssh_decode:
	mov	r4,r5
	mov	r4,-(sp)
	clr	-(sp)			/ how many bits are in hand,
	clr	-(sp)			/   and those, at the bottom
1:	movb	(r4),r2			/ r1 = its value plus 1, or 0; "cmp; sbc" makes a mask
	mov	r2,r1; bic $LOWER_CASE,r1; sub $'A,r1
	clr	r3; cmp $25.,r1; sbc r3
	clr	r0; cmp $'Z,r2; sbc r0; bic $!26.,r0
	add	r0,r1; inc r1; bic r3,r1	/ a letter's,
	mov	r2,r0; sub $'0,r0
	clr	r3; cmp $9.,r0; sbc r3
	add	$53.,r0; bic r3,r0; bis r0,r1	/   a figure's,
	mov	r2,r0; bic $4,r0; sub $'+,r0
	clr	r3; neg r0; sbc r3
	mov	$63.,r0; cmp $'+,r2; adc r0
	bic	r3,r0; bis r0,r1		/   or that of + or the slash, which is 4 more
	dec	r1
	bmi	5f

	mov	(sp)+,r0
	asl	r0; asl r0; asl r0; asl r0; asl r0; asl r0
	bis	r1,r0
	mov	(sp),r2
	add	$6,(sp)
	mov	r0,-(sp)
	sub	$2,r2			/ r2 = the bits left over from a byte
	bmi	4f
	mov	r2,2(sp)
	mov	$-1,r1
	br	3f
2:	asr	r0; asr r0
	asl	r1; asl r1
3:	sub	$2,r2
	bpl	2b
	movb	r0,(r5)+
	bic	r1,(sp)
4:	inc	r4
	br	1b

5:	jsr	pc,blank
	bcs	4b
	mov	(sp)+,r1
	mov	(sp)+,r2
	cmp	r2,$6			/ one digit is never the end
	bne	7f
	inc	r1
	br	7f
6:	inc	r4
7:	jsr	pc,blank
	bcs	6b
	sub	$2,r2			/ each "=" stands for two bits
	cmpb	(r4),$'=
	beq	6b
	add	$2,r2
	mov	r4,r0
	mov	(sp)+,r4
	bis	r2,r1
	neg	r1
	rts	pc

/ blank: ask whether a character is a blank, or a control character other than NUL.
/ in:    r4 -> it
/ out:   carry set if it is
/ keeps: r1-r5
blank:
	movb	(r4),r0
	dec	r0
	cmp	r0,$40
	rts	pc
