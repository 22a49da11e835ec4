/ The prompt.  This is the shell's lowest file.

.globl	shell, prompt, reopen, readline

shell:

/ prompt: read a command and run it.
/ in:    nothing
/ out:   to finish
/ keeps: does not return
prompt:
	jsr	pc,reopen
	jsr	r5,shout; <$ \0>; .even
	jsr	pc,readline
	jsr	pc,whole
	bcs	3f
	jsr	pc,parse
	mov	$COMMAND,r0
	mov	$LINE,r1
	jsr	pc,wipe
	mov	output,r0
	beq	1f
	mov	$O_REPLACE,r1
	mov	$666,r2
	mov	stdout,r4
	jsr	pc,open
1:	mov	input,r0
	beq	1f
	clr	r1
	mov	stdin,r4
	jsr	pc,open
1:	mov	*$ARGV,r0
	beq	1f
	jsr	pc,builtin
	jmp	load
1:	tst	output
	beq	2f
	jmp	succeed
2:	mov	status,r0
	jmp	finish

3:	cmp	r0,$LINE
	beq	1f
	jsr	r5,shout; <\nType exit to halt.\n\0>; .even
	br	2b
1:	jsr	pc,readline
	jsr	pc,whole
	bcs	1b
	jsr	r5,misuse; <line too long\0>; .even

/ readline: read a line from the console.
/ in:    nothing
/ out:   r0 = count, r1 -> the characters
/ keeps: nothing
readline:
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

/ reopen: make descriptors 0, 1 and 2 the console.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
reopen:
	jsr	r5,keep
	mov	stdin,r4
	mov	$3,r3
1:	mov	$console,r0
	add	moved,r0
	mov	$2,r1		/ to read and write
	jsr	pc,open
	add	$SLOT,r4
	dec	r3
	bne	1b
	rts	pc

console: </dev/tty\0>
	.even
