/ Telling a terminal's or a tape's parity bits from text that has eight.  They are
/ parity if all the bytes are even, or all odd, or all have the bit, or none.

.globl	parity_note

EVERY_KIND = 1403		/ even, odd; and in the high byte, without the bit and with it

/ parity_note: take in a byte, with no branch on it.
/ in:    r0 = byte, 0..255.; r1 = the kinds so far, at first 0
/ out:   r0 = its low seven bits, r1 = the kinds; carry set once they cannot be parity
/ keeps: r2-r5
parity_note:
	jsr	r5,save_regs
	mov	r0,r3
	clr	r2
	mov	$8.,r4
1:	asr	r3; adc r2
	dec	r4
	bne	1b
	bic	$!1,r2
	inc	r2
	inc	r4
	cmp	$177,r0; adc r4
	swab	r4
	bis	r2,r1
	bis	r4,r1
	bic	$!177,r0
	cmp	$EVERY_KIND-1,r1
	rts	pc
