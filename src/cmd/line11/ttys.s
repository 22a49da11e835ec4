/ Starting from /etc/ttys.  2.11BSD's init names the program "-", and adds the terminal's name
/ to its words.  It opens no file for it, and gives it no environment.

.globl	ttys_start, ttys_line, ttys_home, ttys_named, ttys_by_init

DEVICE = 20.			/ more characters than a terminal's name has

/ ttys_start: if init has started the program, see that no file becomes its standard input,
/ output or error, and send its last words to the console unless that is the line.  The line
/ is opened first, since the first terminal becomes the one whose keys can interrupt.
/ in:    argv is as it came
/ out:   ttys_by_init is not 0 if so
/ keeps: r2-r5
ttys_start:
	tst	err_descriptor
	bpl	2f
	mov	*argv,r0
	jsr	pc,flag_is_stdio
	bne	2f
	inc	ttys_by_init
1:	mov	$null,r0
	jsr	pc,sys_open
	cmp	r0,$2			/ a reason's address is more
	blo	1b
	mov	sys_environ,r0
	mov	-4(r0),r0
	jsr	pc,ttys_line
	jsr	pc,sys_open
	bcs	1f
	jsr	pc,sys_is_console
	tst	r0
	bne	2f
1:	mov	$console,r0
	jsr	pc,sys_open_output
	bcs	2f
	mov	r0,err_descriptor
2:	rts	pc

/ ttys_line: take a terminal's name, which is in /dev unless it begins with a slash.
/ in:    r0 -> it
/ out:   r0 -> its path; ttys_named is not 0
/ keeps: r2-r5
ttys_line:
	jsr	r5,save_regs
	inc	ttys_named
	cmpb	(r0),$57
	beq	2b
	mov	r0,r1
	mov	$device,r0
	mov	$device+DEVICE,r2
	jsr	pc,str_append
	mov	$dev,r0
	rts	pc

/ ttys_home: if there is no environment, make the key's directory HOME, so that the seed
/ is found beside the key.
/ in:    r0 -> the key's path
/ out:   the variable stays on the stack
/ keeps: r5
ttys_home:
	tst	*sys_environ
	bne	2b
	mov	(sp)+,r4
	mov	r0,r3
	jsr	pc,str_length
	add	$8.,r0
	bic	$1,r0
	mov	sp,r2
	sub	r0,sp
	add	r0,exit_stack_depth
	mov	sp,environment
	mov	$environment,sys_environ
	mov	sp,r0
	mov	$home,r1
	jsr	pc,str_append
	mov	r0,r1
1:	cmpb	(r3),$57		/ r1 points past the last slash
	bne	2f
	mov	r0,r1
	inc	r1
2:	movb	(r3)+,(r0)+
	bne	1b
	clrb	(r1)
	jmp	(r4)

.data
null:	</dev/null\0>
console: </dev/console\0>
home:	<HOME=\0>
dev:	</dev/>
device:	.=.+DEVICE+1
.even

.bss
environment: .=.+4
ttys_named: .=.+2
ttys_by_init: .=.+2
