/ /dev/tty1, a second DL11.  It is always raw.  From its opening to the end of the
/ command, its interrupt fills a ring, which lies where stack.s says.
/
/ Opening it raises DTR and RTS on a DL11-E, and they stay up, so that a modem keeps
/ its call from one command to the next.  What a command leaves unread is wiped.

.globl	RCSR, TTY1, annex_device, line_ready, line_lost, line_stop, line_open
.globl	line_interrupt

RCSR	= 176500
RBUF	= 176502
XCSR	= 176504
VECTOR	= 300
ENABLE	= 100			/ in RCSR
DTR	= 2			/ likewise, on a DL11-E
RTS	= 4
OVERRUN	= 40000			/ in RBUF: the character before this one was not read

TTY1:	line_read;	line_write;	XCSR
name:	</dev/tty1\0>

/ annex_device: as device, but it knows this line too, and starts it unless the
/ slot is the spare one.
/ in:    r0 -> name, r4 -> slot
/ out:   as device
/ keeps: r3-r5
annex_device:
	mov	pc,r1
1:	add	$name-1b,r1
	jsr	pc,name_same
	bcc	1f
	jmp	dev_find
1:	mov	$TTY1,r1
	cmp	r4,mon_stdin
	blo	1f
	tst	line_open
	bne	1f
	jsr	pc,dev_ready
	inc	line_open
	jsr	r5,annex_vector; VECTOR; line_interrupt
	mov	$200,*$VECTOR+2
	tst	*$RBUF		/ whatever came while it was closed
	bis	$ENABLE+DTR+RTS,*$RCSR
1:	mov	$20666,r2
	clc
	rts	pc

/ line_stop: stop listening, and forget what was not read.  A modem keeps its call.
/ in:    nothing
/ out:   nothing
/ keeps: r0-r5
line_stop:
	tst	line_open
	beq	1f
	bic	$ENABLE,*$RCSR
	clr	line_open
	clr	line_lost
	mov	arrived,removed
1:	rts	pc

/ line_interrupt: keep a character, unless there is no room or one has been lost.
/ in:    a character in RBUF
/ out:   to what was interrupted
/ keeps: r0-r5
line_interrupt:
	mov	*$RBUF,-(sp)
	mov	r0,-(sp)
	jsr	pc,line_ready
	bis	2(sp),r0
	bic	$LINE_WRAP-1-OVERRUN,r0	/ all but LINE_RING and OVERRUN
	bis	r0,line_lost
	bne	1f
	mov	arrived,r0
	jsr	pc,place
	movb	2(sp),(r0)
	inc	arrived
1:	mov	(sp)+,r0
	clr	(sp)+
	rti

/ line_ready: is a character waiting?
/ in:    nothing
/ out:   r0 = how many are; carry set if none
/ keeps: r1-r5
line_ready:
	mov	arrived,r0
	sub	removed,r0
	cmp	r0,$1
	rts	pc

/ line_read, line_write: in, out and keeps: see device.s.
line_read:
	jsr	r3,annex_read; line_ready; take; line_lost
line_write:
	mov	$XCSR,r3
	jmp	annex_write

/ take: remove a character from the ring, which has one.
/ in:    nothing
/ out:   r0 = character
/ keeps: r1-r5
take:
	mov	removed,r0
	jsr	pc,place
	movb	(r0),r0
	inc	removed
	rts	pc

/ place: a character's place in the ring.
/ in:    r0 = its number
/ out:   r0 -> the place
/ keeps: r1-r5
place:
	bic	$LINE_WRAP,r0
	add	$line_ring,r0
	add	mon_offset,r0
	rts	pc

line_open: 0			/ this command has opened it
arrived: 0			/ characters stored, ever,
removed: 0			/   and read
line_lost: 0			/ after those, some were not stored
