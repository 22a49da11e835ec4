/ Reading the armor of a private key or a signature.

.globl	ssh_unarmor, ssh_begin, ssh_end

/ ssh_unarmor: find the first BEGIN line with a label, and decode what follows, in place.
/ in:    r4 -> text, a string; r3 -> the label and its five dashes
/ out:   carry set if there is none, and then r4 is kept; or else r4 -> the bytes,
/        r5 -> their end, and r0 = 0 unless a stray character or the lack of an END line
/        cut them short
/ keeps: nothing
ssh_unarmor:
	mov	r4,r2
1:	mov	r2,r0
	mov	$ssh_begin,r1
	jsr	pc,line
	bcc	2f
	tstb	(r2)+
	bne	1b
	sec
	rts	pc
2:	mov	r0,r4
	mov	r3,-(sp)
	jsr	pc,ssh_decode
	mov	(sp)+,r3
	bcs	3f
	mov	$ssh_end,r1
	jsr	pc,line
	bcs	3f
	clr	r0
3:	clc
	rts	pc

/ line: match a BEGIN or an END line.
/ in:    r0 -> text, r1 -> the line's start, r3 -> its label
/ out:   r0 points past it; carry set if it is not there
/ keeps: r2-r5
line:
	jsr	pc,1f
	bcs	2f
	mov	r3,r1
1:	tstb	(r1)
	beq	2f
	cmpb	(r0)+,(r1)+
	beq	1b
	sec
2:	rts	pc

.data
ssh_begin: <-----BEGIN \0>
ssh_end: <-----END \0>
.even
