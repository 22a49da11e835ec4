/ Strings, and the line of output that the shell builds up at TEXT.

.globl	choose, say, append, decimal, numeral, long, tell, print, filled
.globl	get, put, blame, pasting

/ choose: find a string in a list that ends with an empty one.
/ in:    r0 -> string, r1 -> list
/ out:   r0 = twice its index; carry set, and r0 kept, if it is not there
/ keeps: r2-r5
choose:
	clr	-(sp)
1:	jsr	pc,same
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

/ say: as "jsr r5,say; <text\0>; .even", add the text to the line.
/ in:    r5 -> the text
/ out:   returns past it
/ keeps: r2-r5
say:
	mov	r5,r0
	jsr	pc,append
	mov	r0,r5
	inc	r5
	bic	$1,r5
	rts	r5

/ append: add a string to the line, which then ends in a NUL.
/ in:    r0 -> string
/ out:   r0 points past it
/ keeps: r2-r5
append:
	mov	filled,r1
1:	inc	r1
	movb	(r0)+,TEXT-1(r1)
	bne	1b
	dec	r1
	mov	r1,filled
	rts	pc

/ decimal, numeral: add a word to the line, in base 10 or in any up to 10.
/ in:    r0 = value; for numeral, r1 = base
/ out:   nothing
/ keeps: r2-r5
decimal:
	mov	$10.,r1
numeral:
	jsr	r5,keep
	mov	r1,r2
	clr	r1
	clr	r3
	br	digits

/ long: add two words to the line, in decimal.
/ in:    r0, r1 = value, r3 = the least width
/ out:   nothing
/ keeps: r2-r5
long:
	jsr	r5,keep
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
	jsr	r5,say; < \0>; .even
	br	1b
2:	mov	sp,r0
	jsr	pc,append
	tst	(sp)+
	rts	pc

/ tell, print: end the line, and send it to the console or standard output.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
tell:
	jsr	r5,keep
	jsr	pc,endline
1:	movb	(r1)+,r0
	jsr	pc,putchar
	dec	r2
	bne	1b
	rts	pc
print:
	jsr	r5,keep
	jsr	pc,endline
	mov	stdout,r4
	jmp	put

/ get, put: read and write, and note what a complaint would have to say.
/ in and out: as for those
/ keeps: r2-r5
get:
	jsr	r5,keep
	jsr	pc,blame
	cmp	f_kind(r4),$TTY
	beq	1f
	jmp	read
1:	inc	pasting
	jsr	pc,read
	mov	r0,pasting
	rts	pc
put:
	jsr	r5,keep
	jsr	pc,blame
	jmp	write

/ blame: make an open file the subject of any complaint.
/ in:    r4 -> slot
/ out:   nothing
/ keeps: r0-r5
blame:
	mov	r4,subject
	add	$f_name,subject
	rts	pc

/ endline: add the newline, and start another line.
/ in:    nothing
/ out:   r1 -> the line, r2 = its length
/ keeps: r3-r5
endline:
	jsr	r5,say; <\n\0>; .even
	mov	$TEXT,r1
	mov	filled,r2
	clr	filled
	rts	pc

filled:	.=.+2			/ the length of the line
pasting: .=.+2			/ the command has read the console, but not to ^D
