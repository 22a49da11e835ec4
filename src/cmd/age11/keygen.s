/ age11 -g and age11 -y: what age-keygen does.

.globl	age11_keygen, age11_show_recipients

/ age11_keygen: write a new identity file, and show its recipient.
/ As with chacha -g, the file's name may simply follow the flag.
/ in:    nothing
/ out:   nothing
/ keeps: nothing
age11_keygen:
	mov	flag_o,r0
	beq	1f
	tst	input_name
	beq	2f
	jmp	flag_too_many
1:	mov	input_name,r0
2:	mov	$out_create,r5		/ r5 -> the routine that readies the file
	jsr	pc,flag_is_stdio
	beq	3f
	jsr	pc,out_vacant
	br	4f
3:	jsr	pc,open_output
	mov	$out_private,r5
4:	mov	$age_secret,r0
	mov	$label,r1
	jsr	pc,seed_need
	mov	$stanza_recipient,r0
	mov	$age_secret,r1
	jsr	pc,stanza_derive_public
	jsr	pc,(r5)

	mov	$comment,r1
	jsr	pc,spell
	mov	$age_secret,r1
	jsr	pc,keytext_write_identity
	jsr	pc,write_page
	jsr	pc,out_close
	tst	out_terminal
	beq	5f
	rts	pc
5:	mov	$caption,r1
	jsr	pc,spell
	mov	r0,r1
	mov	$spool_page,r0
	jmp	err_write

/ age11_show_recipients: write the recipient of each identity.
/ in:    nothing
/ out:   nothing
/ keeps: nothing
age11_show_recipients:
	mov	input_name,r0
	bne	1f
	tst	keys_size
	bne	2f
1:	jsr	pc,keytext_add_identities
2:	mov	flag_o,r0
	jsr	pc,open_output
	clr	r4
3:	jsr	pc,keys_next
	bcs	4f
	jsr	pc,keys_public
	mov	$spool_page,r0
	mov	$stanza_recipient,r1
	mov	$keytext_write_recipient,r2
	tst	-2(r4)
	bpl	5f
	mov	$sshkey_write,r2
5:	jsr	pc,(r2)
	jsr	pc,write_page
	br	3b
4:	jmp	out_close

/ open_output: choose the output, for a job that has no input.
/ in:    r0 -> name, as for out_open
/ out:   nothing
/ keeps: r3-r5
open_output:
	mov	$666,r1
	jmp	age_output

/ spell: start the page with some words and "stanza_recipient", as a line.
/ in:    r1 -> the words
/ out:   r0 points past the line
/ keeps: r3-r5
spell:
	mov	$spool_page,r0
	mov	$spool_page+SE_TEXT,r2
	jsr	pc,str_append
	mov	$stanza_recipient,r1
	jmp	keytext_write_recipient

/ write_page: write the start of the page.
/ in:    r0 -> the end of it
/ out:   nothing
/ keeps: r2-r5
write_page:
	mov	r0,r1
	mov	$spool_page,r0
	sub	r0,r1
	jmp	out_write

.data
label:	<age11 identity..>
comment: <# public key: \0>
caption: <Public key: \0>
.even
