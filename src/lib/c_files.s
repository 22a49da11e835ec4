/ Key files and the seed, for C; see chacha(3) and entry.s.  These are the library's
/ only system calls.

.globl	_chacha_read_key, _chacha_draw

STACK = 400.			/ beside a key file or the core: the system's answers

/ chacha_read_key(key, name)
/ in:    its arguments, on the stack
/ out:   r0 = its value
/ keeps: r2-r5
_chacha_read_key:
	mov	$KEY_WORK+STACK,r0; jsr r5,c_enter
	jsr	pc,begin
	mov	$KEY_WORK,r0
	jsr	pc,stack_wipe		/ a read would not extend the stack
	sub	$KEY_WORK,sp
	mov	2(r5),r0
	mov	(r5),r1
	mov	sp,r2
	jsr	pc,key_read
	jsr	pc,outcome
	add	$KEY_WORK,sp
	rts	pc

/ chacha_draw(bytes)
/ in:    its argument, on the stack
/ out:   r0 = its value
/ keeps: r2-r5
_chacha_draw:
	mov	$CHACHA_STACK+STACK,r0; jsr r5,c_enter
	jsr	pc,begin
	mov	$label,r1
	jsr	pc,seed_draw_unique
	bcc	1f
	jsr	pc,seed_status
	sec
1:	jsr	pc,outcome
	mov	r0,r2
	mov	$workspace,r0
	mov	$SEED_END,r1
	jsr	pc,mem_wipe
	mov	$pool_key,r0
	mov	$KEY_SIZE,r1
	jsr	pc,mem_wipe
	mov	$seed_clock,r0
	mov	$16.,r1
	jsr	pc,mem_wipe
	mov	r2,r0
	rts	pc

/ begin: do what sys/start.s does for a command.
/ in and out: nothing
/ keeps: r0-r5
begin:
	mov	$bsd_table,sys_answers
	mov	_environ,sys_environ
	clr	sys_errno
	rts	pc

/ outcome: a function's value, and its errno.  A cause that no system call gave has its
/ number looked up.
/ in:    on failure carry set, r0 -> cause, r1 = EX_IO or EX_USAGE
/ out:   r0 = 0, -1 or -2
/ keeps: r2-r5
outcome:
	bcs	1f
	clr	r0
	rts	pc
1:	cmp	r1,$EX_IO
	beq	1f
	mov	$-2,r0
	rts	pc
1:	mov	sys_errno,_errno
	bne	2f
	mov	$unix_errors,r1
1:	mov	(r1)+,_errno
	beq	2f
	cmp	(r1)+,r0
	bne	1b
2:	mov	$-1,r0
	rts	pc

.data
label:	<libchacha's draw>
