/ age's keys as text: recipients, identities, and files of either.  They are
/ gathered in one list.  Branches follow a file's layout and a key's prefix,
/ never its digits.

.globl	keys_add_recipient, keys_add_recipients, keys_add_identities, keys_next
.globl	keys_public, keys_stated
.globl	keys_write_recipient, keys_write_identity
.globl	keys_table, keys_size, keys_recipient_count, keys_piped

KEYS = 32.			/ the most in the list
ENTRY = 2+KEY_SIZE		/ a word for its kind, and the key
DIGITS = 58.

/ The kinds of text.  For our two, that is the length of the prefix.
RECIPIENT = 4
IDENTITY = 16.
FOREIGN = -1
LOCKED = -2

/ age-keygen states each identity's recipient in a comment before it.  While the
/ list has room, that is kept in the entry as far from its end as the identity is
/ from its start.
STATED = 1			/ the kind of such an entry
LEAD = 14.			/ the comment's characters before the recipient
MIRROR = [KEYS-1]*ENTRY

/ keys_add_recipient: add a recipient from an argument.  A bad one ends the
/ program, and is repeated only if it cannot be somebody's secret.
/ in:    r0 -> argument
/ out:   nothing
/ keeps: r2-r5
keys_add_recipient:
	jsr	r5,save_regs
	mov	r0,r4
	mov	r0,name
	mov	$RECIPIENT,wanted
	jsr	pc,kind
	cmp	r0,$RECIPIENT
	beq	1f
	mov	$'r,r0
	jsr	pc,flag_name
	mov	r0,name
1:	mov	r4,r0
	jsr	pc,str_length
	mov	r0,r3
	jmp	add_key

/ keys_add_recipients, keys_add_identities: add the keys in a file: one to a line, with
/ blank lines and "#" comments.  A bad file ends the program.
/ in:    r0 -> name; 0 or "-" is standard input
/ out:   nothing; the spool's page is spoilt
/ keeps: r2-r5
keys_add_recipients:
	mov	$RECIPIENT,wanted
	br	1f
keys_add_identities:
	mov	$IDENTITY,wanted
1:	jsr	r5,save_regs
	jsr	pc,load
	mov	keys_size,-(sp)
	mov	$spool_page,r4
	add	r4,r0
	mov	r0,r5			/ r5 -> the end
	clrb	(r5)
	mov	$1,line
	clr	r2			/ r2 = 1 once the line has had its key
2:	cmp	r4,r5
	beq	7f
	cmpb	(r4),$40
	bhi	4f
	jsr	pc,is_break
	bne	3f
	clr	r2
	cmpb	(r4),$'\n
	bne	3f
	inc	line
3:	inc	r4
	br	2b

4:	cmpb	(r4),$'#
	bne	6f
	mov	r4,r3
5:	inc	r4
	cmp	r4,r5
	beq	7f
	jsr	pc,is_break
	bne	5b
	jsr	pc,comment
	br	2b

6:	tst	r2
	beq	1f
	jsr	r5,bad; <only a # comment may follow a key\0>; .even
1:	mov	r4,r3
1:	cmpb	(r3)+,$40
	bhi	1b
	dec	r3
	sub	r4,r3
	jsr	pc,add_key
	add	r3,r4
	inc	r2
	br	2b

7:	clr	line
	cmp	(sp)+,keys_size
	bne	1f
	jsr	r5,bad; <no key in the file\0>; .even
1:	rts	pc

/ comment: keep the recipient that a comment states, for the key that comes next.
/ in:    r3 -> comment, r4 -> its end
/ out:   nothing
/ keeps: r2-r5
comment:
	jsr	r5,save_regs
	sub	r3,r4
	cmp	r4,$LEAD+RECIPIENT+DIGITS
	blo	1f
	cmp	keys_size,$MIRROR\/2
	bhi	1f
	mov	r3,r0
	mov	$comments,r1
	jsr	pc,text_classify
	beq	1f
	mov	$keys_table+MIRROR,r0
	sub	keys_size,r0
	mov	$STATED,(r0)+
	mov	r3,r1
	add	$LEAD,r1
	mov	$RECIPIENT,r2
	jmp	bech32_guess
