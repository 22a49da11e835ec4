/ The C entry prologue.  Every function of libchacha begins
/	mov	$bytes,r0; jsr r5,c_enter
/ where "bytes" is how much stack it uses, which is wiped afterwards.

.globl	c_enter, c_result, c_wipe, _chacha_wipe

/ c_enter: run the rest of the function, in our convention, for a C caller.
/ in:    r0 = bytes; the caller's arguments, on the stack
/ out:   to the function: r0-r4 = the first five words of them, r5 -> all;
/        to the caller: the function's r0
/ keeps: r2-r5
c_enter:
	mov	r4,-(sp)
	mov	r3,-(sp)
	mov	r2,-(sp)
	mov	r0,-(sp)
	mov	$1f,-(sp)
	mov	r5,-(sp)
	mov	sp,r5
	add	$16.,r5
	mov	(r5),r0
	mov	2(r5),r1
	mov	4(r5),r2
	mov	6(r5),r3
	mov	8.(r5),r4
	rts	pc			/ into the function
1:	mov	(sp)+,r2		/ as stack_wipe, but larger and faster
	mov	sp,r3
	clr	r1
1:	mov	r1,-(sp); mov r1,-(sp); mov r1,-(sp); mov r1,-(sp)
	mov	r1,-(sp); mov r1,-(sp); mov r1,-(sp); mov r1,-(sp)
	mov	r1,-(sp); mov r1,-(sp); mov r1,-(sp); mov r1,-(sp)
	mov	r1,-(sp); mov r1,-(sp); mov r1,-(sp); mov r1,-(sp)
	sub	$32.,r2
	bgt	1b
	mov	r3,sp
	mov	(sp)+,r2
	mov	(sp)+,r3
	mov	(sp)+,r4
	mov	(sp)+,r5
	rts	pc

/ c_result: a function's last step, which turns the carry into C's answer.
/ in:    carry
/ out:   r0 = -1 if it was set, else 0
/ keeps: r1-r5
c_result:
	mov	$0,r0
	sbc	r0
	rts	pc

/ The functions are described in chacha(3).  For each:
/ in:    its arguments, on the stack
/ out:   r0 = its value
/ keeps: r2-r5

/ chacha_wipe(bytes, count)
_chacha_wipe:
	mov	2(sp),r0
	mov	4(sp),r1

/ c_wipe: mem_wipe, by words if the address is even.
/ in, out and keeps: as there
c_wipe:
	bit	$1,r0
	beq	2f
	jmp	mem_wipe
1:	clr	(r0)+; clr (r0)+; clr (r0)+; clr (r0)+
2:	sub	$8.,r1
	bhis	1b
	add	$8.,r1
	jmp	mem_wipe
