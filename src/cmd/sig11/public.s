/ The lines of a file of public keys.

.globl	public_parse, public_none, public_flaw

/ public_parse: ssh_public_parse, from source_page to key_record.  A private key ends the
/ program, before its digits are read.
/ in:    nothing
/ out:   as for that
/ keeps: r2-r5
public_parse:
	mov	$source_page,r0		/ note what may hide a key
1:	movb	(r0)+,r1
	beq	1f
	cmp	r1,$'\r
	bne	1b
	cmpb	(r0),$40
	blos	1b
	mov	$cr_alone,public_flaw
	br	1b
1:	cmp	r0,$source_full
	blo	1f
	mov	$source_too_long,public_flaw
1:	mov	$source_page,r0
	mov	$key_record,r1
	jsr	pc,ssh_public_parse
	bcc	2f
	cmp	r0,$ssh_is_private
	bne	9f
	jmp	source_fault
9:	tst	r0
	beq	1f
	cmp	cause,$ssh_no_key
	bne	1f
	mov	r0,cause
	mov	r1,advice
1:	sec
2:	rts	pc

/ public_none: refuse a file that has no Ed25519 key, for the first thing in it that has a name.
/ in:    nothing
/ out:   does not return
/ keeps: nothing
public_none:
	mov	cause,r0
	mov	advice,r1
	bne	1f
	mov	public_flaw,r1
1:	jmp	source_fault

.data
cause:	ssh_no_key
advice:	0
public_flaw: 0			/ -> something wrong with a line, for a hint
cr_alone: <a line ends in CR alone; end each with a newline\0>
.even
