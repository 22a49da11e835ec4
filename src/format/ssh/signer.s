/ What a line of an allowed_signers file permits: see ALLOWED SIGNERS in ssh-keygen(1).
/	principals [options] type base64 [comment]
/ A public key's own line, which has neither of the first two, permits anything.

.globl	ssh_signer_allows

OPTION = 12.			/ the characters before its list

/ ssh_signer_allows: ask whether a line's key may sign in a namespace.  The one option that is
/ understood is namespaces="list", and a line with any other permits nothing.
/ in:    r0 -> the record from ssh_public_parse, whose line is spoilt; r1 -> the namespace
/ out:   r0 -> the signer: the principals, or else the comment; or carry set, r0 -> cause
/ keeps: r2-r5
ssh_signer_allows:
	jsr	r5,save_regs
	mov	r1,r5
	mov	SSH_COMMENT(r0),r3	/ r3 -> the signer
	mov	SSH_FIELDS(r0),r2	/ r2 = the fields that are not yet accounted for
	beq	allowed
	mov	SSH_LAST(r0),r4
	mov	SSH_FIRST(r0),r0
	jsr	pc,are_options
	bcc	1f
	mov	r0,r3
	dec	r2
	beq	allowed
1:	dec	r2
	bne	unknown

	mov	r4,r0
	mov	$namespaces,r1
	jsr	pc,text_search
	bcs	unknown
	cmp	r0,r4
	bne	unknown
	mov	r1,r0			/ take off the quotes
2:	movb	(r1)+,r2
	beq	unknown
	cmp	r2,$'"
	beq	4f
	cmp	r2,$'\\
	bne	3f
	cmpb	(r1),$'"
	bne	3f
	movb	(r1)+,r2
3:	movb	r2,(r4)+
	br	2b
4:	tstb	(r1)
	bne	unknown
	clrb	(r4)
	mov	r0,r1
	sub	$OPTION,r1
	mov	r5,r0
	jsr	pc,ssh_patterns_match
	mov	$elsewhere,r0
	bcs	5f
allowed:
	mov	r3,r0
	clc
	rts	pc
unknown:
	mov	$strange,r0
	sec
5:	rts	pc

/ are_options: ask whether a first field is meant as options.  ssh-keygen would take it for
/ principals, but its user names one, and ours would find that a limit had been ignored.
/ in:    r0 -> the field
/ out:   carry set if it is not
/ keeps: r0, r2-r5
are_options:
	jsr	r5,save_regs
	mov	r0,r3
	mov	$signs,r2
1:	mov	r3,r0
	mov	r2,r1
	jsr	pc,text_search
	bcc	3f
2:	tstb	(r2)+
	bne	2b
	tstb	(r2)
	bne	1b
	sec
3:	mov	r3,r0
	rts	pc

.data
signs:	<="\0cert-authority\0valid-after\0valid-before\0namespaces=\0@revoked\0\0>
namespaces: <namespaces="\0>
strange: <the key's line has an option that is not understood\0>
elsewhere: <the key may not sign in this namespace\0>
.even
