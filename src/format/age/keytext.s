/ age's keys as text: recipients, identities, and files of either.  Branches follow a
/ key's prefix, never its digits.  A hybrid recipient is left to hybridkey_add, and any
/ other text is offered to sshkey_add.

.globl	keytext_add_recipient, keytext_add_recipients, keytext_add_identities, keytext_append
.globl	keytext_write_recipient, keytext_write_identity, keytext_advice, keytext_two
.globl	keytext_hybrid

DIGITS = 58.
LEAD = 14.			/ a comment's characters before the recipient that it states

/ The kinds of text.  The first two are as in keys.s.
RECIPIENT = 4
IDENTITY = 16.
FOREIGN = -1
LOCKED = -2
HYBRID = 3			/ what a hybrid key's prefix has more, which makes its length odd

/ keytext_add_recipient: add a recipient from an argument.  A bad one ends the
/ program, and is repeated only if it cannot be somebody's secret.
/ in:    r0 -> argument
/ out:   nothing
/ keeps: r2-r5
keytext_add_recipient:
	jsr	r5,save_regs
	mov	r0,r4
	mov	r0,keyfile_name
	mov	$RECIPIENT,wanted
	jsr	pc,kind
	cmp	r1,$RECIPIENT
	beq	1f
	mov	$'r,r0
	jsr	pc,flag_name
	mov	r0,keyfile_name
1:	mov	r4,r0
	jsr	pc,str_length
	mov	r0,r3
	jmp	add_key

/ keytext_add_recipients, keytext_add_identities: add the keys in a file: one to a line,
/ with blank lines and "#" comments.  A bad file ends the program.
/ in:    r0 -> name; 0 or "-" is standard input
/ out:   nothing; the workspace is spoilt
/ keeps: r2-r5
keytext_add_recipients:
	mov	$RECIPIENT,wanted
	br	1f
keytext_add_identities:
	mov	$IDENTITY,wanted
1:	jsr	r5,save_regs
	clr	keytext_advice
	jsr	pc,keyfile_open
	bcs	unreadable
	mov	keys_size,r5
1:	jsr	pc,keyfile_line
	bcs	2f
	mov	r4,r0			/ files that were joined keep their marks
	jsr	pc,bom_size
	add	r0,r4
	jsr	pc,add_line
	br	1b
2:	jsr	pc,keyfile_close
	cmp	r5,keys_size
	bne	3f
	mov	keytext_advice,err_hint
	jsr	r5,keyfile_bad; <no key that age11 can use\0>; .even
3:	rts	pc

/ unreadable: refuse a file.  A name that is a secret is not repeated.
/ in:    r0 -> reason
/ out:   does not return
/ keeps: nothing
unreadable:
	mov	r0,r5
	mov	keyfile_text,r0
	mov	keyfile_name,r1
	mov	$KEY_SIZE,r2
	jsr	pc,hex_decode
	bcs	1f
	clr	keyfile_name
	clr	r2
	jmp	wrong_kind
1:	mov	keyfile_name,r0
	cmpb	(r0),$'-		/ an SSH key's armor begins with dashes
	bne	1f
	cmpb	1(r0),$'-
	beq	2f
1:	jsr	pc,kind
	cmp	r0,$IDENTITY
	beq	2f
	jmp	keyfile_bad
2:	clr	keyfile_name
	jsr	r5,keyfile_bad; <name the file that holds the identity, not the identity\0>; .even

/ add_line: take in a line of a file.
/ in:    r4 -> it
/ out:   nothing
/ keeps: r5
add_line:
	movb	(r4),r0
	beq	3f
	cmp	r0,$'#
	beq	comment
	mov	r4,r3
1:	cmpb	(r3)+,$40
	bhi	1b
	dec	r3
	sub	r4,r3
	jsr	pc,add_key
	bcs	3f
	add	r3,r4
	tstb	(r4)+
	beq	3f
	tstb	(r4)
	beq	3f
	cmpb	(r4),$'#
	beq	3f
	jsr	r5,keyfile_bad; <only a # comment may follow a key\0>; .even
3:	rts	pc

/ comment: keep the recipient that a comment states, for the key that comes next.
/ in:    r4 -> comment
/ out:   nothing
/ keeps: r3-r5
comment:
	mov	r4,r0
	jsr	pc,str_length
	cmp	r0,$LEAD+RECIPIENT+DIGITS
	blo	3b
	mov	r4,r0
	mov	$comments,r1
	jsr	pc,text_classify
	beq	3b
	jsr	pc,keys_stating
	bcs	3b
	mov	r4,r1
	add	$LEAD,r1
	mov	$RECIPIENT,r2
	jmp	bech32_guess

