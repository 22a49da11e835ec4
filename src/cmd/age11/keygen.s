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
4:	mov	$label,r2
	mov	$KEYS_IDENTITY,r0
	tst	flag_q
	beq	4f
	mov	$hybrid_label,r2
	mov	flag_q,r0
4:	jsr	pc,keys_append
	mov	r0,r4
	mov	r2,r1
	jsr	pc,seed_need
	jsr	pc,keys_public
	jsr	pc,(r5)

	mov	$comment,r1
	mov	out_terminal,r3
	jsr	pc,spell
	mov	r4,r1
	jsr	pc,keytext_write_identity
	jsr	pc,write_text
	jsr	pc,out_close
	tst	out_terminal
	beq	5f
	rts	pc
5:	mov	err_descriptor,r0
	jsr	pc,sys_is_terminal
	mov	r0,r3
	mov	$caption,r1
	jsr	pc,spell
	mov	r0,r1
	mov	keyfile_text,r0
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
	mov	$nothing,r1
	clr	r3
	jsr	pc,spell
	jsr	pc,write_text
	br	3b
4:	jmp	out_close

/ open_output: choose the output, for a job that has no input.
/ in:    r0 -> name, as for out_open
/ out:   nothing
/ keeps: r3-r5
open_output:
	mov	$666,r1
	jmp	age_output

/ spell: start keyfile_text with some words and a recipient, as a line.
/ in:    r1 -> the words, r4 -> the key that keys_public was last given; r3 = 0, unless
/        the start of a long one will do
/ out:   r0 points past the line
/ keeps: r3-r5
spell:
	mov	keyfile_text,r0
	mov	keyfile_last,r2
	jsr	pc,str_append
	mov	$stanza_recipient,r1
	cmp	-2(r4),$KEYS_SSH_SECRET
	blt	2f
	beq	1f
	jmp	keytext_write_recipient
1:	jmp	sshkey_write
2:	jmp	hybridkey_write

/ write_text: write the start of keyfile_text.
/ in:    r0 -> the end of it
/ out:   nothing
/ keeps: r2-r5
write_text:
	mov	r0,r1
	mov	keyfile_text,r0
	sub	r0,r1
	jmp	out_write

/ These are in the text segment, so as to lie in the overlay.
label:	<age11 identity..>
hybrid_label: <age11 hybrid key>
comment: <# public key: \0>
caption: <Public key: >
nothing: <\0>
.even
