/ SSH's Ed25519 keys as text, for the list in ../keys.s.

.globl	sshkey_add, sshkey_write

BEGIN = 1			/ the lines of a private key's armor
END = 2

/ sshkey_add: add an SSH key.  A bad one ends the program, but in a file of recipients
/ one of another type is only skipped.
/ in:    r0 = KEYS_RECIPIENT or KEYS_IDENTITY, r4 -> a line of the file, or an argument
/ out:   carry set if the text is nothing of SSH's
/ keeps: r2-r5
sshkey_add:
	jsr	r5,save_regs
	mov	r0,r3
	mov	keyfile_text,r0
	mov	r4,r1
	mov	keyfile_last,r2
	jsr	pc,str_append
	cmp	r3,$KEYS_IDENTITY
	beq	add_secret
	mov	keyfile_text,r0
	mov	$record,r1
	jsr	pc,ssh_public_parse
	bcs	4f
	tst	keyfile_number
	bne	2f
	mov	$'\n,r0			/ an argument's second line would pass for a comment
	mov	r4,r1
	jsr	pc,str_find
	bcs	2f
	tstb	(r1)
	beq	2f
	jmp	keytext_two
2:	tst	record+SSH_FIELDS	/ an authority's key signs others, and is nobody's own
	beq	3f
	mov	record+SSH_LAST,r0
	mov	$authority,r1
	jsr	pc,text_search
	bcs	3f
	mov	$authority,record+SSH_TYPE
	mov	$signs_others,r0
	clr	r1
	br	4f
3:	inc	keys_recipient_count

/ add_public: add the record's public key.
/ in:    nothing
/ out:   carry clear
/ keeps: r3-r5
add_public:
	mov	$KEYS_SSH_PUBLIC,r0
	jsr	pc,keytext_append
	mov	record+SSH_KEY,r1
	mov	$KEY_SIZE,r2
	jsr	pc,mem_copy
	clc
	rts	pc

4:	tst	keyfile_number
	bne	5f
	cmp	r0,$ssh_is_damaged
	bne	refuse
	mov	$quote,r1
	br	refuse
5:	tst	record+SSH_TYPE
	beq	refuse
	mov	r1,keytext_advice
	mov	$spool_page,r0
	mov	$skipping,r1
	mov	$spool_page+80.,r2
	jsr	pc,str_append
	mov	record+SSH_TYPE,r1
	jsr	pc,str_append
	mov	$spool_page,r1
	jmp	keyfile_warn

/ refuse: act on a reader's failure.
/ in:    as in format/ssh/explain.s
/ out:   returns, with carry set, only if the text is nothing of SSH's
/ keeps: r2-r4
refuse:
	mov	r0,r5
	beq	1f
	cmp	r0,$ssh_no_key
	beq	1f
	mov	r1,err_hint
	jmp	keyfile_bad
1:	sec
	rts	pc

/ add_secret: the rest of sshkey_add, for an identity.  X25519's scalar is the one that
/ Ed25519 signs with: the first half of the seed's SHA-512.
/ in:    the text holds a line, and r0 -> its NUL
/ out:   as for sshkey_add
/ keeps: nothing
add_secret:
	mov	r0,r3
	mov	keyfile_text,r4
	jsr	pc,armor_line_kind
	cmp	r0,$BEGIN
	bne	2f
1:	mov	r3,r4
	jsr	pc,keyfile_more
	bcs	2f
	mov	r0,r3
	jsr	pc,armor_line_kind
	beq	1b
2:	mov	keyfile_text,r0
	mov	$record,r1
	jsr	pc,ssh_private_parse
	bcs	refuse

	sub	$SHA512_CTX,sp
	mov	sp,r0
	jsr	pc,sha512_init
	mov	sp,r0
	mov	record+SSH_SECRET,r1
	mov	$KEY_SIZE,r2
	jsr	pc,sha512_update
	mov	sp,r0
	mov	$spool_page,r1
	jsr	pc,sha512_final
	add	$SHA512_CTX,sp
	mov	$KEYS_SSH_SECRET,r0
	jsr	pc,keytext_append
	mov	$spool_page,r1
	jsr	pc,mem_copy
	br	add_public

/ armor_line_kind: tell a BEGIN or an END line.
/ in:    r4 -> line
/ out:   r0 = which, or 0 and Z set
/ keeps: r2-r5
armor_line_kind:
	mov	r4,r0
	mov	$marks,r1
	jmp	text_classify

/ sshkey_write: spell as a line the key that sshstanza_public was last given.
/ in:    r0 -> room for 81 bytes
/ out:   r0 points past the line
/ keeps: r2-r5
sshkey_write:
	jsr	r5,save_regs
	mov	$ssh_ed25519,r1
	mov	$-1,r2
	jsr	pc,str_append
	movb	$40,(r0)+
	mov	$sshstanza_blob,r1
	mov	$SSH_BARE_HEAD+KEY_SIZE,r2
	jsr	pc,base64_encode
	movb	$'\n,(r0)+
	rts	pc

.data
marks:	.byte	BEGIN;	<-----BEGIN OPENSSH\0>
	.byte	END;	<-----END\0>
	.byte	0;	<\0>
skipping: <skipping a key of type \0>
authority: <cert-authority\0>
signs_others: <the key of a certificate authority\0>
quote:	<quote its whole line\0>
.even

.bss
record:	.=.+SSH_RECORD
