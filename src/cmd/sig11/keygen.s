/ sig11 -g: what ssh-keygen -t ed25519 -N '' does.

.globl	sig11_keygen

BLOB = 256.			/ room for the private key, with our comment

/ sig11_keygen: write a new private key and its public one, and show their fingerprint.
/ The private one comes first: making it is what keeps out a second sig11, and after a
/ crash -y can supply the other.
/ in:    nothing
/ out:   nothing
/ keeps: nothing
sig11_keygen:
	mov	flag_o,r0
	jsr	pc,sig_either
	jsr	pc,flag_is_stdio
	bne	1f
	clr	r0
	jsr	r5,die_usage; <a new key needs a file's name; try -h\0>; .even
1:	mov	r0,name
	jsr	pc,name_public
	mov	name,r0
	jsr	pc,out_vacant
	mov	$public_name,r0
	jsr	pc,out_vacant
	mov	$secret,r0
	mov	$label,r1
	jsr	pc,seed_need
	mov	$secret+KEY_SIZE,r0
	mov	$secret,r1
	jsr	pc,private_derive

	jsr	pc,write_private
	mov	$public_name,r0
	jsr	pc,out_vacant
	mov	$public_name,flag_o
	jsr	pc,sig_output
	inc	public_begun
	mov	$secret+KEY_SIZE,r0
	mov	$comment,r1
	jsr	pc,show_public
	jsr	pc,out_close
	mov	$echo_restore,exit_tty_hook

	mov	$source_page,r0
	mov	$caption,r1
	mov	$-1,r2
	jsr	pc,str_append
	mov	r0,r3
	mov	$secret+KEY_SIZE,r0
	jsr	pc,show_fingerprint
	mov	r0,r1
	mov	r3,r0
	jsr	pc,str_append
	movb	$'\n,(r0)+
	mov	r0,r1
	mov	$source_page,r0
	jmp	err_write

/ name_public: add ".pub" to the name.
/ in:    r0 -> the name
/ out:   public_name
/ keeps: r3-r5
name_public:
	mov	r0,r1
	mov	$public_name,r0
	mov	$public_name+PATH_SIZE-1,r2
	jsr	pc,str_append
	mov	$suffix,r1
	jsr	pc,str_append
	bcs	1f
	rts	pc
1:	mov	$err_name_too_long,r0
	mov	name,r1
	jmp	die_errno

/ write_private: make the private key's file.  From here on, a failure removes it.
/ in:    secret
/ out:   nothing
/ keeps: r5
write_private:
	mov	$source_page,r0
	mov	$secret,r1
	mov	$comment,r2
	jsr	pc,ssh_private_build
	mov	r0,r2
	mov	$source_page,r1
	sub	r1,r2
	mov	$source_page+BLOB,r4
	mov	r4,r0
	mov	$ssh_private_label,r3
	jsr	pc,ssh_armor
	mov	r0,r3
	mov	name,r0
	jsr	pc,out_vacant
	jsr	pc,out_create
	mov	$undo,exit_tty_hook	/ this job leaves the terminal alone
	mov	r4,r0
	mov	r3,r1
	sub	r0,r1
	jsr	pc,out_write
	jmp	out_close

/ undo: on the way out, remove what there is of the pair.
/ in and out: nothing
/ keeps: r2-r5
undo:
	tst	public_begun
	beq	1f
	mov	$public_name,r0
	jsr	pc,sys_remove
1:	mov	name,r0
	jmp	sys_remove

.data
label:	<sig11 new key...>
comment: <pdp11\0>
suffix:	<.pub\0>
caption: <Fingerprint: \0>
.even

.bss
secret:	.=.+[2*KEY_SIZE]	/ the seed, and the public key
name:	.=.+2
public_begun: .=.+2		/ not 0 once that file can only be ours
public_name: .=.+PATH_SIZE
