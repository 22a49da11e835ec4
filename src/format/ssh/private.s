/ A private key's file, as OpenSSH's PROTOCOL.key has it.  No branch or address depends
/ on the seed.  Whether the public key belongs to the seed is for the caller to find out.

.globl	ssh_private_parse, ssh_private_head, ssh_private_label, ssh_is_locked
.globl	SSH_PRIVATE_HEAD

MAGIC = 15.
SSH_PRIVATE_HEAD = MAGIC+24.
BCRYPT = 6			/ the length of that name

/ ssh_private_parse: decode the file, in place, which the caller must wipe.  Of a key of
/ another type, the start is enough.
/ in:    r0 -> the file as a string, after bom_strip if it may be UTF-16; r1 -> a record
/ out:   SSH_SECRET, SSH_KEY and SSH_COMMENT; or a failure as in explain.s, and if the
/        cause is ssh_is_locked, SSH_KEY
/ keeps: r2-r5
ssh_private_parse:
	jsr	r5,save_regs
	mov	r1,-(sp)
	mov	r0,r4
	mov	$ssh_private_label,r3
	jsr	pc,ssh_unarmor
	mov	(sp)+,r3
	bcs	foreign
	mov	r0,SSH_SECRET(r3)	/ for now, not 0 if it is fit only to be named
	clr	SSH_COMMENT(r3)		/   and the length of its KDF's name
	mov	$SSH_PRIVATE_HEAD,r2
	jsr	pc,head
	bcc	1f
	mov	r3,SSH_SECRET(r3)
	mov	$MAGIC,r2
	jsr	pc,head
	bcs	damaged
	jsr	pc,string		/ the cipher,
	jsr	pc,string		/   the KDF,
	mov	r2,SSH_COMMENT(r3)
	jsr	pc,string		/   its options,
	mov	$4,r2
	jsr	pc,take			/   and the number of keys
1:	mov	$ssh_key_head,r0
	mov	$SSH_HEAD,r2
	jsr	pc,ssh_match
	bcc	2f
	mov	r4,r0			/ the text that is left keeps this within the string
	add	$8.,r0
	jsr	pc,ssh_explain
	cmp	r0,$ssh_no_key
	beq	damaged
	br	fault
2:	mov	$KEY_SIZE,r2
	jsr	pc,take
	mov	r1,SSH_KEY(r3)
	mov	$ssh_is_locked,r0
	cmp	SSH_COMMENT(r3),$BCRYPT
	beq	fault
	tst	SSH_SECRET(r3)
	beq	secret_part
damaged:
	jmp	ssh_damaged

foreign:
	movb	(r4)+,r0		/ pass blanks, and a byte-order mark
	beq	1f
	cmp	r0,$40
	ble	foreign
1:	dec	r4
	mov	r4,r0
	jsr	pc,ssh_explain
	cmp	r0,$ssh_is_private
	beq	damaged
	cmp	r0,$ssh_is_damaged
	bne	fault
	mov	$is_public,r0
fault:	jmp	ssh_fault

/ head: match the file's first bytes.
/ in, out and keeps: as for ssh_match, less r0
head:
	mov	$ssh_private_head,r0
	jmp	ssh_match

/ string, take, match: as in wire.s, but a failure is the caller's.
string:
	jsr	pc,ssh_string
	br	1f
take:
	jsr	pc,ssh_take
	br	1f
match:
	jsr	pc,ssh_match
1:	bcs	2f
	rts	pc
2:	tst	(sp)+
	br	damaged

/ secret_part: the rest of ssh_private_parse.
/ in:    r3 -> the record, with SSH_KEY; r4 and r5 as in wire.s
secret_part:
	jsr	pc,string
	cmp	r4,r5
	bne	damaged
	bit	$7,r2
	bne	damaged
	mov	r1,r4
	mov	$4,r2			/ the check word, twice
	jsr	pc,take
	mov	r1,r0
	jsr	pc,match
	mov	$ssh_key_head+4,r0
	mov	$SSH_BARE_HEAD,r2
	jsr	pc,match
	jsr	pc,same_key
	jsr	pc,string
	cmp	r2,$2*KEY_SIZE
	bne	damaged
	mov	r1,SSH_SECRET(r3)
	sub	$KEY_SIZE,r4
	jsr	pc,same_key
	jsr	pc,string
	mov	r1,SSH_COMMENT(r3)
	mov	r4,r1
	clr	r0
1:	cmp	r1,r5			/ the padding: 1, 2, 3 and so on
	beq	2f
	inc	r0
	cmpb	r0,(r1)+
	beq	1b
	br	damaged
2:	clrb	(r4)
	rts	pc

/ same_key: match a copy of the public key.
same_key:
	mov	SSH_KEY(r3),r0
	mov	$KEY_SIZE,r2
	br	match

.data
ssh_private_head:
	<openssh-key-v1\0>
	.byte	0, 0, 0, 4; <none>	/ no cipher,
	.byte	0, 0, 0, 4; <none>	/   no KDF,
	.byte	0, 0, 0, 0		/   no options,
	.byte	0, 0, 0, 1		/   and one key
ssh_private_label: <OPENSSH PRIVATE KEY-----\0>
ssh_is_locked: <the key has a passphrase; take that off a copy, with ssh-keygen -p\0>
is_public: <a public key, not a private one; use the file without .pub\0>
.even