1:	rts	pc

/ is_break: ask whether a character ends its line.
/ in:    r4 -> character
/ out:   Z set if it does
/ keeps: r0-r5
is_break:
	cmpb	(r4),$'\n
	beq	1f
	cmpb	(r4),$'\r
1:	rts	pc

/ load: read a file of keys into the page.
/ in:    r0 -> name; 0 or "-" is standard input
/ out:   r0 = its size as plain text
/ keeps: r5
load:
	mov	r0,name
	jsr	pc,flag_is_stdio
	bne	1f
	inc	keys_piped
	mov	in_name,name
	clr	r0
1:	mov	$spool_page,r1
	jsr	pc,secret_read
	bcs	2f
	mov	r0,r1
	mov	$spool_page,r0
	jmp	bom_strip
2:	mov	r0,r5
	mov	$spool_page,r0		/ a name that is a secret is not repeated
	mov	name,r1
	mov	$KEY_SIZE,r2
	jsr	pc,hex_decode
	bcs	3f
	clr	name
	clr	r2
	jmp	wrong_kind
3:	mov	name,r0
	jsr	pc,kind
	cmp	r0,$IDENTITY
	bne	bad
	clr	name
	jsr	r5,bad; <name the file that holds the identity, not the identity\0>; .even

/ bad: refuse a key, as in: jsr r5,bad; <cause\0>; .even
/ in:    r5 -> cause
/ out:   does not return
/ keeps: nothing
bad:
	mov	line,r1
	beq	1f
	mov	$number,r0
	clr	r2
	jsr	pc,str_decimal
	mov	$where,err_hint
1:	mov	name,r0
	jmp	die_usage

/ kind: tell what a text is meant to be.
/ in:    r0 -> text
/ out:   r0 = its kind, or 0
/ keeps: r2-r5
kind:
	mov	$prefixes,r1
	jmp	text_classify

/ add_key: add one key to the list, if it is of the kind wanted.
/ in:    r4 -> text, r3 = its length
/ out:   nothing
/ keeps: r2-r5
add_key:
	jsr	r5,save_regs
	mov	r4,r0
	jsr	pc,kind
	mov	r0,r2
	cmp	r2,wanted
	bne	wrong_kind
	mov	keys_size,r0
	cmp	r0,$KEYS*ENTRY
	bne	1f
	jsr	r5,bad; <more than 32 keys\0>; .even
1:	add	$ENTRY,keys_size
	add	$keys_table,r0
	mov	r2,(r0)+
	sub	r2,r3
	cmp	r3,$DIGITS
	blo	2f
	mov	r4,r1
	jsr	pc,bech32_decode
	bcs	2f
	sub	$DIGITS,r3
	bne	5f
	cmp	r2,$RECIPIENT
	bne	1f
	inc	keys_recipient_count
1:	rts	pc

2:	add	r2,r4			/ age1NAME1... is a plugin's
	cmp	r2,$RECIPIENT
	bne	4f
	cmp	r3,$DIGITS
	beq	4f
3:	dec	r3
	bmi	4f
	cmpb	(r4)+,$'1
	bne	3b
	br	foreign
5:	dec	r3
	beq	4f
	jsr	r5,bad; <two keys run together; give each a line or -r\0>; .even
4:	jsr	r5,bad; <the key is mistyped or cut short\0>; .even

/ wrong_kind: refuse a text of the wrong kind.
/ in:    r2 = its kind
/ out:   does not return
/ keeps: nothing
wrong_kind:
	cmp	r2,$FOREIGN
	bne	1f
foreign:
	jsr	r5,bad; <SSH, plugin and post-quantum keys are not supported\0>; .even
