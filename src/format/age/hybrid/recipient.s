/ A hybrid recipient as text.  It is so long that mail wraps it, and a terminal cuts it.

.globl	hybridkey_add, hybridkey_stray, hybridkey_write

BYTES = MLKEM_PUBLIC+KEY_SIZE
PREFIX = 7
LENGTH = 1959.
BRIEF = 24.			/ the characters that tell one from another, at a glance
SAMPLE = 8.			/ digits that show a word to be a piece of one,
STRAY = 59.			/   or if it comes alone, more than any other key has

/ hybridkey_add: add a recipient.  A bad one ends the program.
/ in:    r4 -> it, in a line of the file or as an argument
/ out:   carry clear
/ keeps: r2-r5
hybridkey_add:
	jsr	r5,save_regs
	mov	r4,r1
	mov	r4,r5
1:	cmpb	(r5)+,$40
	bhi	1b
	dec	r5			/ r5 -> its end
	mov	r5,r3
	sub	r4,r3
	cmp	r3,$LENGTH
	blo	short
	mov	r3,-(sp)
	mov	$xwing_key,r0
	mov	$BYTES,r2
	mov	$PREFIX,r3
	mov	$LENGTH,r4
	jsr	pc,bech32_decode_long
	bcs	3f
	sub	(sp)+,r4
	beq	1f
	cmp	r4,$-PREFIX
	bgt	3f
2:	jmp	keytext_two
1:	tst	keyfile_number		/ keytext.s looks at the rest of a line
	bne	1f
	jsr	pc,next_word
	bne	2b
1:	jmp	hybridkey_keep
3:	jsr	r5,keyfile_bad; <the recipient is mistyped\0>; .even

/ short: refuse a recipient that is too short, by what follows it.
/ in:    r3 = its length, r5 -> its end
/ out:   does not return
/ keeps: nothing
short:
	mov	$count,r0
	mov	r3,r1
	clr	r2
	jsr	pc,str_decimal
	mov	keyfile_number,r3
1:	jsr	pc,next_word
	bne	2f
	tst	r3
	beq	3f
	jsr	pc,keyfile_line
	mov	r3,keyfile_number
	mov	r4,r5
	bcc	1b
	br	3f
2:	mov	$SAMPLE,r2
	jsr	pc,digits
	beq	4f
	cmpb	(r5),$40
	blos	4f
3:	mov	$as_file,err_hint
	mov	$cut,r5
	jmp	keyfile_bad
4:	mov	$join,err_hint
	jsr	r5,keyfile_bad; <the recipient is wrapped, or has a blank in it\0>; .even

/ hybridkey_stray: end the program if a text that is no key is a piece of a recipient, as
/ when the comment in an identity's file is wrapped.  Look-ups take their time by the digits,
/ so what may be an identity's digits, or a key of chacha's, is ruled out first.
/ in:    r4 -> text
/ out:   nothing
/ keeps: r2-r5
hybridkey_stray:
	jsr	r5,save_regs
	mov	r4,r0
	jsr	pc,str_length
	cmp	r0,$STRAY
	blo	1f
	mov	$xwing_key,r0
	mov	r4,r1
	mov	$STRAY\/2,r2
	jsr	pc,hex_decode
	bcc	1f
	mov	r4,r5
	mov	$STRAY,r2
	jsr	pc,digits
	bne	1f
	mov	$join,err_hint
	jsr	r5,keyfile_bad; <a piece of a post-quantum recipient, wrapped or cut\0>; .even
1:	rts	pc

/ next_word: pass white space.
/ in:    r5 -> a place in a string
/ out:   r5 -> what follows; Z set if that is the end
/ keeps: r0-r4
next_word:
	tstb	(r5)
	beq	1f
	cmpb	(r5)+,$40
	blos	next_word
	tstb	-(r5)
1:	rts	pc

/ digits: pass some digits.
/ in:    r5 -> a place in a string, r2 = the most
/ out:   r5 -> what follows; Z set if there were so many
/ keeps: r3, r4
digits:
	movb	(r5),r0
	jsr	pc,bech32_digit
	bcs	1f
	inc	r5
	dec	r2
	bne	digits
1:	tst	r2
	rts	pc

/ hybridkey_write: spell as a line the recipient that hybridkey_public last found.  It
/ takes a minute at 300 baud.
/ in:    r0 -> room for 1,960 bytes; r3 = 0, unless its start will do
/ out:   r0 points past the line
/ keeps: r2-r5
hybridkey_write:
	jsr	r5,save_regs
	mov	r0,r5
	mov	$keytext_hybrid,r1
	mov	$-1,r2
	jsr	pc,str_append
	mov	r5,r0
	mov	$xwing_key,r1
	mov	$BYTES,r2
	jsr	pc,bech32_encode_long
	tst	r3
	beq	1f
	mov	r5,r0
	add	$BRIEF,r0
	mov	$more,r1
	mov	$-1,r2
	jsr	pc,str_append
1:	movb	$'\n,(r0)+
	rts	pc

.data
cut:	<the recipient is cut short: of its 1959 characters it has >
count:	<0000\0>
as_file: <bring it as a file, for -R\0>
join:	<it must be one line\0>
more:	<... (age11 -y gives all of it)\0>
.even
