/ Looking for words in a text.

.globl	text_search

/ text_search: find the first place where a text has some words, in either case.
/ in:    r0 -> the text, r1 -> the words; both are strings
/ out:   r0 -> that place, r1 points past it; carry set if there is none
/ keeps: r2-r5
text_search:
	jsr	r5,save_regs
	mov	r1,r5
1:	mov	r0,r1
	mov	r5,r2
2:	movb	(r2)+,r3
	beq	4f
	movb	(r1)+,r4
	beq	5f
	bis	$LOWER_CASE,r3
	bis	$LOWER_CASE,r4
	cmp	r3,r4
	beq	2b
	inc	r0
	br	1b
4:	clc
	rts	pc
5:	sec
	rts	pc
