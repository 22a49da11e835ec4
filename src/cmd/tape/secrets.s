/ The commands by which a tape's key is typed, and its secrets erased.

.globl	tape_do_key, tape_do_rm

DIGITS = 2*KEY_SIZE
AGAIN = DIGITS+KEY_SIZE

/ tape_do_key: the command.  It asks a person twice, since the digits do not show.
/ in:    nothing
/ out:   returns if it has succeeded
/ keeps: nothing
tape_do_key:
	tst	tape_key_missing
	beq	3f
	jsr	pc,echo_off
	jsr	r5,con_print; <64 hex digits: \0>; .even
	mov	$msg_text,r4
	jsr	pc,read_digits
	cmp	in_name,$tape_tty
	bne	2f
	jsr	r5,con_print; <again: \0>; .even
	mov	$msg_text+AGAIN,r4
	jsr	pc,read_digits
	mov	r3,r0
	mov	$msg_text+DIGITS,r1
	jsr	pc,mem_differ
	bcs	1f
2:	mov	$tape_key,r0
	mov	$msg_text,r1
	asl	r2
	jsr	pc,mem_copy
	movb	$'\n,(r0)
	clr	tape_key_missing
	rts	pc
1:	clr	r0
	jsr	r5,die_usage; <the keys differ\0>; .even
3:	mov	$tape_secrets,r0
	mov	$tape_exists,r5
	jmp	die_usage

/ read_digits: read a line of hex digits and blanks.  Any but a key ends the command.
/ in:    r4 -> AGAIN bytes
/ out:   they are its digits, and then at r3 the key; r2 = KEY_SIZE
/ keeps: r4, r5
read_digits:
	mov	r4,r3
	clr	r2
1:	jsr	pc,text_byte
	bcs	2f
	cmp	r0,$'\n
	beq	2f
	cmp	r0,$40
	blos	1b
	inc	r2
	cmp	r2,$DIGITS
	bhi	1b
	movb	r0,(r3)+
	br	1b
2:	jsr	r5,con_print; <\n\0>; .even
	cmp	r2,$DIGITS
	bne	1f
	mov	r3,r0
	mov	r4,r1
	asr	r2
	jsr	pc,hex_decode
	bcs	1f
	rts	pc
1:	clr	r0
	jsr	r5,die_usage; <that is not a key\0>; .even

/ tape_do_rm: the command, which erases the key, the seed or both.
/ in:    r3 -> its arguments
/ out:   returns if it has succeeded
/ keeps: nothing
tape_do_rm:
	mov	(r3)+,r0
	beq	3f
1:	jsr	pc,tape_find_secret
	bcs	3f
	mov	-(r1),r0
	mov	-(r1),r1
	mov	$-1,(r0)+
	jsr	pc,mem_wipe
	mov	(r3)+,r0
	bne	1b
	rts	pc
3:	jsr	r5,die_usage; <rm takes key or seed\0>; .even
