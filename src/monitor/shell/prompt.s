/ The prompt.  This is the shell's lowest file.

.globl	shell_start, shell_prompt, shell_reopen, shell_readline

shell_start:

/ shell_prompt: read a command and run it.
/ in:    nothing
/ out:   to finish
/ keeps: does not return
shell_prompt:
	jsr	pc,shell_reopen
	jsr	r5,con_print; <$ \0>; .even
	jsr	pc,shell_readline
	jsr	pc,whole
	bcs	3f
	jsr	pc,shell_parse
	mov	$COMMAND,r0
	mov	$LINE,r1
	jsr	pc,mem_wipe
	mov	shell_output,r0
	beq	1f
	mov	$O_REPLACE,r1
	mov	$666,r2
	mov	mon_stdout,r4
	jsr	pc,name_open
1:	mov	shell_input,r0
	beq	1f
	clr	r1
	mov	mon_stdin,r4
	jsr	pc,name_open
1:	mov	*$ARGV,r0
	beq	1f
	jsr	pc,shell_builtin
	jmp	shell_load
1:	tst	shell_output
	beq	2f
	jmp	shell_succeed
2:	mov	shell_status,r0
	jmp	shell_finish

3:	cmp	r0,$LINE
	beq	1f
	jsr	r5,con_print; <\nType exit to halt.\n\0>; .even
	br	2b
1:	jsr	pc,shell_readline
	jsr	pc,whole
	bcs	1b
	jsr	r5,shell_die_usage; <line too long\0>; .even

/ shell_readline: read a line from the console.
/ in:    nothing
/ out:   r0 = count, r1 -> the characters
/ keeps: nothing
shell_readline:
	mov	$COMMAND,r5
	mov	$LINE,r2
	jsr	pc,tty_read
	mov	$COMMAND,r1
	rts	pc

/ whole: does a line end in a newline?
/ in:    r0 = count, r1 -> the line
/ out:   carry set if not
/ keeps: r0, r1, r3-r5
whole:
	mov	r0,r2
	beq	1f
	add	r1,r2
	cmpb	-(r2),$'\n
	beq	2f
1:	sec
2:	rts	pc

/ shell_reopen: make descriptors 0, 1 and 2 the console.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
shell_reopen:
	jsr	r5,save_regs
	mov	mon_stdin,r4
	mov	$3,r3
1:	mov	$console,r0
	add	mon_offset,r0
	mov	$2,r1		/ to read and write
	jsr	pc,name_open
	add	$SLOT,r4
	dec	r3
	bne	1b
	rts	pc

console: </dev/tty\0>
	.even
