/ Command lines: words, quotes, < and >.  What else a Unix shell would give
/ a meaning to is refused, so that it cannot be taken for a file name.

.globl	shell_parse, shell_words, shell_input, shell_output

special: <|;&*?$`\\()\0>
	.even

/ shell_parse: split a line.  The words go as far above top as they can, and their
/ addresses to ARGV.
/ in:    r1 -> the line, which ends in a newline; r0 = its length
/ out:   shell_words -> them; input, shell_output -> the names after < and >, or 0
/ keeps: nothing
shell_parse:
	mov	mon_top,r2
	add	$LINE,r2
	sub	r0,r2
	bic	$1,r2
	mov	r2,shell_words
	mov	$ARGV,r3
	clr	shell_input
	clr	shell_output
1:	clr	(r3)
	jsr	pc,skip
	cmp	r0,$'\n
	beq	3f
	cmp	r0,$'#
	beq	3f
	mov	$shell_input,r4
	cmp	r0,$'<
	beq	2f
	mov	$shell_output,r4
	cmp	r0,$'>
	beq	2f
	mov	r2,(r3)+
	jsr	pc,word
	br	1b
2:	add	mon_offset,r4
	tst	(r4)
	bne	redirection
	mov	r2,(r4)
	inc	r1
	jsr	pc,skip
	jsr	pc,word
	br	1b
3:	rts	pc

redirection:
	jsr	r5,shell_die_usage; <use < file and \> file, once each\0>; .even

/ skip: pass over blanks.
/ in:    r1 -> the line
/ out:   r1 -> the next character, r0 = it
/ keeps: r2-r5
skip:
	movb	(r1)+,r0
	cmp	r0,$40
	beq	skip
	cmp	r0,$'\t
	beq	skip
	dec	r1
	rts	pc

/ word: copy one word, without its quotes.
/ in:    r1 -> the word, r2 -> its place
/ out:   r1 and r2 point past them
/ keeps: r3
word:
	mov	r1,r4
1:	movb	(r1)+,r0
	cmp	r0,$40
	beq	4f
	cmp	r0,$'\t
	beq	4f
	cmp	r0,$'\n
	beq	4f
	cmp	r0,$'<
	beq	4f
	cmp	r0,$'>
	beq	3f
	cmp	r0,$47		/ single quote
	beq	5f
	cmp	r0,$42		/ double quote
	beq	5f
	mov	$special,r5
	add	mon_offset,r5
2:	cmpb	r0,(r5)
	beq	6f
	tstb	(r5)+
	bne	2b
	movb	r0,(r2)+
	br	1b

3:	cmpb	(r4),$'2	/ 2> is not an argument and a >
	bne	4f
	cmpb	1(r4),r0
	beq	redirection
4:	dec	r1
	cmp	r1,r4
	beq	redirection
	clrb	(r2)+
	rts	pc

5:	cmpb	(r1),$'\n
	beq	7f
	movb	(r1)+,(r2)
	cmpb	(r2)+,r0
	bne	5b
	dec	r2
	br	1b

6:	mov	r0,-(sp)
	mov	sp,r0
	jsr	pc,text_append
	jsr	r5,shell_die_usage; < has no meaning here; quote it, or see help\0>; .even
7:	jsr	r5,shell_die_usage; <unmatched quote\0>; .even

shell_words: .=.+2
shell_input: .=.+2
shell_output: .=.+2
