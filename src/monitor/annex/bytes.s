/ Reading and writing a raw terminal: the console or the second line.

.globl	annex_read, annex_write, annex_protocol

/ annex_read: as "jsr r3,annex_read; ready; take; flag", read what has come, and at least
/ one character.  "ready" sets carry if there is none, and "take" puts the next in
/ r0; both keep r2-r5.
/
/ The interrupt sets the word at "flag" when a character is lost, and stores no more
/ until a read has come to the gap.  That read fails; or for a protocol, which will
/ have the characters sent again, it is empty.
/ in, out and keeps: see device.s; it returns to the caller's caller
annex_read:
	jsr	pc,await_input
	mov	r2,(sp)
	mov	mon_offset,r4
1:	mov	(r3),r0
	add	r4,r0
	jsr	pc,(r0)
	bcs	2f
	mov	2(r3),r0
	add	r4,r0
	jsr	pc,(r0)
	movb	r0,(r5)+
	jsr	pc,clock_time
	dec	r2
	bne	1b
2:	mov	(sp)+,r0
	sub	r2,r0
	bne	1f
	add	4(r3),r4
	clr	(r4)
	tst	annex_protocol
	beq	2f
1:	rts	pc
2:	jsr	r5,con_print; <[input lost]\n\0>; .even
	mov	$fail_EIO,r0
	jmp	trap_failed

/ annex_write: write bytes as they are.
/ in:    r3 -> the transmitter's status register; the rest as in device.s
/ out and keeps: see device.s
annex_write:
	jsr	pc,trap_check_intr
	tstb	(r3)
	bpl	annex_write
	movb	(r5)+,2(r3)
	dec	r2
	bne	annex_write
	rts	pc

annex_protocol: 0		/ not 0 once the program has used TIOCSETP
