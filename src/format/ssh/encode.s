/ Writing base64 and armor as OpenSSH does.  The bytes may be a private key, so no branch
/ or address depends on them.

.globl	ssh_encode, ssh_armor

COLUMNS = 70.
SLASH = 57

/ ssh_armor: write bytes between a BEGIN and an END line.
/ in:    r0 -> room, r1 -> bytes, r2 = count, r3 -> the label and its five dashes
/ out:   r0 points past the text
/ keeps: r2-r5
ssh_armor:
	mov	r1,-(sp)
	mov	$ssh_begin,r1
	jsr	pc,line
	mov	(sp)+,r1
	jsr	pc,ssh_encode
	movb	$'\n,(r0)+
	mov	$ssh_end,r1

/ line: write a BEGIN or an END line.
/ in:    r0 -> room, r1 -> its start, r3 -> its label
/ out:   r0 points past it
/ keeps: r2-r5
line:
	movb	(r1)+,(r0)+
	bne	line
	dec	r0
	mov	r3,r1
1:	movb	(r1)+,(r0)+
	bne	1b
	movb	$'\n,-1(r0)
	rts	pc

/ ssh_encode: write bytes as digits and "=", with a newline between one 70 and the next.
/ in:    r0 -> room, r1 -> bytes, r2 = count
/ out:   r0 points past the characters
/ keeps: r2-r5
ssh_encode:
	jsr	r5,save_regs
	mov	$COLUMNS,-(sp)		/ those left on this line
	br	2f
1:	jsr	pc,byte			/ aaaaaabb
	asr	r3; asr r3
	jsr	pc,digit
	jsr	pc,byte			/ aaaaaabb bbbbcccc
	asr	r3; asr r3; asr r3; asr r3
	jsr	pc,digit
	jsr	pc,byte			/ bbbbcccc ccdddddd
	asl	r3; asl r3; swab r3
	cmp	r2,$-2
	jsr	pc,digit_or_pad
	mov	r4,r3
	cmp	r2,$-1
	jsr	pc,digit_or_pad
2:	tst	r2
	bgt	1b
	tst	(sp)+
	rts	pc

/ byte: take the next byte, or a zero past the last.
/ in:    r1 -> bytes, r2 = how many are left, r4 = the one before
/ out:   r3 = r4 = both of them; r1 and r2 are stepped
/ keeps: r0, r5
byte:
	swab	r4
	clrb	r4
	dec	r2
	bmi	1f
	bisb	(r1)+,r4
1:	mov	r4,r3
	rts	pc

/ digit: write one character.  digit_or_pad: the same, but "=" unless a comparison said "gt".
/ in:    r0 -> room, r3 = the digit, in its low six bits; 2(sp) = the columns left
/ out:   r0 points past it
/ keeps: r1, r2, r4
digit_or_pad:
	bgt	digit
	mov	$'=,r5
	br	1f
digit:
	bic	$!77,r3
	mov	r1,-(sp)
	mov	r3,r5			/ as the last digit, then put right for each range below that
	add	$SLASH-63.,r5
	clr	r1; cmp r3,$63.; sbc r1; bic $!['+-62.-SLASH+63.],r1; add r1,r5
	clr	r1; cmp r3,$62.; sbc r1; bic $!['0-52.-'++62.],r1; add r1,r5
	clr	r1; cmp r3,$52.; sbc r1; bic $!['a-26.-'0+52.],r1; add r1,r5
	clr	r1; cmp r3,$26.; sbc r1; bic $!['A-'a+26.],r1; add r1,r5
	mov	(sp)+,r1
1:	dec	2(sp)
	bpl	2f
	movb	$'\n,(r0)+
	mov	$COLUMNS-1,2(sp)
2:	movb	r5,(r0)+
	rts	pc
