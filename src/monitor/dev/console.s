/ The KL11's printer, and lines with erase and kill.

.globl	shout, putchar, drain, regulate, printing
.globl	getline, dropline, tty_read, quiet, pasting

TPS	= 177564
TPB	= 177566
EOT	= 4
BS	= 10
XON	= 21
KILL	= 25
DEL	= 177

/ shout: as "jsr r5,shout; <text\0>; .even", print the text at once.
/ in:    r5 -> the text
/ out:   returns past it
/ keeps: r1-r5
shout:
	movb	(r5)+,r0
	beq	1f
	jsr	pc,putchar
	br	shout
1:	inc	r5
	bic	$1,r5
	rts	r5

/ putchar: print a character; a newline gets a carriage return first.
/ in:    r0 = character
/ out:   nothing
/ keeps: r0-r5
putchar:
	cmpb	r0,$'\n
	bne	1f
	mov	$'\r,r0
	jsr	pc,1f
	mov	$'\n,r0
1:	tst	held
	bne	1b
	jsr	pc,drain
	inc	printing
1:	tstb	*$TPS
	bpl	1b
	movb	r0,*$TPB
	clr	printing
	rts	pc

/ drain: wait until the printer is idle and has sent any XON or XOFF.
/ in:    nothing
/ out:   nothing
/ keeps: r0-r5
drain:
	inc	printing
1:	jsr	pc,regulate
	cmp	wanted,asked
	bne	1b
	tstb	*$TPS
	bpl	1b
	clr	printing
	rts	pc

/ regulate: send XON or XOFF, if one is due and the printer is ready.
/ in:    nothing
/ out:   nothing
/ keeps: r0-r5
regulate:
	cmp	wanted,asked
	beq	1f
	tstb	*$TPS
	bpl	1f
	mov	wanted,asked
	mov	asked,-(sp)
	add	$XON,(sp)
	mov	(sp)+,*$TPB
1:	rts	pc

/ getline: read up to a newline, a ^D or the end of the buffer, with echo
/ unless "quiet" is set.
/ in:    nothing
/ out:   r0 = count, r1 -> the characters
/ keeps: r2-r5
getline:
	jsr	r5,keep
	jsr	pc,dropline
	mov	r0,r3		/ r3 -> the end, r2 -> the start, r4 -> the next
	mov	r0,r2
	sub	$LINE,r2
	mov	r2,r4
1:	jsr	pc,getchar
	mov	return,r1
	clr	return
	cmp	r0,$'\r
	bne	2f
	inc	return
	mov	$'\n,r0
	br	3f
2:	cmp	r0,$'\n
	bne	2f
	tst	r1
	bne	1b		/ CR LF is one newline
2:	cmp	r0,$EOT
	beq	4f
	cmp	r0,$DEL
	beq	5f
	cmp	r0,$BS
	beq	5f
	cmp	r0,$KILL
	beq	5f
3:	movb	r0,(r4)+
	tst	quiet
	bne	3f
	jsr	pc,putchar
3:	cmp	r0,$'\n
	beq	4f
	cmp	r4,r3
	blo	1b
4:	mov	r4,r0
	sub	r2,r0
	mov	r2,r1
	rts	pc

5:	mov	r0,r1		/ erase one, or all
6:	cmp	r4,r2
	beq	1b
	clrb	-(r4)
	tst	quiet
	bne	7f
	jsr	r5,shout; .byte BS, 40, BS, 0
7:	cmp	r1,$KILL
	beq	6b
	br	1b

/ dropline: wipe the line, read or not.
/ in:    nothing
/ out:   r0 -> the end of the buffer
/ keeps: r2-r5
dropline:
	clr	unread
	mov	$line,r0
	add	moved,r0
	mov	$LINE,r1
	jmp	wipe

/ tty_read: read from the console, no more than a line.
/ in:    r1 -> bytes, r2 = count, not 0
/ out:   r0 = the count read
/ keeps: r4, r5
tty_read:
	mov	r1,r3
	tst	unread
	bne	1f
	inc	pasting
	jsr	pc,getline
	mov	r0,pasting
	mov	r0,unread
	mov	r1,cursor
1:	cmp	r2,unread
	blos	1f
	mov	unread,r2
1:	mov	r3,r0
	mov	cursor,r1
	jsr	pc,copy
	mov	r1,cursor
	sub	r2,unread
	bne	1f
	jsr	pc,dropline
1:	mov	r2,r0
	rts	pc

.bss
printing: .=.+2			/ the interrupt must leave the printer alone
quiet:	.=.+2			/ nothing is echoed
pasting: .=.+2			/ the command has read the console, but not to ^D
asked:	.=.+2			/ "wanted", as last sent
return:	.=.+2			/ the last character was a carriage return
unread:	.=.+2			/ what is left of the line
cursor:	.=.+2			/ and where
line:	.=.+256.
