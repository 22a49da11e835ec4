/ A signature of a file, as OpenSSH's PROTOCOL.sshsig has it.  Its parts are in a record,
/ which defs.s lays out.

.globl	ssh_signature_parse, ssh_signature_build, ssh_signed_data, ssh_signature_label

MAGIC = 6
VERSION = 4
VALUE = 64.			/ the bytes of Ed25519's signature,
VALUE_HEAD = 23.		/   and before them
HASH_NAME = 10.			/ as one of SSH's strings

/ ssh_signature_parse: decode the first signature in a text, in place.
/ in:    r0 -> the text, a string; r1 -> a record
/ out:   the record; on failure carry set, r0 -> cause, r1 -> advice or 0
/ keeps: r2-r5
ssh_signature_parse:
	jsr	r5,save_regs
	mov	r1,-(sp)
	mov	r0,r4
	mov	$ssh_signature_label,r3
	jsr	pc,ssh_unarmor
	mov	(sp)+,r3
	bcc	1f
	mov	$none,r0
	br	fail
1:	mov	r0,SIG_VALUE(r3)	/ for now, not 0 if it is fit only to be named
	mov	$preamble,r0
	mov	$MAGIC+VERSION-1,r2
	jsr	pc,ssh_match
	bcs	damaged
	mov	$1,r2
	jsr	pc,ssh_take
	bcs	damaged
	mov	$newer,r0
	cmpb	(r1),r2
	bhi	fail
	bne	damaged
	mov	$ssh_key_head,r0
	mov	$SSH_HEAD,r2
	jsr	pc,ssh_match
	bcc	2f
	mov	r4,r0			/ the text that is left keeps this within the string
	add	$8.,r0
	jsr	pc,ssh_explain
	tst	r1
	beq	damaged
	mov	$foreign,r1
	sec
	rts	pc

damaged:
	mov	$broken,r0
fail:	clr	r1
	sec
	rts	pc

2:	tst	SIG_VALUE(r3)
	bne	damaged
	mov	$KEY_SIZE,r2
	jsr	pc,ssh_take
	bcs	damaged
	mov	r1,SIG_KEY(r3)
	jsr	pc,ssh_string
	bcs	damaged
	mov	r1,SIG_NAMESPACE(r3)
	mov	r2,SIG_NAMESPACE_SIZE(r3)
	jsr	pc,ssh_string		/ reserved, and to be ignored
	bcs	damaged
	mov	$64.,SIG_DIGEST_SIZE(r3)
3:	jsr	pc,hash_name
	mov	r1,r0
	jsr	pc,ssh_match
	bcc	4f
	asr	SIG_DIGEST_SIZE(r3)
	cmp	SIG_DIGEST_SIZE(r3),$32.
	beq	3b
	jsr	pc,ssh_string
	bcs	damaged
	mov	$other_hash,r0
	br	fail
4:	mov	$value_head,r0
	mov	$VALUE_HEAD,r2
	jsr	pc,ssh_match
	bcs	damaged
	mov	r4,SIG_VALUE(r3)
	sub	r4,r5
	cmp	r5,$VALUE
	bne	damaged
	rts	pc

/ ssh_signature_build: lay out a signature, for ssh_armor.
/ in:    r0 -> room for 170 bytes and the namespace, r1 -> a record
/ out:   r0 points past the bytes
/ keeps: r2-r5
ssh_signature_build:
	jsr	r5,save_regs
	mov	r1,r3
	mov	$preamble,r1
	mov	$MAGIC+VERSION,r2
	jsr	pc,mem_copy
	mov	SIG_KEY(r3),r1
	jsr	pc,ssh_put_key
	jsr	pc,middle
	mov	$value_head,r1
	mov	$VALUE_HEAD,r2
	jsr	pc,mem_copy
	mov	SIG_VALUE(r3),r1
	mov	$VALUE,r2
	jmp	mem_copy

/ ssh_signed_data: lay out what the key signs.
/ in:    r0 -> room for 92 bytes and the namespace, r1 -> a record, which needs no key or
/        value; r2 -> the file's digest
/ out:   r0 points past the bytes
/ keeps: r2-r5
ssh_signed_data:
	jsr	r5,save_regs
	mov	r1,r3
	mov	r2,r4
	mov	$preamble,r1
	mov	$MAGIC,r2
	jsr	pc,mem_copy
	jsr	pc,middle
	mov	r4,r1
	mov	SIG_DIGEST_SIZE(r3),r2
	jmp	ssh_put_string

/ middle: write what both of those have: the namespace, an empty string and the hash's name.
/ in:    r0 -> room, r3 -> the record
/ out:   r0 points past the bytes
/ keeps: r3-r5
middle:
	mov	SIG_NAMESPACE(r3),r1
	mov	SIG_NAMESPACE_SIZE(r3),r2
	jsr	pc,ssh_put_string
	clr	r2
	jsr	pc,ssh_put_length
	jsr	pc,hash_name
	jmp	mem_copy

/ hash_name: find the name of a record's hash.
/ in:    r3 -> the record
/ out:   r1 -> the name, with its length before it; r2 = the size of both
/ keeps: r0, r3-r5
hash_name:
	mov	$HASH_NAME,r2
	mov	$sha512,r1
	cmp	SIG_DIGEST_SIZE(r3),$64.
	beq	1f
	mov	$sha256,r1
1:	rts	pc

.data
preamble: <SSHSIG>; .byte 0, 0, 0, 1
sha512:	.byte	0, 0, 0, 6; <sha512>
sha256:	.byte	0, 0, 0, 6; <sha256>
value_head:
	.byte	0, 0, 0, VALUE_HEAD-4+VALUE
	.byte	0, 0, 0, 11.; <ssh-ed25519>
	.byte	0, 0, 0, VALUE
ssh_signature_label: <SSH SIGNATURE-----\0>
none:	<not an SSH signature\0>
broken:	<the signature is damaged or cut short; copy it again\0>
newer:	<a signature of a later version\0>
other_hash: <the signature's hash is not sha256 or sha512\0>
foreign: <only an Ed25519 key's signature can be checked here\0>
.even
