/ An age file's bytes, in and out, with or without armor.
/
/ Unlike a sealed file's, age's armor is read strictly (RFC 7468, figure 3):
/ 64 columns on every line but the last, canonical base64, and LF or CRLF.
/ Only what no writer put there is forgiven: a letter's text before and after
/ it, a tape's fill and parity, a byte-order mark, and UTF-16's NULs.

.globl	age_open, age_byte, age_read, age_create, age_write, age_close, age_not_age

COLUMNS = 64.
LINE = 2			/ its place in armor_line: an empty one ends in no blank
FULL = 48.			/ the bytes on such a line
MAGIC = 18.			/ those that tell a binary file

/ What the armor may hold next.
DATA = 1
END = 2
NOTHING = 3

/ age_create: start the output.
/ in:    r0 = 0 for binary, or else armor
/ out:   nothing
/ keeps: r2-r5
age_create:
	mov	r0,armored
	beq	1f
	mov	$begin_line,r0
	jmp	armor_begin
1:	rts	pc

/ age_write: write some bytes.
/ in:    r0 -> bytes, r1 = count
/ out:   nothing
/ keeps: r2-r5
age_write:
	tst	armored
	beq	1f
	jmp	armor_write
1:	jmp	out_write

/ age_close: finish the output.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
age_close:
	tst	armored
	beq	1f
	mov	$end_line,r0
	jsr	pc,armor_end
1:	jmp	out_close

/ age_open: look at the input, and if it is armor, skip past its BEGIN line.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
age_open:
	jsr	r5,save_regs
	inc	paste_armored
	mov	$MAGIC,r1
	jsr	pc,in_peek
	mov	r0,r4
	mov	$header_version,r1
	mov	$MAGIC,r2
	jsr	pc,mem_differ
	bcc	2f
	mov	$armor_line+LINE,r0
	mov	r4,r1
	jsr	pc,mem_copy
	mov	$armor_line+LINE,r0
	jsr	pc,bom_size
	add	r4,r0
	mov	r0,r1
	jsr	pc,in_skip
	mov	$1,r5			/ r5 = 1 at the first line, or at a terminal
1:	jsr	pc,next_line
	bcs	3f
	jsr	pc,is_begin
	bcs	4f
	jne	bad
	mov	$DATA,state
2:	rts	pc

4:	mov	$armor_line+LINE,r0
	mov	$others,r1
	jsr	pc,text_classify
	beq	5f
	mov	r0,other
	tst	r5
	bne	3f
5:	mov	in_terminal,r5
	br	1b

3:	tst	other
	beq	age_not_age
	bmi	4f
	jsr	r5,die_data; <not an age file, but a sealed one, for chacha -d\0>; .even
4:	jsr	r5,die_data; <not an age file as written: only armor survives a leader or UTF-16\0>; .even
age_not_age:
	jsr	r5,die_data; <not an age file, and no line begins age's armor\0>; .even

/ age_read: read some bytes; fewer than were asked for only at the end.
/ in:    r0 -> room, r1 = count, not 0
/ out:   r0 = bytes read
/ keeps: r2-r5
age_read:
	tst	state
	bne	1f
	jmp	in_read
1:	jsr	r5,save_regs
	mov	r0,r4
	mov	r0,r5
	mov	r1,r3
	add	r0,r3			/ r3 -> the end of the room
1:	jsr	pc,take_lines
	cmp	r4,r3
	beq	2f
	jsr	pc,age_byte
	bcs	2f
	movb	r0,(r4)+
	br	1b
2:	mov	r4,r0
	sub	r5,r0
	rts	pc

/ take_lines: decode full lines, straight from the input's buffer.  Any other
/ line is left for age_byte, and so are a terminal's, which cannot be peeked at.
/ in:    r4 -> room, r3 -> its end
/ out:   r4 points past the bytes
/ keeps: r3, r5
take_lines:
	mov	state,r0
	sub	$DATA,r0
	bis	left,r0
	bis	in_terminal,r0
	bne	3f
1:	mov	r3,r0
	sub	r4,r0
	cmp	r0,$FULL
	blo	3f
	mov	$COLUMNS+2,r1
	jsr	pc,in_peek
	cmp	r1,$COLUMNS+2
	blo	3f
	mov	r0,r1
	mov	r4,r0
	mov	$COLUMNS\/4,r2
	jsr	pc,base64_groups
	bcs	3f
	movb	(r1)+,r2; bic $!177,r2
	cmp	r2,$'\r
	bne	2f
	movb	(r1)+,r2; bic $!177,r2
2:	cmp	r2,$'\n
	bne	3f
	mov	r0,r4
	jsr	pc,in_skip
	br	1b
3:	rts	pc

