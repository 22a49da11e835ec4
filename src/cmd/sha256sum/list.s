/ The lines of a list, in the forms that GNU's program reads:
/	DIGEST  NAME		as we write it; or with * for the second blank
/	DIGEST NAME		as BSD's "sha256 -r" does; a list has one of these two
/	SHA256 (NAME) = DIGEST	as BSD's sha256 and OpenSSL do

.globl	list_parse, list_form, list_digest, list_skip_blanks

DIGITS = 64.

/ list_parse: take apart what list_line has read.
/ in:    list_form = 0 at the start of a list
/ out:   r0 -> the name, and "list_digest" is its digest; carry set if the line is bad
/ keeps: r2-r5
list_parse:
	jsr	r5,save_regs
	mov	$list_text,r4
	jsr	pc,list_skip_blanks
	clr	r5			/ r5 = 1 if the name is escaped
	cmpb	(r4),name_escaped
	bne	1f
	inc	r4
	inc	r5
1:	mov	r4,r0
	mov	$tags,r1
	jsr	pc,text_classify
	add	r0,r4
	cmp	r0,$1
	bhis	1f
	jsr	pc,plain
	br	2f
1:	jsr	pc,tagged
2:	bcs	1f
	mov	r3,r0
	tst	r5
	beq	1f
	jsr	pc,name_unescape
	mov	r3,r0
1:	rts	pc

/ plain, tagged: read the rest of a line, which has the digest first or last.
/ in:    r4 -> it
/ out:   r3 -> the name, and "list_digest" is set; carry set if it is bad
/ keeps: r5
plain:
	jsr	pc,take_digest
	bcs	bad
	movb	(r4)+,r0
	mov	$blanks,r1
	jsr	pc,str_find
	bcs	bad
	mov	r4,r3
	movb	(r4)+,r0
	beq	bad
	mov	$marks,r1
	jsr	pc,str_find
	bcs	1f
	tstb	(r4)
	beq	1f
	tst	list_form		/ -1 once a line has had no mark, 1 once it has
	bmi	2f
	mov	$1,list_form
	inc	r3
	rts	pc
1:	tst	list_form
	bgt	bad
	mov	$-1,list_form
2:	rts	pc

tagged:
	mov	r4,r3
	mov	r4,r0
	jsr	pc,str_length
	add	r0,r4
1:	cmp	r4,r3
	beq	bad
	cmpb	-(r4),$')
	bne	1b
	clrb	(r4)+
	jsr	pc,list_skip_blanks
	cmpb	(r4)+,$'=
	bne	bad
	jsr	pc,list_skip_blanks
	jsr	pc,take_digest
	bcs	bad
	tstb	(r4)
	beq	2b
bad:	sec
	rts	pc

/ take_digest: read a digest into "list_digest".
/ in:    r4 -> its digits
/ out:   r4 points past them; carry set if they are something else
/ keeps: r3, r5
take_digest:
	mov	r4,r1
	add	$DIGITS,r4
	mov	$list_digest,r0
	mov	$DIGITS\/2,r2
	jmp	hex_decode

/ list_skip_blanks: pass over blanks and tabs.
/ in:    r4 -> text
/ out:   r4 -> its first other character
/ keeps: r2, r3, r5
list_skip_blanks:
	movb	(r4)+,r0
	mov	$blanks,r1
	jsr	pc,str_find
	bcc	list_skip_blanks
	dec	r4
	rts	pc

.data
tags:	.byte	8.;	<SHA256 (\0>	/ each with its length
	.byte	7;	<SHA256(\0>
	.byte	9.;	<SHA2-256(\0>
	.byte	0;	<\0>
blanks:	< \t\0>
marks:	< *\0>
.even

.bss
list_form: .=.+2
list_digest: .=.+32.
