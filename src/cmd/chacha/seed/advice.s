/ What chacha -s says of makings that it has refused.

.globl	dice_advice

/ dice_advice: set "err_hint".
/ in:    the counts of random/dice.s
/ out:   nothing
/ keeps: r5
dice_advice:
	mov	$unlike,err_hint
	jsr	pc,dice_varied
	bne	3f
	clr	r1			/ r1 = about how many more rolls would do
	mov	$dice_counts,r4
1:	mov	(r4)+,r2
	cmp	r4,$dice_counts+4
	blos	2f
	mov	r2,r3			/ 60 wrong guesses stand for 100 rolls
	asr	r3; add r3,r2
	asr	r3; asr r3; add r3,r2
2:	cmp	r1,r2
	bhis	2f
	mov	r2,r1
2:	cmp	r4,$dice_counts_end
	blo	1b
	mov	$again,err_hint
	mov	$number,r0
	clr	r2
	jsr	pc,str_decimal
	mov	$more,r1
	mov	$-1,r2
	jmp	str_append
3:	rts	pc

.data
unlike:	<this is not rolls, nor hex, base64 or bytes that look random\0>
again:	<blanks and patterns do not count; try again, with about >
number:	<\0\0\0\0\0\0\0\0\0>
more:	< more\0>
.even