/ age_byte: read one byte.  Bad armor ends the program.
/ in:    nothing
/ out:   r0 = 0..255.; carry set at the end
/ keeps: r2-r5
age_byte:
	tst	state
	bne	1f
	jmp	in_byte
1:	dec	left
	bmi	2f
	mov	next,r1
	clr	r0
	bisb	(r1)+,r0
	mov	r1,next
	rts	pc
2:	clr	left
	cmp	state,$NOTHING
	beq	3f
	jsr	pc,decode_line
	br	1b
3:	sec
	rts	pc

/ decode_line: take in a line of base64, or the END line and what follows it.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
decode_line:
	jsr	r5,save_regs
	mov	$armor_line+LINE,r4
	mov	r4,next
	jsr	pc,rest_of_line
	mov	$end_line,r1
	jsr	pc,is_line
	beq	3f
	tst	r3
	jne	cut
	cmp	state,$END
	beq	bad
	cmp	r2,$COLUMNS
	bhi	bad
	bit	$3,r2
	bne	bad
	mov	r2,r1
	beq	bad
	cmpb	armor_line+LINE-1(r1),$'=		/ the padding follows from the rest
	bne	1f
	dec	r1
	cmpb	armor_line+LINE-1(r1),$'=
	bne	1f
	dec	r1
1:	mov	$armor_line+LINE,r0
	jsr	pc,base64_decode
	bcs	bad
	mov	r0,left
	cmp	r0,$FULL
	beq	2f
	mov	$END,state
2:	rts	pc

3:	mov	$NOTHING,state
	tst	in_terminal		/ a person need not type ^D as well
	bne	2b
1:	jsr	pc,next_line
	bcs	2b
	jsr	pc,is_begin
	bcs	1b
	jsr	r5,die_data; <trailing data: a second age file; open one at a time\0>; .even

bad:	movb	armor_line+LINE-1(r2),r0
	mov	$spaces,r1
	jsr	pc,str_find
	bcs	1f
	jsr	r5,die_data; <bad armor: a blank at the end of a line\0>; .even
1:	jsr	r5,die_data; <bad armor: a stray or missing character, blank or line break\0>; .even
cut:	jsr	r5,die_data; <cut short: the armor has no END line\0>; .even

/ rest_of_line: read to the end of a line, or until it is plainly too long.
/ in:    r4 -> the place in "line" for the next character
/ out:   r2 = the line's length, less its CR and LF; r3 = 1 if the input ended
/ keeps: r5
rest_of_line:
	clr	r3
1:	jsr	pc,text_byte
	adc	r3
	bne	2f
	cmp	r0,$'\n
	beq	2f
	movb	r0,(r4)+
	cmp	r4,$armor_line+LINE+COLUMNS+2
	blo	1b
2:	mov	r4,r2
	sub	$armor_line+LINE,r2
	beq	3f
	cmpb	-(r4),$'\r
	bne	3f
	dec	r2
3:	rts	pc

/ is_begin, is_line: compare the line with the BEGIN line, or with any string.
/ in:    for is_line, r1 -> string; r2 = the line's length
/ out:   Z set if they are the same; carry set unless the line begins so
/ keeps: r2-r5
is_begin:
	mov	$begin_line,r1
is_line:
	clr	r0
1:	tstb	(r1)
	beq	2f
	inc	r0
	cmpb	(r1)+,armor_line+LINE-1(r0)
	beq	1b
	sec
	rts	pc
2:	cmp	r2,r0
	rts	pc

/ next_line: skip white space, and read what follows as a line, and as a string.
/ in:    nothing
/ out:   as for rest_of_line; carry set if nothing follows
/ keeps: r5
next_line:
	jsr	pc,text_byte
	bcs	1f
	mov	$spaces,r1
	jsr	pc,str_find
	bcc	next_line
	mov	$armor_line+LINE,r4
	movb	r0,(r4)+
	jsr	pc,rest_of_line
	clrb	armor_line+LINE(r2)
1:	rts	pc

.data
begin_line:	<-----BEGIN AGE ENCRYPTED FILE-----\0>
end_line:	<-----END AGE ENCRYPTED FILE-----\0>
spaces:		< \t\r\n>; .byte 13, 14, 0
others:	.byte	1;	<chacha1\0>
	.byte	1;	<-----BEGIN CH\0>
	.byte	-1;	<age-enc\0>
	.byte	0;	<\0>
.even

.comm	armor_line,LINE+COLUMNS+4

.bss
armored: .=.+2			/ the output
other:	.=.+2			/ what else the input seems to be, from "others"
state:	.=.+2			/ of the input; 0 if it is binary
next:	.=.+2			/ the next byte of the decoded line,
left:	.=.+2			/   and how many are unread
