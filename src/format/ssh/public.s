/ A public key's line, as in a .pub, authorized_keys or allowed_signers file:
/	[field ...] type base64 [comment]
/ The fields, which are principals or options, may have blanks between double quotes.

.globl	ssh_public_parse

/ ssh_public_parse: take a line apart, in place.  Of another type's, the start is enough.
/ in:    r0 -> the line, a string with no byte-order mark; r1 -> a record: see defs.s
/ out:   the record, but for SSH_SECRET; or a failure as in explain.s, where r0 = 0 for a
/        blank line or a comment, and SSH_TYPE is 0 unless the key is of another type
/ keeps: r2-r5
ssh_public_parse:
	jsr	r5,save_regs
	mov	r0,r4
	mov	r1,r3
	clr	SSH_TYPE(r3)
	clr	SSH_FIELDS(r3)
	jsr	pc,blanks
	mov	r4,SSH_FIRST(r3)
	mov	r4,r0
1:	tstb	(r0)+
	bne	1b
2:	clrb	-(r0)			/ drop the blanks at its end
	cmp	r0,r4
	beq	nothing
	cmpb	-1(r0),$40
	blos	2b
	cmpb	(r4),$'#
	beq	nothing
	mov	r4,r0
	jsr	pc,ssh_explain		/ while it is whole
	mov	r0,r5

3:	jsr	pc,field		/ the type is what comes before AAAA
	mov	r4,r0
	mov	$digits,r1
	jsr	pc,text_classify
	bne	4f
	mov	r2,SSH_LAST(r3)
	inc	SSH_FIELDS(r3)
	tstb	(r4)
	bne	3b
	mov	r5,r0
	jmp	ssh_fault

4:	mov	r2,r0
	mov	$ssh_ed25519,r1
5:	cmpb	(r0)+,(r1)
	bne	6f
	tstb	(r1)+
	bne	5b
	jsr	pc,field
	mov	r4,SSH_COMMENT(r3)
	mov	r2,r4
	mov	r3,-(sp)
	jsr	pc,ssh_decode
	mov	(sp)+,r3
	bcs	7f
	tstb	(r0)
	bne	7f
	mov	$ssh_key_head+4,r0
	mov	$SSH_BARE_HEAD,r2
	jsr	pc,ssh_match
	bcs	7f
	mov	r4,SSH_KEY(r3)
	sub	r4,r5
	cmp	r5,$KEY_SIZE
	bne	7f
	rts	pc
6:	mov	r2,SSH_TYPE(r3)
	mov	r2,r0
	jmp	ssh_explain_type
7:	jmp	ssh_damaged

nothing:
	clr	r0
	jmp	ssh_fault

/ field: make a string of the next field.  blanks: pass over blanks.
/ in:    r4 -> the rest of the line
/ out:   r4 -> what follows the blanks; for field, r2 -> it
/ keeps: r3, r5
field:
	mov	r4,r2
	clr	r1			/ r1 is not 0 between quotes
1:	movb	(r4)+,r0
	beq	3f
	cmp	r0,$'"
	bne	2f
	com	r1
2:	cmp	r0,$'\\
	bne	2f
	cmpb	(r4),$'"
	bne	1b
	inc	r4
2:	cmp	r0,$40
	bhi	1b
	tst	r1
	bne	1b
	clrb	-1(r4)
blanks:
	movb	(r4)+,r0
	dec	r0
	cmp	r0,$40
	blo	blanks
3:	dec	r4
	rts	pc

.data
digits:	.byte	1;	<AAAA\0>
	.byte	0;	<\0>
.even
