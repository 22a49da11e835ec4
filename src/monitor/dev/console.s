/ The KL11's printer, and lines with erase and kill.

.globl	con_print, con_putc, con_drain, con_flow, con_printing
.globl	tty_read, tty_write, con_edit, con_quiet, con_previous, TPS, TPB

TPS	= 177564
TPB	= 177566
EOT	= 4
BS	= 10
KILL	= 25
DEL	= 177

/ con_print: as "jsr r5,con_print; <text\0>; .even", print the text at once.
/ in:    r5 -> the text
/ out:   returns past it
/ keeps: r1-r5
con_print:
	movb	(r5)+,r0
	beq	1f
	jsr	pc,con_putc
	br	con_print
1:	inc	r5
	bic	$1,r5
	rts	r5

/ con_putc: print a character; a newline gets a carriage return first.
/ in:    r0 = character
/ out:   nothing
/ keeps: r0-r5
con_putc:
	cmpb	r0,$'\n
	bne	1f
	mov	$'\r,r0
	jsr	pc,1f
	mov	$'\n,r0
1:	tst	kbd_held
	bne	1b
	jsr	pc,2f
	movb	r0,*$TPB
	br	1f

/ con_drain: wait until the printer is idle and has sent any XON or XOFF.
/ in:    nothing
/ out:   nothing
/ keeps: r0-r5
con_drain:
	jsr	pc,2f
1:	clr	con_printing
	rts	pc
2:	inc	con_printing
1:	jsr	pc,con_flow
	bpl	1b
	rts	pc

/ con_flow: send XON or XOFF, if one is due and the printer is ready.
/ in:    nothing
/ out:   N set if none is due, and the printer is still ready
/ keeps: r0-r5
con_flow:
	tstb	*$TPS
	bpl	2f
	cmp	kbd_wanted,asked
	sen
	beq	2f
	mov	kbd_wanted,asked
	mov	asked,*$TPB
2:	rts	pc

/ tty_write: in and out: see device.s.  It leaves r5 past the bytes, and keeps r2 and r4.
tty_write:
	mov	r2,r3
1:	jsr	pc,trap_check_intr
	movb	(r5)+,r0
	jsr	pc,con_putc
	dec	r3
	bne	1b
	mov	r2,r0
	rts	pc

/ tty_read: in, out and keeps: see device.s.
/ It reads no more than a line, and passes over the NULs in it.
tty_read:
	cmp	kbd_taken,kbd_seen
	bne	1f
	clr	r3
2:	jsr	pc,con_edit
	bne	2b
1:	clr	r0
1:	mov	kbd_taken,r1
	cmp	r1,kbd_seen
	beq	3f
	jsr	pc,kbd_cell
	tstb	(r1)
	beq	2f
	cmp	r0,r2
	beq	3f
	movb	(r1),(r5)+
	inc	r0
2:	clrb	(r1)
	inc	kbd_taken
	br	1b
3:	rts	pc

/ con_edit: apply the next character to the line in the ring, with echo unless "con_quiet"
/ is set.  A line ends at a newline, a ^D or LINE characters.  With T_CBREAK in "con_quiet",
/ each character is a line, just as it came.
/ in:    r3 = the line's length
/ out:   r3 = its new length; Z set if it has ended
/ keeps: r2, r5
con_edit:
	tst	r3
	bne	2f
	jsr	pc,kbd_drop_line	/ which is all NULs
2:	jsr	pc,kbd_getc
	mov	r0,r4
	bic	$!177,r0
	swab	con_previous
	movb	r0,con_previous
	cmp	con_previous,$'\r*400+'\n
	beq	8f		/ CR LF is one newline
	bit	$T_CBREAK,con_quiet
	beq	2f
	movb	r4,(r1)
	clr	r3
	rts	pc
2:	cmp	r0,$'\r
	bne	2f
	mov	$'\n,r0
2:	cmp	r0,$EOT
	beq	3b
	cmp	r0,$DEL
	beq	5f
	cmp	r0,$BS
	beq	5f
	cmp	r0,$KILL
	beq	5f
	movb	r0,(r1)
	inc	r3
	tst	con_quiet
	bne	2f
	jsr	pc,con_putc
2:	cmp	r0,$'\n
	beq	3b
	tstb	r3		/ LINE is 256
	rts	pc

5:	mov	kbd_seen,r4	/ erase one, or all
6:	tst	r3
	beq	8f
	dec	r4
	mov	r4,r1
	jsr	pc,kbd_cell
	tstb	(r1)
	beq	6b
	clrb	(r1)
	dec	r3
	tst	con_quiet
	bne	7f
	jsr	r5,con_print; .byte BS, 40, BS, 0
7:	cmpb	con_previous,$KILL
	beq	6b
8:	clz
	rts	pc

.data
asked:	XON			/ "kbd_wanted", as last sent

.bss
con_printing: .=.+2		/ the interrupt must leave the printer alone
con_quiet: .=.+2		/ T_ECHO if nothing is echoed, and any T_CBREAK
con_previous: .=.+2		/ the last two characters seen, the later one low
