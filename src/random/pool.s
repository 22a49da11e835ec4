/ The pool that seeds and headers are drawn from: a chain of HChaCha20, in which
/ each output is the key for the next 16 bytes.  All of this spoils a ChaCha
/ context at the start of the workspace.

.globl	pool_key, pool_start, pool_absorb, pool_derive

/ pool_derive: a key for one purpose, HChaCha20 of a key and a label.
/ in:    r0 -> key, r1 -> label, 16 bytes; r2 -> room for the new key
/ out:   nothing
/ keeps: r2-r5
pool_derive:
	jsr	r5,save_regs
	mov	r2,r3
	mov	r1,r2
	mov	r0,r1
	mov	$workspace,r0
	mov	$20.,r4
	jmp	hchacha

/ pool_start: set the pool to a key derived from another.
/ in:    r0 -> key, r1 -> label, 16 bytes
/ out:   nothing
/ keeps: r2-r5
pool_start:
	jsr	r5,save_regs
	mov	$pool_key,r2
	br	pool_derive

/ pool_absorb: stir some bytes into the pool.
/ in:    r0 -> bytes, r1 = count, a multiple of 16
/ out:   nothing
/ keeps: r2-r5
pool_absorb:
	jsr	r5,save_regs
	mov	r0,r3
	mov	r0,r4
	add	r1,r4
	br	2f
1:	mov	$pool_key,r0
	mov	r3,r1
	jsr	pc,pool_start
	add	$16.,r3
2:	cmp	r3,r4
	blo	1b
	rts	pc

.comm	workspace,CC_SIZE

.bss
pool_key: .=.+KEY_SIZE
