/ Two runs of bytes taken together, of any length from 0 and any alignment.

.globl	mem_xor, mem_differ

/ mem_xor: XOR bytes into others.
/ in:    r0 -> source, r1 -> destination, r2 = count
/ out:   r0 and r1 point past the bytes
/ keeps: r2-r5
mem_xor:
	jsr	r5,save_regs
	tst	r2
	beq	2f
1:	movb	(r0),r3
	bicb	(r1),r3
	bicb	(r0)+,(r1)
	bisb	r3,(r1)+
	dec	r2
	bne	1b
2:	rts	pc

/ mem_differ: compare bytes, in a time that depends on the count alone.
/ in:    r0, r1 -> bytes, r2 = count
/ out:   carry set if they differ
/ keeps: r2-r5
mem_differ:
	jsr	r5,save_regs
	clr	r3
	tst	r2
	beq	2f
1:	movb	(r0)+,r4
	movb	(r1)+,r5
	sub	r5,r4
	bis	r4,r3
	dec	r2
	bne	1b
2:	neg	r3			/ carry = (r3 != 0)
	rts	pc
