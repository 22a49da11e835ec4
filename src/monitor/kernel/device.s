/ Reading and writing by kind of file, and the PC11 reader and punch.

.globl	read, write, device, ready

PRS	= 177550
PRB	= 177552
PPS	= 177554
PPB	= 177556
DONE	= 200
ERROR	= 100000

/ In order of kind, from TTY.
names:	</dev/tty\0/dev/ptr\0/dev/ptp\0/dev/null\0.\0..\0\0>
	.even
PTR	= 6
PTP	= 10
DOT	= 14

readers: file_read;  tty_read;  ptr_read; refuse;    nothing;    isdir; isdir
writers: file_write; tty_write; refuse;   ptp_write; everything; isdir; isdir

/ device: is this the name of a device, or of the one directory?
/ in:    r0 -> name
/ out:   r0 = kind, r1 = mode; carry set if it is not
/ keeps: r2-r5
device:
	jsr	r5,keep
	mov	$names,r1
	add	moved,r1
	jsr	pc,choose
	bcs	2f
	add	$TTY,r0
	mov	$20666,r1
	cmp	r0,$DOT
	blo	1f
	mov	$40755,r1
1:	clc
2:	rts	pc

/ ready: fail if this is a paper tape device that is missing or has no tape.
/ in:    r0 = kind
/ out:   nothing
/ keeps: r0, r2-r5
ready:
	mov	$PRS,r1
	cmp	r0,$PTR
	beq	1f
	mov	$PPS,r1
	cmp	r0,$PTP
	bne	2f
1:	inc	probing
	mov	(r1),r1
	clr	probing
	tst	r1
	bpl	2f
	jsr	r5,fail; ENXIO
2:	rts	pc

/ read, write: move bytes from or to an open file.
/ in:    r4 -> slot, r1 -> bytes, r2 = count
/ out:   r0 = the count moved; a write moves all, or fails
/ keeps: r2-r5
read:
	jsr	r5,keep
	mov	$readers,r5
	mov	$MAYREAD,r0
	br	1f
write:
	jsr	r5,keep
	mov	$writers,r5
	mov	$MAYWRITE,r0
1:	jsr	pc,attend
	mov	r4,subject
	add	$f_name,subject
	bit	r0,f_may(r4)
	beq	refuse
	mov	r2,r0
	beq	2f
	add	f_kind(r4),r5
	add	moved,r5
	mov	-2(r5),r5
	add	moved,r5
	jmp	(r5)

/ The rest are entered from there, with r0 = r2, and need keep nothing.
nothing:
	clr	r0
everything:
2:	rts	pc
refuse:
	jsr	r5,fail; EBADF
isdir:
	jsr	r5,fail; EISDIR

tty_write:
	mov	r2,r3
1:	jsr	pc,attend
	movb	(r1)+,r0
	jsr	pc,putchar
	dec	r3
	bne	1b
	mov	r2,r0
	rts	pc

/ The reader's only way to say that the tape has ended is its error bit.
ptr_read:
	clr	r0
1:	jsr	pc,attend
	tst	*$PRS
	bmi	3f
	mov	$1,*$PRS	/ reader enable
2:	bit	$ERROR+DONE,*$PRS
	beq	2b
	tstb	*$PRS
	bpl	3f
	movb	*$PRB,(r1)+
	inc	r0
	cmp	r0,r2
	bne	1b
3:	rts	pc

ptp_write:
1:	jsr	pc,attend
	bit	$ERROR+DONE,*$PPS
	beq	1b
	tst	*$PPS
	bmi	3f
	tst	r2
	beq	2f		/ the last byte is known to be punched
	movb	(r1)+,*$PPB
	dec	r2
	br	1b
2:	rts	pc
3:	jsr	r5,fail; EIO
