/ Key files as people make them: of 64 hex digits, or of 32 raw bytes.  No I/O is
/ done here.  Branches follow a file's layout, never the value of a digit.

.globl	key_parse, key_miscounted, key_is_age, key_for_age, key_mark

DIGITS = 2*KEY_SIZE

/ key_parse: get the key from a file's bytes, and spoil them.
/ in:    r0 -> room for the key, r1 -> the bytes, even, with 16 of room after
/        them; r2 = their count
/ out:   r1 = 0 unless it is marked for sealing; if there is no key carry set, r0 -> cause
/ keeps: r2-r5
key_parse:
	jsr	r5,save_regs
	mov	r0,r5
	mov	r1,r4
	cmp	r2,$KEY_SIZE
	bne	parse
	jsr	pc,is_text
	mov	$password,r0
	bcc	fault
	mov	r5,r0
	mov	r4,r1
	jsr	pc,mem_copy
	clr	r1
	rts	pc

/ key_miscounted: say what is wrong with the length of a key.
/ in:    r3 = its digits
/ out:   carry set, r0 -> cause
/ keeps: r1-r5
key_miscounted:
	mov	$too_long,r0
	cmp	r3,$DIGITS
	bhi	fault
	mov	$too_short,r0
	tst	r3
	bne	fault
	mov	$no_key,r0
fault:	sec
	rts	pc

/ parse: gather the digits of a key file, at the start of the file's own room.
/ in:    r4 -> the file, even; r2 = its size, r5 -> room for the key
/ out:   as for key_parse
/ keeps: nothing
parse:
	clr	-(sp)			/ marks
	mov	r5,-(sp)
	mov	r4,-(sp)
	mov	r2,r1
	mov	r4,r0
	jsr	pc,bom_strip
	jsr	pc,off_tape		/ r2 -> the end
	mov	r4,r3			/ r3 -> where the next digit goes

line:	jsr	pc,next			/ at the start of a line
	bcs	done
	cmp	r0,$'#
	bne	2f
	mov	$key_mark+1,r5		/ r5 -> what would make this comment the mark
1:	jsr	pc,next
	bcs	3f
	mov	$breaks,r1
	jsr	pc,str_find
	bcc	3f
	cmpb	(r5),$'\n
	bne	4f
	mov	$blanks,r1
	jsr	pc,str_find
	bcc	1b
4:	bis	$40,r0
	cmpb	r0,(r5)+
	beq	1b
	mov	$blanks+2,r5		/ a NUL, which nothing does
	br	1b
3:	cmpb	(r5),$'\n
	bne	line
	inc	4(sp)
	br	line
2:	mov	$blanks,r1
	jsr	pc,str_find
	bcc	line

group:	mov	r3,r5			/ r5 -> the first digit of this group
1:	movb	r0,(r3)+
	jsr	pc,hex_value
	bcc	3f
	movb	-(r3),r0
	mov	$breaks,r1
	jsr	pc,str_find
	bcc	line
	mov	$separators,r1
	jsr	pc,str_find
	bcs	2f
	jsr	pc,next
	bcc	group
	br	done
2:	dec	r3			/ only a group's leading 0x will do
	cmp	r3,r5
	bne	4f
	cmpb	(r3),$'0
	bne	4f
	bisb	$40,1(r3)
	cmpb	1(r3),$'x
	bne	4f
	clr	r5
3:	jsr	pc,next
	bcc	1b

done:	mov	(sp)+,r1
	mov	(sp)+,r0
	mov	(sp)+,r5
	sub	r1,r3
	cmp	r3,$DIGITS
	bne	key_miscounted
	mov	$KEY_SIZE,r2
	jsr	pc,hex_decode
	mov	r5,r1
	rts	pc
4:	mov	r3,r0			/ put the group together again
	add	$2,r0
	mov	r4,r1
	mov	$16.,r2
	jsr	pc,mem_copy
	mov	r5,r0
	add	$6,sp
	jsr	pc,key_is_age
	bne	5f
	mov	$not_hex,r0
	tstb	1(r3)
	bpl	6f
	mov	$misread,r0
	br	6f
5:	mov	$key_for_age,r0
6:	sec
	rts	pc

