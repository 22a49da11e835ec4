/ Reading a file of keys by lines, and saying where a key is bad.  Branches follow the
/ file's layout, never a key's digits.

.globl	keyfile_open, keyfile_line, keyfile_more, keyfile_close, keyfile_bad, keyfile_warn
.globl	keyfile_name, keyfile_number, keyfile_piped, keyfile_text, keyfile_last

/ The workspace holds a piece of the file, and then the text of a key.
PIECE = 128.
TEXT = 896.			/ an SSH private key, with a comment of 350 characters
.comm	workspace,PIECE+TEXT

.data
keyfile_text: workspace+PIECE
keyfile_last: workspace+PIECE+TEXT-1
.text

/ keyfile_open: open a file, protect it from the output, and pass any byte-order mark.
/ in:    r0 -> name; 0 or "-" is standard input
/ out:   on failure carry set, r0 -> reason
/ keeps: r2-r5
keyfile_open:
	mov	r0,keyfile_name
	jsr	pc,flag_is_stdio
	bne	1f
	inc	keyfile_piped
	mov	in_name,keyfile_name
	clr	r0
	br	2f
1:	jsr	pc,sys_open
	bcs	3f
2:	mov	r0,descriptor
	mov	$file_scratch,r1
	jsr	pc,file_readable
	bcs	3f
	mov	$file_scratch,r0
	mov	$secret_is_key,r1
	jsr	pc,secret_protect
	clr	breaks
	clr	total
	clr	workspace		/ so that a short file has no mark
	clr	workspace+2
	jsr	pc,fill
	mov	$workspace,r0
	jsr	pc,bom_size
	mov	r0,marked
	add	r0,next
3:	rts	pc

/ keyfile_close: have done with the file.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
keyfile_close:
	clr	keyfile_number
	cmp	keyfile_name,in_name
	beq	3b
	mov	descriptor,r0
	jmp	sys_close

/ keyfile_line: read a line, which CR or LF ends.  Blanks at its start are dropped, as are
/ the inside of double quotes and what will not fit.  Other runs of blanks become one.
/ keyfile_more: the same, for a line of a key that has several.
/ in:    for keyfile_more, r4 -> its place in the text
/ out:   r4 -> it, a string; r0 -> its NUL; carry set if the file had ended
/ keeps: r2, r3, r5; and keyfile_more, r4
keyfile_line:
	mov	breaks,keyfile_number
	inc	keyfile_number
	mov	keyfile_text,r4
keyfile_more:
	jsr	r5,save_regs
	mov	r4,r3			/ r3 -> the line's end
	clr	r2			/ r2 is not 0 between quotes
	mov	$40,r5			/ r5 = the character before
1:	jsr	pc,next_byte
	bcs	6f
	cmp	r0,$40
	bhi	2f
	cmp	r0,$'\r
	beq	8f
	cmp	r0,$'\n
	beq	7f
	mov	$40,r0
	cmp	r0,r5
	beq	1b
2:	cmp	r0,$'"
	bne	3f
	cmp	r5,$'\\
	beq	3f
	com	r2
	br	4f
3:	tst	r2
	bne	5f
4:	movb	r0,(r3)
	cmp	r3,keyfile_last
	adc	r3
5:	mov	r0,r5
	br	1b
6:	cmp	r3,r4
	bne	8f
	clrb	(r3)
	sec
	rts	pc
7:	inc	breaks
8:	mov	r3,r0
	clrb	(r0)
	rts	pc

/ next_byte: read a byte, but not the NULs of UTF-16.
/ in:    nothing
/ out:   r0 = 0..255.; carry set at the end
/ keeps: r2-r5
next_byte:
	cmp	next,end
	blo	1f
	cmp	end,$workspace+PIECE
	blo	2f
	jsr	pc,fill
	br	next_byte
1:	mov	next,r1
	inc	next
	clr	r0
	bisb	(r1),r0
	bne	2f
	cmp	marked,$2
	beq	next_byte
	clc
2:	rts	pc

/ fill: read the next piece, which is short only at the end.  A failure ends the program.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
fill:
	jsr	r5,save_regs
	mov	descriptor,r0
	mov	$workspace,r1
	mov	r1,next
	mov	r1,end
	mov	$PIECE,r2
	jsr	pc,file_read_all
	mov	r0,r5
	bcs	1f
	mov	$too_long,r5
	add	r0,total
	bcs	1f
	add	r0,end
	rts	pc
1:	clr	keyfile_number

/ keyfile_bad: refuse a key, as in: jsr r5,keyfile_bad; <cause\0>; .even
/ A terminal is read to its end first, or the shell would take a pasted key for commands.
/ in:    r5 -> cause; err_hint -> advice, or is 0
/ out:   does not return
/ keeps: nothing
keyfile_bad:
	jsr	pc,locate
	tst	keyfile_number
	beq	2f
	mov	descriptor,r0
	jsr	pc,sys_is_terminal
	tst	r0
	beq	2f
1:	jsr	pc,next_byte
	bcc	1b
2:	mov	keyfile_name,r0
	jmp	die_usage

/ keyfile_warn: write a warning about the line.
/ in:    r1 -> cause
/ out:   nothing
/ keeps: r2-r5
keyfile_warn:
	mov	r1,-(sp)
	jsr	pc,locate
	mov	keyfile_name,r0
	mov	(sp)+,r1
	jsr	pc,err_warn
	clr	err_sequel
	rts	pc

/ locate: have the next message end with the line's number, if there is one.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
locate:
	jsr	r5,save_regs
	mov	keyfile_number,r1
	beq	1f
	mov	$where,err_sequel
	mov	$digits,r0
	clr	r2
	jmp	str_decimal
1:	rts	pc

too_long: <key file is larger than 64 KB\0>
where:	<see line >
digits:	<\0\0\0\0\0\0>
.even

.bss
keyfile_name: .=.+2		/ of the file or the argument,
keyfile_number: .=.+2		/   and of the line in it, or 0
keyfile_piped: .=.+2		/ files that were read from standard input
descriptor: .=.+2
marked:	.=.+2			/ the size of its byte-order mark
next:	.=.+2			/ the next byte of the piece,
end:	.=.+2			/   and its end
total:	.=.+2			/ bytes read
breaks:	.=.+2			/ newlines read
