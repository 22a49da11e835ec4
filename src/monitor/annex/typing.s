/ Editing the console's line a little at a time, as select waits.  It begins when a
/ program first asks about the console: until then, and again once it has read a ^D,
/ what is typed may be meant for the shell.
/
/ The console is ready when a whole line or a ^D has been typed.  A half-typed line
/ lasts until it is read: output starts on a new row, and the line is shown again
/ below it.

.globl	typing_ready, typing_edit, typing_abandon, typing_resume

/ typing_edit: as typing_ready, if that has begun; or else nothing.
/ typing_ready: edit what has been typed.  Would a read return at once?
/ in:    nothing
/ out:   carry set if not
/ keeps: r2-r5
typing_edit:
	cmp	TTY,$edited_read
	beq	1f
	rts	pc
typing_ready:
	jsr	pc,raw_is_on
	bne	1f
	jsr	pc,raw_unread
	bis	kbd_lost,r1
	cmp	r1,$1
	rts	pc
1:	jsr	r5,save_regs
	mov	$edited_read,TTY
	mov	$edited_write,TTY+2
1:	clr	r3
	cmp	kbd_taken,kbd_seen
	beq	2f
	mov	length,r3
	beq	4f		/ a whole line is waiting
2:	jsr	pc,raw_unread
	bcs	3f
	clr	set_aside
	jsr	pc,con_edit
	beq	4f
	mov	r3,length
	bne	1b
	jsr	pc,kbd_drop_line	/ which is all NULs
	br	1b
3:	tst	kbd_lost
	bne	typing_abandon	/ the read is to fail
	jsr	pc,typing_resume
	sec
	rts	pc

/ typing_abandon: forget the line that is being edited.
/ in:    nothing
/ out:   carry clear
/ keeps: r2-r5
typing_abandon:
	jsr	pc,kbd_drop_line
4:	clr	length
	rts	pc

/ typing_resume: if the terminal has been asked to pause, let it go on.
/ in:    nothing
/ out:   nothing
/ keeps: r0-r5
typing_resume:
	mov	$XON,kbd_wanted
	jmp	con_drain

/ edited_read: as tty_read, but it first finishes the line that select has begun.
edited_read:
	jsr	pc,await_input
	jsr	pc,tty_read
	tst	r0
	bne	1f
	mov	$tty_read,TTY
1:	rts	pc

/ edited_write: as tty_write, but output never runs into a half-typed line.  It starts
/ a row of its own, and once it ends with a newline the half line is echoed again.
edited_write:
	mov	kbd_taken,r4
	cmp	r4,kbd_seen
	beq	1f
	tst	length
	beq	1f
	tst	con_quiet
	beq	2f
1:	jmp	tty_write
2:	tst	set_aside
	bne	1f
	mov	$'\n,r0
	jsr	pc,con_putc
1:	jsr	pc,tty_write
	mov	sp,set_aside
	cmpb	-(r5),$'\n
	bne	3f
	clr	set_aside
1:	mov	r4,r1
	jsr	pc,kbd_cell
	movb	(r1),r0
	beq	2f
	jsr	pc,con_putc
2:	inc	r4
	cmp	r4,kbd_seen
	bne	1b
3:	mov	r2,r0
	rts	pc

length:	0			/ of the line from "kbd_taken" to "kbd_seen", or 0 if it is whole
set_aside: 0			/ output has been printed since that line's echo
