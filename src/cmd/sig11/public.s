/ The lines of a file of public keys.

.globl	public_parse, public_none

/ public_parse: ssh_public_parse, from source_page to key_record.  A private key ends the
/ program, before its digits are read.
/ in:    nothing
/ out:   as for that
/ keeps: r2-r5
public_parse:
	mov	$source_page,r0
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
	jmp	source_fault

.data
cause:	ssh_no_key
advice:	0
