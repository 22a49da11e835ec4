/ Getting a passphrase from the terminal.  It goes to the start of the workspace.
/ Its length is no secret, and nothing else about it is branched on.

.globl	ask_old, ask_new, phrase_size

SHORTEST = 20.
LONGEST = 250.			/ what every system's terminal can take

.comm	workspace,2*PHRASE_ROOM

/ ask_old: ask for the passphrase of a file.
/ in:    nothing
/ out:   phrase_size is set
/ keeps: r5
ask_old:
	jsr	pc,tty_mute
	mov	r0,r4
	mov	$workspace,r3
	jsr	r5,ask; <passphrase: \0>; .even
	br	done

/ ask_new: ask twice for a passphrase to seal under, or make one.
/ in:    nothing
/ out:   phrase_size is set
/ keeps: r5
ask_new:
	jsr	pc,tty_mute
	mov	r0,r4
	mov	$workspace,r3
	jsr	r5,ask; <passphrase, or return to have one made: \0>; .even
	bne	1f
	jsr	pc,invent
	br	done
1:	cmp	r2,$SHORTEST
	bhis	1f
	clr	r0
	jsr	r5,misuse
	<a passphrase needs at least 20 characters; leave it empty to have one made\0>; .even
1:	mov	r2,-(sp)
	mov	$workspace+PHRASE_ROOM,r3
	jsr	r5,ask; <passphrase again: \0>; .even
	cmp	(sp)+,r2
	bne	1f
	mov	$workspace,r0
	mov	r3,r1
	jsr	pc,differ
	bcs	1f
done:	mov	r2,phrase_size
	jmp	echo_restore
1:	clr	r0
	jsr	r5,misuse; <the passphrases differ\0>; .even

/ ask: prompt, and read a line, as in: jsr r5,ask; <prompt\0>; .even
/ in:    r3 -> PHRASE_ROOM bytes, r4 = the terminal's descriptor
/ out:   r2 = the line's length, less its end; Z set by that
/ keeps: r3-r5
ask:
	mov	r5,r0
	jsr	pc,length
	mov	r0,r1
	mov	r5,r0
	add	r1,r5
	add	$2,r5
	bic	$1,r5
	jsr	pc,tty_tell
	jsr	pc,read_line
	mov	$newline,r0
	mov	$1,r1
	jsr	pc,tty_tell
	clr	r0
	cmp	r2,$LONGEST
	bhi	1f
	tst	r2
	rts	r5
1:	inc	r2
	beq	1f
	jsr	r5,misuse; <a passphrase has at most 250 characters\0>; .even
1:	jsr	r5,misuse; <no passphrase was given\0>; .even

/ read_line: read to the end of a line, however long.
/ in:    as for ask
/ out:   r2 = its length; more than LONGEST if it is too long; -1 if it has no end
/ keeps: r3-r5
read_line:
	clr	-(sp)			/ the length so far
1:	mov	r4,r0
	mov	r3,r1
	add	(sp),r1
	mov	$PHRASE_ROOM,r2
	sub	(sp),r2
	jsr	pc,sys_read
	mov	$-1,r2
	bcs	2f
	dec	r0
	bmi	2f
	add	(sp),r0			/ r0 = the last character's place
	mov	r0,r2
	add	r3,r0
	cmpb	(r0),$'\n
	beq	2f
	mov	$LONGEST+1,(sp)
	cmp	r2,(sp)
	bhis	1b
	inc	r2
	mov	r2,(sp)
	br	1b
2:	tst	(sp)+
	rts	pc

newline: <\n>; .even

.bss
phrase_size: .=.+2
