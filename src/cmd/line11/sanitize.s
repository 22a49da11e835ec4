/ Showing what the far end has sent.

.globl	text_sanitize

/ text_sanitize: put a "?" in place of each byte that a terminal might act on.  No branch
/ depends on the text: "cmp; sbc" turns a comparison into a mask.
/ in:    r1 -> text, r2 = its length
/ out:   nothing
/ keeps: r1-r5
text_sanitize:
	jsr	r5,save_regs
	mov	r1,r5
	add	r1,r2
	br	2f
1:	clr	r0
	bisb	(r5),r0
	mov	$-1,r4			/ r4 becomes 0 if it may stay:
	mov	r0,r3; sub $40,r3
	cmp	r3,$137; adc r4		/   as a printable character,
	mov	r0,r3; sub $'\t,r3
	cmp	r3,$2; adc r4		/   or a tab or a newline
	sub	$'?,r0
	bic	r4,r0
	add	$'?,r0
	movb	r0,(r5)+
2:	cmp	r5,r2
	blo	1b
	rts	pc
