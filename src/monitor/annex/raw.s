/ The raw console.  Its own interrupt fills the keyboard's ring, and no character
/ has a meaning.  Nothing is edited, so "kbd_taken" keeps up with "kbd_seen".
/
/ There is no echo, no ^C and no XOFF, and 8 bits pass with no added CR.  Going raw
/ ends a pause that either end has asked for, and keeps what was typed ahead.  Raw
/ ends with the program, if not before, and what is then unread is dropped, so that
/ it is not run as commands.

.globl	raw_on, raw_off, raw_is_on, raw_unread, raw_interrupt

OVERRUN	= 40000			/ in TKB: the character before this one was not read

/ raw_is_on: is the console raw?
/ in:    nothing
/ out:   Z set if it is
/ keeps: r0-r5
raw_is_on:
	cmp	TTY,$raw_read
	rts	pc

/ raw_on: make it so.  What was typed ahead stays, but for a line that has been
/ edited, and a pause that either end has asked for is over.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
raw_on:
	mov	$raw_read,TTY
	mov	$raw_write,TTY+2
	jsr	r5,annex_vector; 60; raw_interrupt
	clr	kbd_held
	jsr	pc,typing_resume
	jmp	typing_abandon

/ raw_off: if it is raw, make it as usual.  What was not read is dropped, so that
/ a line's noise is not taken for a command.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
raw_off:
	jsr	pc,raw_is_on
	bne	1f
	jsr	r5,annex_vector; 60; kbd_interrupt
	mov	kbd_typed,kbd_seen
	clr	kbd_lost
	mov	$tty_write,TTY+2
	mov	$tty_read,TTY
	jmp	kbd_drop_line

/ raw_unread: is a character waiting, that has not been edited?
/ in:    nothing
/ out:   r1 = how many are; carry set if none
/ keeps: r0, r2-r5
raw_unread:
	mov	kbd_typed,r1
	sub	kbd_seen,r1
	cmp	r1,$1
1:	rts	pc

/ raw_interrupt: keep a character, unless there is no room or one has been lost.
/ in:    a character in TKB
/ out:   to what was interrupted
/ keeps: r0-r5
raw_interrupt:
	mov	*$TKB,-(sp)
	mov	r1,-(sp)
	mov	kbd_typed,r1
	sub	kbd_taken,r1
	bis	2(sp),r1
	bic	$RING_WRAP-1-OVERRUN,r1	/ all but RING and OVERRUN
	bis	r1,kbd_lost
	bne	1f
	mov	kbd_typed,r1
	jsr	pc,kbd_cell
	movb	2(sp),(r1)
	inc	kbd_typed
1:	mov	(sp)+,r1
	clr	(sp)+
	rti

/ raw_read, raw_write: in, out and keeps: see device.s.
raw_read:
	jsr	r3,annex_read; raw_unread; take; kbd_lost
raw_write:
	mov	$TPS,r3
	jmp	annex_write

/ take: remove a character from the ring, which has one.
/ in:    nothing
/ out:   r0 = character
/ keeps: r2-r5
take:
	jsr	pc,kbd_getc
	inc	kbd_taken
	rts	pc