/ kind: tell what a text is meant to be.
/ in:    r0 -> text
/ out:   r0 = its kind, or 0; for a key, r1 = the length of its prefix
/ keeps: r2-r5
kind:
	mov	$prefixes,r1
	jsr	pc,text_classify
	mov	r0,r1
	bmi	3b
	bit	$1,r0
	beq	3b
	sub	$HYBRID,r0
	rts	pc

/ keytext_append: keys_append, but a full list ends the program.
/ in, out and keeps: as for that
keytext_append:
	jsr	pc,keys_append
	bcc	3b
	jsr	r5,keyfile_bad; <more than 32 keys\0>; .even

/ add_key: add one key to the list, if it is of the kind wanted.
/ in:    r4 -> text, a string; r3 = the length of age's key in it
/ out:   carry set if it was SSH's, which takes the whole string
/ keeps: r2-r5
add_key:
	jsr	r5,save_regs
	mov	r4,r0
	jsr	pc,kind
	mov	r0,r2
	bne	1f
	mov	wanted,r0
	jsr	pc,sshkey_add
	bcs	6f
	sec
	rts	pc
6:	jsr	pc,hybridkey_stray
	br	wrong_kind
1:	cmp	r2,wanted
	bne	wrong_kind
	mov	r1,r2
	cmp	r0,r2
	beq	1f
	cmp	r0,$RECIPIENT
	bne	6f
	jmp	hybridkey_add
6:	jsr	pc,hybridkey_admit
1:	jsr	pc,keytext_append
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
4:	jsr	r5,keyfile_bad; <the key is mistyped or cut short\0>; .even
5:	dec	r3
	beq	4b
keytext_two:
	jsr	r5,keyfile_bad; <two keys run together; give each a line or -r\0>; .even

/ wrong_kind: refuse a text of the wrong kind.
/ in:    r2 = its kind
/ out:   does not return
/ keeps: nothing
wrong_kind:
	cmp	r2,$FOREIGN
	bne	1f
foreign:
	jsr	r5,keyfile_bad; <plugin keys are not supported\0>; .even
1:	cmp	r2,$LOCKED
	bne	2f
	jsr	r5,keyfile_bad; <an encrypted file, not a key; passphrases are not supported\0>; .even
2:	tst	r2
	bne	2f
	mov	$for_chacha,err_hint
2:	cmp	wanted,$IDENTITY
	bne	3f
	jsr	r5,keyfile_bad; <not an identity, which begins AGE-SECRET-KEY-1\0>; .even
3:	cmp	r2,$IDENTITY
	bne	4f
	jsr	r5,keyfile_bad; <a secret identity, not a recipient; see -y\0>; .even
4:	jsr	r5,keyfile_bad; <not a recipient, which begins age1 or ssh-ed25519\0>; .even

/ keytext_write_recipient, keytext_write_identity: spell a key as a line.
/ in:    r0 -> room for 79 bytes, r1 -> key; an identity is in the list
/ out:   r0 points past the line
/ keeps: r2-r5
keytext_write_recipient:
	jsr	r5,save_regs
	mov	$public,r3
	br	1f
keytext_write_identity:
	jsr	r5,save_regs
	mov	$secret,r3
	tst	-2(r1)
	bpl	1f
	mov	$hybrid,r3
1:	mov	r0,r2
2:	movb	(r3)+,(r2)+
	bne	2b
	jsr	pc,bech32_encode
	movb	$'\n,(r0)+
	rts	pc

/ These are in the text segment, so as to lie in the command's overlay.
prefixes:
	.byte	RECIPIENT+HYBRID
keytext_hybrid:			<age1pq1\0>
	.byte	IDENTITY+HYBRID
hybrid:				<AGE-SECRET-KEY-PQ-1\0>
	.byte	RECIPIENT+HYBRID; <AGE1PQ1\0>
	.byte	IDENTITY+HYBRID; <age-secret-key-pq-1\0>
	.byte	RECIPIENT
public:				<age1\0>
	.byte	IDENTITY
secret:				<AGE-SECRET-KEY-1\0>
	.byte	RECIPIENT;	<AGE1\0>
	.byte	IDENTITY;	<age-secret-key-1\0>
	.byte	LOCKED;		<age-enc\0>
	.byte	LOCKED;		<-----BEGIN AGE\0>
	.byte	FOREIGN;	<AGE-PLUGIN-\0>
	.byte	0;		<\0>
comments:
	.byte	1;		<# public key: age1\0>
	.byte	0;		<\0>
for_chacha: <a key of 64 hex digits is for chacha\0>
.even

.bss
wanted:	.=.+2
keytext_advice: .=.+2		/ -> what to do if the file has no key but those skipped
