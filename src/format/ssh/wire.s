/ Reading SSH's binary fields (RFC 4251) from memory, at any address.
/
/ All of these take r4 -> the next byte and r5 -> the end, and move r4 past what they read.
/ One that fails sets carry, and has read nothing beyond the end.

.globl	ssh_string, ssh_take, ssh_match

/ ssh_string: read a length of 32 bits, high first, and so many bytes.
/ in:    r4, r5 as above
/ out:   r1 -> the bytes, r2 = their count
/ keeps: r0, r3, r5
ssh_string:
	mov	$4,r2
	jsr	pc,ssh_take
	bcs	2f
	movb	(r1)+,r2
	bisb	(r1)+,r2
	bne	1f			/ 64 KB or more
	bisb	(r1)+,r2
	swab	r2
	bisb	(r1),r2

/ ssh_take: read a number of bytes.
/ in:    r2 = count
/ out:   r1 -> the bytes; on failure r4 is as it was
/ keeps: r0, r2, r3, r5
ssh_take:
	mov	r5,r1
	sub	r4,r1
	cmp	r1,r2
	blo	2f
	mov	r4,r1
	add	r2,r4
	rts	pc
1:	sec
2:	rts	pc

/ ssh_match: read bytes that must equal others.  Only the answer branches.
/ in:    r0 -> the others, r2 = count
/ out:   on failure r4 is as it was
/ keeps: r2, r3, r5
ssh_match:
	jsr	pc,ssh_take
	bcs	2b
	jsr	pc,mem_differ
	bcc	2b
	sub	r2,r4
	br	1b
