include(prim/curve25519/frame.m4)dnl
/ What X25519 and Ed25519 share above the field: a frame, and formulas that are run in it.

.globl	curve_frame, curve_run, curve_step, curve_clamp

.comm	workspace,FE_TABLES+2	/ for the program to pass on; never 0 bytes

/ curve_frame: as "jsr r5,curve_frame", a routine's first instruction, runs the rest
/ of it in a new frame.  That ends with rts pc, and with 32 bytes at X.  Then the
/ stack is wiped.  The operands may be at any address, and the result may replace one.
/ in:    r0 -> room for the result, r1 -> 32 bytes for SCALAR, r2 = OPERAND,
/        r3 -> FE_TABLES bytes to work in, even; r4 -> a routine that is
/        called at every step, to show progress, and need keep no register
/ out:   to the routine: r5 -> the frame, whose elements are 0;
/        to its caller: the result, and the routine's carry
/ keeps: r2-r5
curve_frame:
	mov	r4,-(sp); mov r3,-(sp); mov r2,-(sp); mov r0,-(sp)
	mov	r5,r4
	mov	$FRAME\/2,r2
1:	clr	-(sp)
	dec	r2
	bne	1b
	mov	sp,r5
	AT(r0, SCALAR)
	mov	$32.,r2
	jsr	pc,mem_copy
	mov	r3,r0
	jsr	pc,fe_tables
	mov	r0,(r5)
	jsr	pc,(r4)
	sbc	r5
	sub	sp,r5			/ -1 if the carry was set
	mov	RESULT(sp),r0
	mov	sp,r1; add $X,r1
	mov	$32.,r2
	jsr	pc,mem_copy
	add	$FRAME+2,sp
	mov	$FRAME+FE_STACK,r0
	jsr	pc,stack_wipe
	neg	r5
	mov	(sp)+,r2; mov (sp)+,r3; mov (sp)+,r4; mov (sp)+,r5
	rts	pc

/ curve_run: run a formula.  Each of its routines is called as one of the field's is.
/ in:    r0 -> the formula, r5 -> the frame
/ out:   the last routine's carry
/ keeps: r5
curve_run:
	mov	r5,-(sp)
	mov	r0,-(sp)
	mov	(r5),-(sp)
	mov	r0,r4
	mov	(r4)+,r3
1:	mov	4(sp),r2
	mov	(r4)+,r0; add r2,r0
	mov	(r4)+,r1; add r2,r1
	add	(r4)+,r2
	mov	r4,2(sp)
	jsr	pc,(r3)
	mov	2(sp),r4
	mov	(r4)+,r3
	bne	1b
	mov	(sp)+,r5; mov (sp)+,r5; mov (sp)+,r5
	rts	pc

/ curve_step: in a formula, as OP(curve_step, EACH_STEP), shows progress.
/ in, out and keeps: as for the field's routines
curve_step:
	jmp	*(r0)

/ curve_clamp: make a secret scalar a multiple of 8 between 2^254 and 2^255.
/ in:    r0 -> its 16 words
/ out:   nothing
/ keeps: r0-r5
curve_clamp:
	bic	$7,(r0)
	bic	$100000,30.(r0)
	bis	$40000,30.(r0)
	rts	pc
