/ Input and output for the drivers that answer one record after another.

.globl	record_take, record_counted, record_give

/ record_take: read bytes from standard input.  The program exits when they run
/ out: with 0 if none came, or else with 3.
/ in:    r0 -> place, r1 = count
/ keeps: r2-r5
record_take:
	jsr	r5,save_regs
	mov	r0,r4
	mov	r1,r3
	mov	r1,r2
	beq	2f
	mov	r0,r1
1:	clr	r0
	jsr	pc,sys_read
	bcs	broken
	tst	r0
	beq	3f
	add	r0,r4
	mov	r4,r1
	sub	r0,r2
	bne	1b
2:	rts	pc
3:	cmp	r2,r3
	bne	broken
	jmp	sys_exit

/ record_counted: read a count, and then that many bytes.
/ in:    r4 -> room for them
/ out:   r2 = count
/ keeps: r3-r5
record_counted:
	mov	r4,r0
	mov	$2,r1
	jsr	pc,record_take
	mov	(r4),r2
	mov	r4,r0
	mov	r2,r1
	br	record_take

/ record_give: write bytes to standard output, or exit with 3.
/ in:    r0 -> bytes, r1 = count
/ out:   nothing
/ keeps: r2-r5
record_give:
	jsr	r5,save_regs
	mov	r1,r2
	mov	r0,r1
	mov	$1,r0
	jsr	pc,sys_write
	bcs	broken
	cmp	r0,r2
	bne	broken
	rts	pc

broken:
	mov	$3,r0
	jmp	sys_exit
