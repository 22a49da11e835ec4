/ Reading a sealed file's armor, through whatever mail, terminals and tapes
/ have added: text around it, blanks, line breaks, parity bits and fill.

.globl	unarmor_begin, unarmor_read, unarmor_begin_line, unarmor_end_line, BEGIN_SIZE
.globl	unarmor_sample, unarmor_saw_age

BEGIN_SIZE = 34.
DASHES = 5			/ at the start of the BEGIN line
LABEL = 11.			/ where its label starts
SAMPLE = 8.			/ characters that tell what else a file is

/ unarmor_begin: skip to just past the BEGIN line.
/ in:    nothing
/ out:   carry set if there is none
/ keeps: r2-r5
unarmor_begin:
	jsr	r5,save_regs
	mov	$unarmor_sample,r3
1:	clr	r2			/ r2 = characters matched
2:	jsr	pc,text_byte
	bcs	4f
	cmp	r3,$unarmor_sample+SAMPLE
	beq	5f
	movb	r0,(r3)+
5:	cmpb	r0,unarmor_begin_line(r2)
	beq	3f
	cmp	r2,$LABEL
	bne	5f
	cmp	r0,$'A
	bne	5f
	mov	r0,unarmor_saw_age
5:	cmp	r0,$'-			/ a dash may start the line afresh,
	bne	1b
	cmp	r2,$DASHES		/   or be one too many
	beq	2b
	clr	r2
3:	inc	r2
	tstb	unarmor_begin_line(r2)
	bne	2b
4:	rts	pc

/ unarmor_read: decode some bytes; fewer than were asked for only at the end.
/ Bad armor ends the program.
/ in:    r0 -> room, r1 = count
/ out:   r0 = bytes read
/ keeps: r2-r5
unarmor_read:
	jsr	r5,save_regs
	mov	r0,r4
	mov	r0,-(sp)
	add	r1,r0
	mov	r0,r5
	mov	bits,r3			/ r3 = bits not yet used, at the top
	tst	ended
	bne	4f
1:	tst	count
	bne	2f
	jsr	pc,take_groups
2:	cmp	r4,r5
	beq	4f
	jsr	pc,text_byte		/ whatever stopped that, go on by characters
	jcs	cut
	jsr	pc,is_blank
	bcc	1b
	mov	r0,r2
	jsr	pc,base64_value
	bmi	3f
	swab	r0			/ put its six bits below those in hand
	asl	r0; asl r0
	mov	count,r1
	beq	6f
5:	clc
	ror	r0; asr r0
	sub	$2,r1
	bne	5b
6:	bis	r0,r3
	add	$6,count
	cmp	count,$8.
	blo	2b
	sub	$8.,count
	swab	r3
	movb	r3,(r4)+
	clrb	r3
	br	1b
3:	jsr	pc,finish
4:	mov	r3,bits
	mov	r4,r0
	sub	(sp)+,r0
	rts	pc

/ take_groups: decode whole groups of digits, straight from the input's buffer.
/ in:    r4 -> room, r5 -> its end
/ out:   r4 points past the bytes
/ keeps: r3, r5
take_groups:
	jsr	pc,in_ahead
	mov	r5,r0
	sub	r4,r0
	cmp	r2,r0			/ no more characters than there is room
	blos	1f			/   for bytes, which saves dividing by 3
	mov	r0,r2
1:	asr	r2; asr r2
	beq	2f
	mov	r4,r0
	jsr	pc,base64_groups
	mov	r0,r4
	jmp	in_skip
2:	rts	pc

/ finish: check the padding, the END line and what follows it.
/ in:    r2 = the first symbol that is not a digit, r3 = the bits left over
/ out:   nothing
/ keeps: r3-r5
finish:
	inc	ended
	mov	r2,r0
	mov	count,r2		/ 2 bits over want "=", and 4 want "=="
	beq	2f
	cmp	r2,$6
	beq	bad
1:	cmp	r0,$'=
	bne	bad
	jsr	pc,symbol
	sub	$2,r2
	bne	1b
	tst	r3
	bne	bad
2:	mov	$unarmor_end_line,r2
4:	cmpb	r0,(r2)+
	bne	bad
	tstb	(r2)
	beq	5f
	jsr	pc,text_byte
	bcc	4b
	br	cut
5:	tst	in_terminal		/ a person need not type ^D as well
	bne	6f
	jsr	pc,unarmor_begin
	bcs	6f
	jsr	r5,die_data; <trailing data: a second sealed file; open one at a time\0>; .even
6:	rts	pc

bad:	jsr	r5,die_data; <bad armor: a stray or missing character\0>; .even
cut:	jsr	r5,die_data; <cut short: the armor has no END line\0>; .even

/ symbol: the next character that is not a blank or a line break.
/ in:    nothing
/ out:   r0 = character; the end of the input ends the program
/ keeps: r2-r5
symbol:
	jsr	pc,text_byte
	bcs	cut
	jsr	pc,is_blank
	bcc	symbol
	rts	pc

/ is_blank: ask whether a character is a blank or a line break.
/ in:    r0 = character
/ out:   carry set if it is not
/ keeps: r0, r2-r5
is_blank:
	mov	$blanks,r1
	cmp	$40,r0
	jhis	str_find
	rts	pc

.data
unarmor_begin_line: <-----BEGIN CHACHA SEALED FILE-----\0>
unarmor_end_line: <-----END CHACHA SEALED FILE-----\0>
blanks:		<\n\r \t\0>
.even

.bss
bits:	.=.+2
count:	.=.+2			/ how many of them
ended:	.=.+2
unarmor_saw_age: .=.+2		/ not 0 once its BEGIN line has gone by
unarmor_sample: .=.+SAMPLE