1:	cmp	r2,$LOCKED
	bne	2f
	jsr	r5,bad; <an encrypted file, not a key; passphrases are not supported\0>; .even
2:	tst	r2
	bne	2f
	mov	$for_chacha,err_sequel
2:	cmp	wanted,$IDENTITY
	bne	3f
	jsr	r5,bad; <not an identity, which begins AGE-SECRET-KEY-1\0>; .even
3:	cmp	r2,$IDENTITY
	bne	4f
	jsr	r5,bad; <a secret identity, not a recipient; see -y\0>; .even
4:	jsr	r5,bad; <not a recipient, which begins age1\0>; .even

/ keys_next: step through the list.
/ in:    r4 -> a key in it, or is 0 to begin
/ out:   r4 -> the next; carry set if there is none
/ keeps: r1-r3, r5
keys_next:
	tst	r4
	bne	1f
	mov	$keys_table+2-ENTRY,r4
1:	add	$ENTRY,r4
	mov	keys_size,r0
	add	$keys_table,r0
	cmp	r0,r4
	rts	pc

/ keys_public: the recipient that a key of the list stands for.
/ in:    r4 -> key
/ out:   it is in "stanza_recipient"
/ keeps: r2-r5
keys_public:
	jsr	r5,save_regs
	mov	$stanza_recipient,r0
	mov	r4,r1
	cmp	-2(r4),$IDENTITY
	bne	1f
	jmp	stanza_derive_public
1:	mov	$KEY_SIZE,r2
	jmp	mem_copy

/ keys_stated: the recipient that was stated for a key.  It may be wrong, so it
/ is fit only for trying a stanza.
/ in:    r4 -> key
/ out:   r1 -> the recipient; carry set if none was stated
/ keeps: r2-r5
keys_stated:
	mov	$keys_table+MIRROR+2,r1
	add	$keys_table,r1
	sub	r4,r1
	cmp	r1,r4
	blo	1f
	cmp	(r1)+,$STATED
	beq	1f
	sec
1:	rts	pc

/ keys_write_recipient, keys_write_identity: spell a key as a line.
/ in:    r0 -> room for 76 bytes, r1 -> key
/ out:   r0 points past the line
/ keeps: r2-r5
keys_write_recipient:
	jsr	r5,save_regs
	mov	$public,r3
	br	1f
keys_write_identity:
	jsr	r5,save_regs
	mov	$secret,r3
1:	mov	r0,r2
2:	movb	(r3)+,(r2)+
	bne	2b
	jsr	pc,bech32_encode
	movb	$'\n,(r0)+
	rts	pc

.data
prefixes:
	.byte	RECIPIENT
public:				<age1\0>
	.byte	IDENTITY
secret:				<AGE-SECRET-KEY-1\0>
	.byte	RECIPIENT;	<AGE1\0>
	.byte	IDENTITY;	<age-secret-key-1\0>
	.byte	LOCKED;		<age-enc\0>
	.byte	LOCKED;		<-----BEGIN AGE\0>
	.byte	FOREIGN;	<-----BEGIN\0>
	.byte	FOREIGN;	<ssh-\0>
	.byte	FOREIGN;	<AGE-PLUGIN-\0>
	.byte	FOREIGN;	<AGE-SECRET-KEY-PQ-\0>
	.byte	0;		<\0>
comments:
	.byte	STATED;		<# public key: age1\0>
	.byte	0;		<\0>
for_chacha: <a key of 64 hex digits is for chacha\0>
where:	<see line >
number:	<\0\0\0\0\0>
.even

.bss
name:	.=.+2			/ of the file or the argument,
line:	.=.+2			/   and the line in it, or 0
wanted:	.=.+2
keys_recipient_count: .=.+2	/ recipients that came without an identity
keys_piped: .=.+2		/ files that were read from standard input
keys_size: .=.+2		/ bytes in use of ...
keys_table: .=.+[KEYS*ENTRY]
