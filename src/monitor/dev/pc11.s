/ The PC11 paper tape reader and punch.  device.s has the routines' contract.

.globl	ptr_read, ptp_write, PRS, PPS

PRS	= 177550		/ each followed by its buffer
PPS	= 177554
DONE	= 200
ERROR	= 100000

/ The reader's only way to say that the tape has ended is its error bit.
ptr_read:
	mov	$PRS,r3
	clr	r0
1:	jsr	pc,trap_check_intr
	tst	(r3)
	bmi	3f
	inc	(r3)		/ reader enable
2:	bit	$ERROR+DONE,(r3)
	beq	2b
	tstb	(r3)
	bpl	3f
	movb	2(r3),(r5)+
	inc	r0
	cmp	r0,r2
	bne	1b
3:	rts	pc

ptp_write:
	mov	$PPS,r3
1:	jsr	pc,trap_check_intr
	bit	$ERROR+DONE,(r3)
	beq	1b
	tst	(r3)
	bmi	2f
	tst	r2
	beq	3b		/ the last byte is known to be punched
	movb	(r5)+,2(r3)
	dec	r2
	br	1b
2:	fail_EIO
