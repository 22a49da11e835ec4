/ sig11 -s: what ssh-keygen -Y sign does.

.globl	sig11_sign

BLOB = 170.+256.		/ the longest signature, before its armor

/ sig11_sign: write a signature of the input.
/ in:    nothing
/ out:   nothing
/ keeps: nothing
sig11_sign:
	mov	flag_i,r0
	bne	1f
	jsr	r5,die_usage; <no key; -i names a private one; try -h\0>; .even
1:	jsr	pc,private_load
	mov	input_name,r0
	jsr	pc,source_data
	jsr	pc,sig_output

	mov	$64.,sig_record+SIG_DIGEST_SIZE
	jsr	pc,message_make
	mov	$value,r0
	mov	r0,sig_record+SIG_VALUE
	mov	key_record+SSH_KEY,sig_record+SIG_KEY
	mov	key_record+SSH_SECRET,r1
	jsr	pc,ed25519_sign
	jsr	pc,progress_tick_end
	mov	$value+64.,r0
	jsr	pc,private_compare

	mov	$workspace,r0
	mov	$sig_record,r1
	jsr	pc,ssh_signature_build
	mov	r0,r2
	mov	$workspace,r1
	sub	r1,r2
	mov	$workspace+BLOB,r4
	mov	r4,r0
	mov	$ssh_signature_label,r3
	jsr	pc,ssh_armor
	mov	r0,r1
	mov	r4,r0
	sub	r0,r1
	jsr	pc,out_write
	jmp	out_close

.bss
value:	.=.+64.+KEY_SIZE		/ the signature, and the seed's public key
