/ Reading a passphrase, a key at a time, so that no system's editing can change it and
/ every one's keys are the same.  Branches follow its length and the control keys.

.globl	phrase_read, phrase_reject, phrase_done, phrase_foreign, phrase_control

LONGEST = 250.

/ phrase_read: prompt, and read a line, as in: jsr r5,phrase_read; <prompt\0>; .even
/ in:    r3 -> PHRASE_ROOM bytes, r4 = the descriptor from tty_mute
/ out:   r2 = its length, and Z set by that; it has only seven bits to a character
/ keeps: r3-r5
phrase_read:
	mov	r5,r0
	jsr	pc,str_length
	mov	r0,r1
	mov	r5,r0
	add	r1,r5
	add	$2,r5
	bic	$1,r5
	jsr	pc,tty_tell
kill:	clr	r2
	clr	phrase_control
next:	mov	r2,-(sp)
	mov	r4,r0
	mov	$pressed,r1
	mov	$1,r2
	jsr	pc,sys_read
	bcs	none
	dec	r0
	bne	none
	mov	pressed,r0
	mov	kinds,r1
	jsr	pc,parity_note
	mov	r1,kinds
	bcc	1f
	inc	phrase_foreign
	mov	pressed,r0		/ part of a letter, and no control key
1:	mov	(sp)+,r2
	cmpb	r0,$177
	beq	erase
	cmpb	r0,$40
	bhis	2f
	mov	$controls,r1
	tst	r0
	beq	next
	jsr	pc,str_find
	bcs	1f
	sub	$controls+1,r1
	asl	r1
	jmp	*actions(r1)
eof:	tst	r2			/ in a line, it takes two
	beq	none
	tst	phrase_control
	bne	none
1:	inc	phrase_control
2:	inc	r2
	cmp	r2,$LONGEST
	bhi	next
	bic	$!177,r0
	mov	r3,r1
	add	r2,r1
	movb	r0,-(r1)
	br	next

erase:	sub	$1,r2; adc r2
	br	next
end:	cmp	r2,$LONGEST
	bhi	1f
	tst	r2
	rts	r5
1:	jsr	r5,phrase_reject; <a passphrase has at most 250 characters\0>; .even
none:	jsr	r5,phrase_reject; <no passphrase was given\0>; .even
stop:	jsr	pc,phrase_done
	jmp	exit_interrupted

/ phrase_reject: as die_usage, at the end of a question.
/ in:    r5 -> cause
/ out:   does not return
/ keeps: nothing
phrase_reject:
	jsr	pc,phrase_done
	clr	r0
	jmp	die_usage

/ phrase_done: put the terminal back, and then end the question's line.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
phrase_done:
	jsr	pc,echo_restore
	mov	$controls,r0
	mov	$1,r1
	jmp	tty_tell

/ Newline, return, ^H, ^U, ^D; ^C, ^\ and ^Z; ^Q and ^S.
controls: .byte	12, 15, 10, 25, 4, 3, 34, 32, 21, 23, 0
	.even
actions: end; end; erase; kill; eof; stop; stop; stop; next; next

.bss
pressed: .=.+2
kinds:	.=.+2			/ for parity_note
phrase_foreign: .=.+2		/ not 0 if a key has had eight bits,
phrase_control: .=.+2		/   or has been a control character with no meaning here
