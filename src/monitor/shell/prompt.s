/ The prompt, and the end of every command.

.globl	succeed, finish, reopen, reclaim, complain, misuse, clash, status

BPT	= 3

/ prompt: read a command and run it.
/ in:    nothing
/ out:   to finish
/ keeps: does not return
prompt:
	jsr	pc,reopen
	jsr	r5,shout; <$ \0>; .even
	jsr	pc,getline
	jsr	pc,whole
	bcs	3f
	jsr	pc,parse
	jsr	pc,dropline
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
	bne	succeed
2:	mov	status,r0
	br	finish

3:	cmp	r0,$LINE
	beq	1f
	jsr	r5,shout; <\nType exit to halt.\n\0>; .even
	br	2b
1:	jsr	pc,getline
	jsr	pc,whole
	bcs	1b
	jsr	r5,misuse; <line too long\0>; .even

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

/ succeed, finish: end a command, settle its files, and wipe all that it
/ could have touched.  Memory is left full of bpt, to catch a wild jump.
/ in:    for finish, r0 = the exit status
/ out:   to the prompt
/ keeps: does not return
succeed:
	clr	r0
finish:
	mov	top,sp
	movb	r0,status
	jsr	pc,reclaim
	mov	stdin,r4
1:	jsr	pc,release
	add	$SLOT,r4
	cmp	r4,spare
	blo	1b

	mov	stdin,r0	/ a mistyped key may have been tried as a name
	mov	r4,r1
	sub	r0,r1
	add	$SLOT,r1
	jsr	pc,wipe
	jsr	pc,newblock
	jsr	pc,dropline
	mov	top,r0
	mov	$LINE,r1
	jsr	pc,wipe
	clr	r2
	clr	r3
	clr	r5
	clr	enough
	mov	$400,r0
	mov	$BPT,r1
1:	mov	r1,(r0)+
	cmp	r0,sp
	blo	1b
	jmp	prompt

/ release: close a file that a command left open.  Of the new files of a
/ failed command, only what it wrote to ">" is kept, and only if that
/ replaces nothing.
/ in:    r4 -> slot
/ out:   nothing
/ keeps: r2-r5
release:
	mov	f_kind(r4),r0
	clr	f_kind(r4)
	cmp	r0,$FILE
	bne	2f
	tst	status
	beq	1f
	bit	$NEW,f_state(r4)
	beq	1f
	cmp	r4,stdout
	bne	2f
	tst	f_head(r4)
	beq	2f
	bit	$REPLACES,f_state(r4)
	beq	1f
	jsr	pc,outname
	jsr	r5,say; <: not replaced\0>; .even
	jmp	tell
1:	jmp	commit
2:	rts	pc

/ reclaim: take the machine back from a program.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
reclaim:
	clr	action
	clr	unwind
	clr	filled
	clr	quiet
	clr	pasting
	jmp	vectors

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

/ outname: add the name of the ">" file to the line.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
outname:
	mov	stdout,r0
	add	$f_name,r0
	jmp	append

/ clash: end a command that has named its own ">" file.
/ misuse: as "jsr r5,misuse; <text\0>; .even", end one with that text.
/ in:    as said
/ out:   to finish, with status 2
/ keeps: does not return
clash:
	mov	top,sp
	jsr	pc,reclaim
	jsr	pc,outname
	jsr	r5,misuse; <: is also the output; left as it was\0>; .even
misuse:
	mov	r5,r0
	mov	$2,r2
	br	2f

/ complain: end a command that has failed inside the monitor.  If it was
/ reading a paste, the rest of that is skipped, and not run as commands.
/ in:    r0 = errno; subject
/ out:   to finish, with status 3
/ keeps: does not return
complain:
	mov	r0,r2
	clr	filled
	mov	subject,r0
	jsr	pc,append
	jsr	r5,say; <: \0>; .even
	mov	$reasons,r0
	add	moved,r0
1:	mov	(r0)+,r1
	beq	1f
	cmp	r1,r2
	beq	1f
3:	tstb	(r0)+
	bne	3b
	inc	r0
	bic	$1,r0
	br	1b
1:	mov	$3,r2
2:	jsr	pc,append
	mov	pasting,quiet
	beq	1f
	jsr	r5,say; <; skipping to ^D\0>; .even
1:	jsr	pc,tell
	tst	quiet
	beq	2f
1:	jsr	pc,getline
	tst	r0
	bne	1b
2:	mov	r2,r0
	jmp	finish

reasons:
	ENOENT;		<no such file\0>; .even
	EIO;		<I/O error\0>; .even
	ENXIO;		<no such device, or no tape in it\0>; .even
	ENOEXEC;	<not a program\0>; .even
	ENOMEM;		<not enough memory (in SIMH: set cpu 64k)\0>; .even
	EISDIR;		<is a directory\0>; .even
	ENOSPC;		<no space left on the pack\0>; .even
	EROFS;		<the pack is write-locked\0>; .even
	ENAMETOOLONG;	<name too long\0>; .even
	0;		<not allowed\0>; .even

.bss
status:	.=.+2			/ of the last command
