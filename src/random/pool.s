/ A chain of HChaCha20: each output is the key for the next 16 bytes.  Seeds
/ and headers are made with it.

.globl	chain, chain_start, chain_absorb, chain_clock, derive

/ derive: a key for one purpose, HChaCha20 of a key and a label.
/ in:    r0 -> key, r1 -> label, 16 bytes; r2 -> room for the new key
/ out:   nothing
/ keeps: r2-r5
derive:
	jsr	r5,keep
	mov	r2,r3
	mov	r1,r2
	mov	r0,r1
	mov	$context,r0
	mov	$20.,r4
	jmp	hchacha

/ chain_start: set the chain to a key derived from another.
/ in:    r0 -> key, r1 -> label, 16 bytes
/ out:   nothing
/ keeps: r2-r5
chain_start:
	jsr	r5,keep
	mov	$chain,r2
	br	derive

/ chain_clock: absorb the time and the process's number.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
chain_clock:
	mov	$clock,r0
	clr	r1
	jsr	pc,sys_gettimeofday
	jsr	pc,sys_getpid
	mov	r0,clock+8.
	mov	$clock,r0
	mov	$16.,r1

/ chain_absorb: step the chain over some bytes.
/ in:    r0 -> bytes, r1 = count, a multiple of 16
/ out:   nothing
/ keeps: r2-r5
chain_absorb:
	jsr	r5,keep
	mov	r0,r3
	mov	r0,r4
	add	r1,r4
	br	2f
1:	mov	$chain,r0
	mov	r3,r1
	jsr	pc,chain_start
	add	$16.,r3
2:	cmp	r3,r4
	blo	1b
	rts	pc

.bss
chain:	.=.+KEY_SIZE
clock:	.=.+16.
context: .=.+CC_SIZE