/ off_tape: drop NULs and rubouts, and if the eighth bits are parity, those too.
/ in:    r4 -> text, r0 = its size
/ out:   r2 -> its new end
/ keeps: r4
off_tape:
	mov	r4,r2
	mov	r4,r3
	mov	r4,r5
	add	r0,r5
	clr	r1			/ r1 = any bit that a byte has
	br	2f
1:	movb	(r3)+,r0
	inc	r0
	bit	$176,r0
	beq	2f
	dec	r0
	movb	r0,(r2)+
	bis	r0,r1
2:	cmp	r3,r5
	blo	1b
	tst	r1
	bpl	2f
	clr	r1
	mov	r4,r3
1:	clr	r0
	bisb	(r3)+,r0
	jsr	pc,parity_note
	bcs	2f
	cmp	r3,r2
	blo	1b
1:	bicb	$200,-(r3)
	cmp	r3,r4
	bne	1b
2:	rts	pc

/ key_is_age: ask whether a text that is no key of ours begins as age's texts do.
/ in:    r0 -> text
/ out:   Z set if it does not
/ keeps: r2-r5
key_is_age:
	mov	$age_texts,r1
	jmp	text_classify

/ next: the next character of a key file.
/ in:    r4 -> it, r2 -> the end
/ out:   r0 = 0..255., r4 points past it; carry set at the end
/ keeps: r2, r3, r5
next:
	cmp	r4,r2
	blo	1f
	sec
	rts	pc
1:	clr	r0
	bisb	(r4)+,r0
	rts	pc

/ is_text: ask whether 32 bytes are plain text, in ASCII or UTF-8.  Random
/ bytes are, less than once in 10^11 times.  Nothing but the answer branches.
/ in:    r4 -> the bytes
/ out:   carry set if they are not
/ keeps: r2-r5
is_text:
	jsr	r5,save_regs
	clr	-(sp)			/ faults, in bit 0
	clr	r5			/ a bit for each continuation that is due
	mov	$KEY_SIZE,r3
1:	clr	r2			/ r2 = the byte's kind
	clr	r0
	bisb	(r4)+,r0
	mov	$kinds,r1
2:	clr	-(sp)
	cmp	r0,(r1)+
	sbc	(sp)			/ all ones if the byte is below this range
	mov	(r1)+,-(sp)
	bic	2(sp),(sp)
	add	(sp)+,r2
	tst	(sp)+
	tst	(r1)
	bne	2b
	mov	r5,r0			/ a continuation just where one is due
	add	r2,r0
	bis	r0,(sp)
	asr	r2			/ no forbidden byte
	bis	r2,(sp)
	asr	r2
	asr	r5
	bis	r2,r5
	dec	r3
	bne	1b
	bis	(sp)+,r5		/ and none due at the end
	asr	r5
	rts	pc

.data

/ Kinds of byte: bit 0 for a continuation, bit 1 for one that text never has,
/ and from bit 2 up a bit for each continuation that must follow.
PLAIN = 0
MORE = 1
NEVER = 2
LEAD2 = 4
LEAD3 = 14
LEAD4 = 34

/ Where each range starts, and the change of kind from the range before.
kinds:	0;	NEVER
	'\t;	PLAIN-NEVER
	'\n+1;	NEVER-PLAIN
	'\r;	PLAIN-NEVER
	'\r+1;	NEVER-PLAIN
	40;	PLAIN-NEVER
	177;	NEVER-PLAIN
	200;	MORE-NEVER
	300;	NEVER-MORE
	302;	LEAD2-NEVER
	340;	LEAD3-LEAD2
	360;	LEAD4-LEAD3
	365;	NEVER-LEAD4
	0

age_texts:
	.byte	1;	<AGE-\0>
	.byte	1;	<age-\0>
	.byte	1;	<age1\0>
	.byte	1;	<-----BEGIN AGE\0>
	.byte	0;	<\0>
separators: <:>
blanks:	< \t\0>
breaks:	<\r\n\0>

password: <32 bytes of text are a password or half a key; chacha -g makes a key\0>
no_key:	<no key in the file\0>
too_short: <key is too short; it needs 64 hex digits\0>
too_long: <key is too long; it needs 64 hex digits\0>
key_mark: <# sealing key\n>
misread: <a tape has a parity error, or >	/ which runs on
not_hex: <the key has a character that is not a hex digit\0>
key_for_age: <an age key or file, which is for age11\0>
.even
