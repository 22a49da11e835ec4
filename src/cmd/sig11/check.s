/ sig11 -c: what ssh-keygen -Y verify does, for any signer in the file.

.globl	sig11_check

SHOWN = 40.			/ the most bytes of a namespace in a message

/ sig11_check: check the input's signature, and say who made it.  All that can be refused at
/ no cost is refused first.
/ in:    nothing
/ out:   nothing
/ keeps: nothing
sig11_check:
	mov	flag_k,r0
	bne	1f
	jsr	r5,die_usage; <no signers; -k names a .pub or an allowed_signers file\0>; .even
1:	jsr	pc,load
	mov	flag_k,r0
	jsr	pc,source_open_key
	jsr	pc,find_signer
	mov	r0,-(sp)
	mov	input_name,r0
	jsr	pc,source_data
	jsr	pc,sig_output
	jsr	pc,message_make
	mov	$value,r0
	mov	$key,r1
	jsr	pc,ed25519_verify
	jsr	pc,progress_tick_end
	bcc	2f
	jsr	r5,die_data; <bad signature: this is not the file that was signed\0>; .even

2:	jsr	r5,show_words; <Good "\0>; .even
	mov	flag_n,r0
	jsr	pc,show_text
	jsr	r5,show_words; <" signature\0>; .even
	mov	(sp)+,r3
	tstb	(r3)
	beq	3f
	jsr	r5,show_words; < for \0>; .even
	mov	r3,r0
	jsr	pc,show_text
3:	jsr	r5,show_words; < with ED25519 key \0>; .even
	mov	$key,r0
	jsr	pc,show_fingerprint
	jsr	pc,show_text
	jsr	pc,show_newline
	jmp	out_close

/ load: read the signature, which must be in the namespace.
/ in:    nothing
/ out:   key and value; sig_record has the digest's size
/ keeps: nothing
load:
	mov	flag_c,r0
	jsr	pc,source_open
	mov	$ssh_signature_label,r3
	jsr	pc,source_armor
	mov	$source_page,r0
	mov	$sig_record,r1
	jsr	pc,ssh_signature_parse
	bcc	1f
	mov	r0,r5
	mov	r1,err_hint
	jmp	die_data
1:	mov	$key,r0
	mov	sig_record+SIG_KEY,r1
	mov	$KEY_SIZE,r2
	jsr	pc,mem_copy
	mov	sig_record+SIG_VALUE,r1
	asl	r2
	jsr	pc,mem_copy
	mov	flag_n,r0
	jsr	pc,str_length
	mov	sig_record+SIG_NAMESPACE,r3
	mov	sig_record+SIG_NAMESPACE_SIZE,r2
	cmp	r0,r2
	bne	other_namespace
	mov	flag_n,r0
	mov	r3,r1
	jsr	pc,mem_differ
	bcs	other_namespace
	rts	pc

/ other_namespace: refuse the signature, and say what it is for.
/ in:    r3 -> its namespace, r2 = the length of that
/ out:   does not return
other_namespace:
	mov	r2,r4
	cmp	r4,$SHOWN
	blos	1f
	mov	$SHOWN,r4
1:	mov	$workspace,r0
	mov	$signed_for,r1
	mov	$-1,r2
	jsr	pc,str_append
	br	3f
2:	movb	(r3)+,r1
	jsr	pc,show_escape
3:	dec	r4
	bpl	2b
	mov	$see_n,r1
	jsr	pc,str_append
	mov	$workspace,r5
	jmp	die_data

/ find_signer: find the first line of the input that lets the key sign in the namespace.
/ in:    key
/ out:   r0 -> who that is, in source_page
/ keeps: nothing
find_signer:
	clr	r4			/ r4 is not 0 once there has been an Ed25519 key,
	clr	r5			/ r5 -> why the first line with ours would not do
1:	jsr	pc,source_line
	bcs	4f
	jsr	pc,public_parse
	bcc	2f
	cmp	r0,$ssh_is_damaged
	bne	1b
	tst	r5
	bne	1b
	mov	$one_damaged,err_hint
	br	3f
2:	mov	$1,r4
	mov	$key,r0
	mov	key_record+SSH_KEY,r1
	mov	$KEY_SIZE,r2
	jsr	pc,mem_differ
	bcs	1b
	mov	$key_record,r0
	mov	flag_n,r1
	jsr	pc,ssh_signer_allows
	bcc	6f
	tst	r5
	bne	1b
	mov	r0,r5
	clr	err_hint
3:	mov	source_number,r1
	jsr	pc,source_hint_line
	br	1b

4:	tst	r4
	bne	9f
	jmp	public_none
9:	tst	r5
	bne	5f
	mov	$key,r0
	jsr	pc,show_fingerprint
	mov	r0,r3
	mov	$workspace,r5
	mov	r5,r0
	mov	$not_listed,r1
	mov	$-1,r2
	jsr	pc,str_append
	mov	r3,r1
	jsr	pc,str_append
5:	jmp	die_data
6:	clr	err_hint
	clr	err_sequel
	rts	pc

.data
signed_for: <wrong namespace: it was signed for "\0>
see_n:	<"; see -n\0>
not_listed: <unknown signer: no line has the key \0>
one_damaged: <a key is damaged\0>
.even

.bss
key:	.=.+KEY_SIZE		/ the signature's,
value:	.=.+64.			/   and just after it, the signature itself
