/ sig11 -y and sig11 -l: as in ssh-keygen.

.globl	sig11_show_public, sig11_fingerprints

/ sig11_show_public: write a private key's public one.
/ in:    nothing
/ out:   nothing
/ keeps: nothing
sig11_show_public:
	mov	flag_i,r0
	jsr	pc,sig_either
	jsr	pc,private_load
	jsr	pc,sig_output
	jsr	pc,private_verify
	mov	key_record+SSH_KEY,r0
	mov	key_record+SSH_COMMENT,r1
	jsr	pc,show_public
	jmp	out_close

/ sig11_fingerprints: write the fingerprint of a private key, or of each public one in a file.
/ A key that cannot be read gets a warning.
/ in:    nothing
/ out:   nothing
/ keeps: nothing
sig11_fingerprints:
	mov	flag_i,r0
	jsr	pc,sig_either
	jsr	pc,source_open_key
	jsr	pc,sig_output
	clr	r4			/ r4 = the keys shown, r5 = the warnings
	clr	r5
1:	jsr	pc,source_line
	bcs	3f
	mov	$source_page,r0
	mov	$ssh_private_label,r3
	jsr	pc,source_is_begin
	bcc	private
	jsr	pc,public_parse
	bcs	2f
	jsr	pc,fingerprint
	inc	r4
	br	1b
2:	tst	key_record+SSH_TYPE
	bne	2f
	cmp	r0,$ssh_is_damaged
	bne	1b
2:	jsr	pc,warn
	inc	r5
	br	1b

3:	tst	r4
	beq	9f
	jmp	out_close
9:	tst	r5
	bne	9f
	jmp	public_none
9:	mov	$EX_USAGE,r0
	jmp	exit_clean

private:
	jsr	pc,source_armor_from
	jsr	pc,private_parse
	bcc	1f
	cmp	r0,$ssh_is_locked
	beq	9f
	jmp	source_fault
9:	mov	$no_comment,key_record+SSH_COMMENT
1:	clr	key_record+SSH_FIELDS
	jsr	pc,fingerprint
	jmp	out_close

/ warn: say what is wrong with the line.
/ in:    r0 -> cause, r1 -> advice or 0
/ out:   nothing
/ keeps: r3-r5
warn:
	mov	r0,r2
	mov	r1,err_hint
	mov	source_number,r1
	jsr	pc,source_hint_line
	mov	in_name,r0
	mov	r2,r1
	jsr	pc,err_warn
	clr	err_hint
	clr	err_sequel
	rts	pc

/ fingerprint: write the line for key_record.  A key with no comment goes by its first field.
/ in and out: nothing
/ keeps: r3-r5
fingerprint:
	jsr	r5,show_words; <256 \0>; .even
	mov	key_record+SSH_KEY,r0
	jsr	pc,show_fingerprint
	jsr	pc,show_text
	jsr	r5,show_words; < \0>; .even
	mov	key_record+SSH_COMMENT,r0
	cmpb	(r0),$'#
	beq	1f
	tstb	(r0)
	bne	2f
1:	mov	key_record+SSH_FIRST,r0
	tst	key_record+SSH_FIELDS
	bne	2f
	mov	$no_comment,r0
2:	jsr	pc,show_text
	jsr	r5,show_words; < (ED25519)\0>; .even
	jsr	pc,show_newline
	jmp	out_flush

.data
no_comment: <no comment\0>
.even
