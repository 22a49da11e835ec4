/ Runs of bytes, of any length from 0 and any alignment.

.globl	mem_copy, mem_wipe

/ mem_copy: move bytes, lowest address first.
/ in:    r0 -> destination, r1 -> source, r2 = count
/ out:   r0 and r1 point past the bytes
/ keeps: r2-r5
mem_copy:
	mov	r2,-(sp)
	beq	2f
1:	movb	(r1)+,(r0)+
	dec	r2
	bne	1b
2:	mov	(sp)+,r2
	rts	pc

/ mem_wipe: set bytes to zero.
/ in:    r0 -> bytes, r1 = count
/ out:   r0 points past them
/ keeps: r2-r5
mem_wipe:
	tst	r1
	beq	2f
1:	clrb	(r0)+
	dec	r1
	bne	1b
2:	rts	pc
