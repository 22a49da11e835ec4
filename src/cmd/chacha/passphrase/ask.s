/ What is asked, and what is accepted.  The passphrase goes to the start of the workspace.

.globl	phrase_ask_old, phrase_ask_new, phrase_size

SHORTEST = 20.
DIFFERENT = 8.

.comm	workspace,2*PHRASE_ROOM

/ phrase_ask_old: ask for the passphrase of a file.  One that looks mistyped is tried too,
/ since it may be somebody's own.
/ in:    nothing
/ out:   phrase_size is set, and so is open_wrong, the complaint if it fails
/ keeps: r5
phrase_ask_old:
	jsr	pc,begin
	jsr	r5,phrase_read; <passphrase: \0>; .even
	mov	$wrong,open_wrong
	jsr	pc,phrase_recognize
	bpl	1f
	mov	$mistyped,open_wrong
1:	tst	phrase_foreign
	beq	done
	mov	$not_ascii,open_wrong
done:	mov	r2,phrase_size
	jmp	phrase_done

/ phrase_ask_new: ask for a passphrase to seal under, or make one.
/ in:    nothing
/ out:   phrase_size is set
/ keeps: r5
phrase_ask_new:
	jsr	pc,begin
	jsr	r5,phrase_read; <passphrase, or return to have one made: \0>; .even
	bne	1f
	jsr	pc,phrase_done
	jsr	pc,phrase_generate
	mov	r2,phrase_size
	rts	pc
1:	jsr	pc,phrase_recognize
	mov	$not_ascii,r1
	tst	phrase_foreign
	bne	2f
	tst	r0
	bgt	done
	tst	phrase_control
	bne	2f
	mov	$mistyped,r1
	tst	r0
	bmi	2f
	mov	$instead,err_hint
	cmp	r2,$SHORTEST
	blo	3f
	mov	r3,r0
	mov	r2,r1
	jsr	pc,set_count
	cmp	r0,$DIFFERENT
	bhis	1f
3:	jsr	r5,phrase_reject
	<a passphrase needs at least 20 characters, and 8 different characters\0>; .even
2:	mov	r1,r5
	jmp	phrase_reject
1:	jsr	pc,unaccented
	tst	flag_w
	bne	1f
	jsr	r5,phrase_reject; <a passphrase of your own needs -w count\0>; .even
1:	clr	err_hint
	mov	r2,-(sp)
	add	$PHRASE_ROOM,r3
	jsr	r5,phrase_read; <\r\npassphrase again: \0>; .even
	cmp	(sp)+,r2
	bne	1f
	mov	$workspace,r0
	mov	r3,r1
	jsr	pc,mem_differ
	jcc	done
1:	jsr	r5,phrase_reject; <the passphrases differ\0>; .even

/ unaccented: V6's kernel and plain SIMH drop the eighth bit before we can look.  Of most
/ letters in UTF-8 that leaves a control character, but of Latin-1's a C and something
/ below @.  Reject such a pair if it is part of a word in lower case.
/ in:    r3 -> the passphrase, r2 = its length, at least 2
/ out:   returns only if it has none
/ keeps: r2-r5
unaccented:
	jsr	r5,save_regs
	add	r3,r2
	clrb	(r2)
	dec	r2
	clr	r4			/ the character before the pair
	clr	r5			/ how many are found
1:	movb	1(r3),r1; add $137,r1	/ bit 7: the pair does not end in a blank,
	movb	2(r3),r0; sub $140,r0
	bic	r0,r1			/   and a small letter follows it,
	add	$40,r4; bis r4,r1	/   or else one stands before it
	com	r1; bic $!200,r1
	movb	(r3)+,r4
	mov	r4,r0; sub $103,r0; bis r0,r1
	movb	(r3),r0; bic $77,r0; bis r0,r1
	neg	r1; sbc r5; inc r5
	cmp	r3,r2
	blo	1b
	tst	r5
	bne	1f
	rts	pc
1:	jsr	r5,phrase_reject; <C and a sign may be an accented letter, cut to 7 bits\0>; .even

/ begin: take the terminal.  A command before us in a pipeline may have a question of
/ its own, so that has to write something first.
/ in:    nothing
/ out:   r3, r4 as phrase_read wants them
/ keeps: r5
begin:
	tst	in_terminal
	bne	1f
	mov	$1,r1
	jsr	pc,in_peek
1:	jsr	pc,tty_mute
	mov	r0,r4
	mov	$workspace,r3
	rts	pc

instead: <leave it empty to have one made\0>
	.even

/ These are used after the overlay has gone.
.data
wrong:	<wrong passphrase or damaged\0>
mistyped: <the passphrase is mistyped: its last group does not match the rest\0>
not_ascii: <a PDP-11 takes only printable ASCII in a passphrase\0>
.even

.bss
phrase_size: .=.+2
