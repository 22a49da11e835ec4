/ Messages on standard error: one line, "program: name: cause; hint; sequel".
/ The command defines "cmd_name", its own name.

.globl	err_write, err_warn, die_with, die_data, die_usage, die_io, die_errno, err_hint
.globl	err_sequel

/ err_write: write to standard error.  There is nowhere to report a failure.
/ in:    r0 -> bytes, r1 -> their end
/ out:   nothing
/ keeps: r2-r5
err_write:
	jsr	r5,save_regs
	mov	r1,r2
	sub	r0,r2
	mov	r0,r1
	mov	err_descriptor,r0
	jmp	file_write_all

/ err_warn: write one line.  A control character in it is shown as "?".
/ in:    r0 -> name, or is 0; r1 -> cause; err_hint and err_sequel -> more words,
/        or are 0
/ out:   nothing
/ keeps: r2-r5
err_warn:
	jsr	r5,save_regs
	mov	r0,r3
	mov	r1,r4
	jsr	pc,progress_end
	sub	$MESSAGE,sp
	mov	sp,r0
	mov	sp,r2
	add	$MESSAGE_NAME,r2
	mov	$cmd_name,r1
	jsr	pc,str_append
	mov	r3,r1
	beq	1f
	jsr	r5,5f; <: >
1:	mov	sp,r2
	add	$MESSAGE-6,r2
	mov	r4,r1
	jsr	r5,5f; <: >
	mov	err_hint,r1
	beq	1f
	jsr	r5,5f; <; >
1:	mov	err_sequel,r1
	beq	2f
	jsr	r5,5f; <; >
2:	mov	sp,r1
3:	cmpb	(r1)+,$40
	bhis	4f
	movb	$'?,-1(r1)
4:	cmp	r1,r0
	blo	3b
	movb	$'\n,(r1)+
	mov	sp,r0
	jsr	pc,err_write
	add	$MESSAGE,sp
	rts	pc
5:	movb	(r5)+,(r0)+		/ two characters, and the string at r1
	movb	(r5)+,(r0)+
	jsr	pc,str_append
	rts	r5

/ die_data, die_usage, die_io: fail, as in
/	jsr	r5,die_usage; <cause\0>; .even
/ die_data blames the input, with status 1; die_usage has status 2, die_io 3.
/ in:    r5 -> cause; for die_usage and die_io, r0 -> name, or is 0
/ out:   does not return
/ keeps: nothing
die_data:
	mov	in_name,r0
	mov	$EX_REFUSED,r2
	br	1f
die_usage:
	mov	$EX_USAGE,r2
	br	1f
die_io:
	mov	$EX_IO,r2
1:	mov	r5,r1
	br	die_with

/ die_errno: fail with status 3 and the system's reason.
/ in:    r0 -> reason, r1 -> name
/ out:   does not return
/ keeps: nothing
die_errno:
	mov	r1,r3
	mov	r0,r1
	mov	r3,r0
	mov	$EX_IO,r2

/ die_with: write one line and exit.
/ in:    r0 -> name, or is 0; r1 -> cause, r2 = status
/ out:   does not return
/ keeps: nothing
die_with:
	jsr	pc,paste_skip
	mov	r2,r0
	jmp	exit_clean

.bss
err_hint: .=.+2
err_sequel: .=.+2
