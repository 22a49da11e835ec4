/ Strings, and the line of output that the shell builds up at TEXT.

.globl	text_choose, text_inline, text_append, text_decimal, text_numeral, text_long
.globl	text_to_console, text_print, text_length
.globl	shell_get, shell_put, shell_name_error, shell_pasting

/ text_choose: find a string in a list that ends with an empty one.
/ in:    r0 -> string, r1 -> list
/ out:   r0 = twice its index; carry set, and r0 kept, if it is not there
/ keeps: r2-r5
text_choose:
	clr	-(sp)
1:	jsr	pc,name_same
	bcc	3f
	add	$2,(sp)
2:	tstb	(r1)+
	bne	2b
	tstb	(r1)
	bne	1b
	mov	r0,(sp)
	sec
3:	mov	(sp)+,r0
	rts	pc

/ text_inline: as "jsr r5,text_inline; <text\0>; .even", add the text to the line.
/ in:    r5 -> the text
/ out:   returns past it
/ keeps: r2-r5
text_inline:
	mov	r5,r0
	jsr	pc,text_append
	mov	r0,r5
	inc	r5
	bic	$1,r5
	rts	r5

/ text_append: add a string to the line, which then ends in a NUL.
/ in:    r0 -> string
/ out:   r0 points past it
/ keeps: r2-r5
text_append:
	mov	text_length,r1
1:	inc	r1
	movb	(r0)+,TEXT-1(r1)
	bne	1b
	dec	r1
	mov	r1,text_length
	rts	pc

/ text_decimal, text_numeral: add a word to the line, in base 10 or in any up to 10.
/ in:    r0 = value; for text_numeral, r1 = base
/ out:   nothing
/ keeps: r2-r5
text_decimal:
	mov	$10.,r1
text_numeral:
	jsr	r5,save_regs
	mov	r1,r2
	clr	r1
	clr	r3
	br	digits

/ text_long: add two words to the line, in decimal.
/ in:    r0, r1 = value, r3 = the least width
/ out:   nothing
/ keeps: r2-r5
text_long:
	jsr	r5,save_regs
	mov	$10.,r2
digits:
	clr	r4		/ r4 = r0,r1 % r2; r0,r1 /= r2
	mov	$32.,r5
1:	asl	r0
	rol	r1
	rol	r4
	cmp	r4,r2
	blo	2f
	sub	r2,r4
	inc	r0
2:	dec	r5
	bne	1b
	add	$'0,r4
	mov	r4,-(sp)	/ a string of one digit
	dec	r3
	mov	r0,r4
	bis	r1,r4
	beq	1f
	jsr	pc,digits
	br	2f
1:	dec	r3
	bmi	2f
	jsr	r5,text_inline; < \0>; .even
	br	1b
2:	mov	sp,r0
	jsr	pc,text_append
	tst	(sp)+
	rts	pc

/ text_to_console, text_print: end the line, and send it to the console or standard output.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
text_to_console:
	jsr	r5,save_regs
	jsr	pc,endline
1:	movb	(r1)+,r0
	jsr	pc,con_putc
	dec	r2
	bne	1b
	rts	pc
text_print:
	jsr	r5,save_regs
	jsr	pc,endline
	mov	mon_stdout,r4
	jmp	shell_put

/ shell_get, shell_put: read and write, and note what a complaint would have to say.
/ in and out: as for those
/ keeps: r2-r5
shell_get:
	jsr	r5,save_regs
	jsr	pc,shell_name_error
	cmp	f_kind(r4),$TTY
	beq	1f
	jmp	dev_read
1:	inc	shell_pasting
	jsr	pc,dev_read
	mov	r0,shell_pasting
	rts	pc
shell_put:
	jsr	r5,save_regs
	jsr	pc,shell_name_error
	jmp	dev_write

/ shell_name_error: make an open file the subject of any complaint.
/ in:    r4 -> slot
/ out:   nothing
/ keeps: r0-r5
shell_name_error:
	mov	r4,name_subject
	add	$f_name,name_subject
	rts	pc

/ endline: add the newline, and start another line.
/ in:    nothing
/ out:   r1 -> the line, r2 = its length
/ keeps: r3-r5
endline:
	jsr	r5,text_inline; <\n\0>; .even
	mov	$TEXT,r1
	mov	text_length,r2
	clr	text_length
	rts	pc

text_length: .=.+2		/ the length of the line
shell_pasting: .=.+2		/ the command has read the console, but not to ^D
