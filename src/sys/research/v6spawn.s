/ V6's shell does not pass on a command's exit status.  So a command of plain words
/ is run without it, from where it would have looked.

.globl	v6_spawn

ENOEXEC = 8.

/ The child's workspace begins with the list of words, which may each be of one letter.
LETTERS = LINE_PIECE+4
PATH = LETTERS+LINE_PIECE+2

/ v6_spawn: answer sys_spawn.
/ in:    r0 -> the command, of no more than LINE_PIECE characters
/ out:   r0, r1 = descriptors; on failure carry set, r0 = errno
/ keeps: nothing
v6_spawn:
	mov	$become,r1
	jmp	unix_spawn

/ become: in the child, run the command.
/ in:    r0 -> it
/ out:   returns only if it cannot
/ keeps: nothing
become:
	mov	r0,r2
	jsr	pc,v7_heed_signals
	jsr	pc,split
	bcs	2f
	mov	$places,r5
1:	mov	$workspace+PATH,r0
	mov	$workspace+PATH+LINE_PIECE+10.,r2
	mov	(r5)+,r1
	beq	3f
	jsr	pc,str_append
	mov	workspace,r1
	jsr	pc,str_append
	mov	$workspace+PATH,r0
	mov	$workspace,r1
	jsr	pc,v7_exec
	cmp	r0,$ENOEXEC		/ a script
	bne	1b
2:	jsr	pc,unix_shell
	jmp	v7_exec
3:	mov	$workspace+PATH,r0
	mov	workspace,r1
	jsr	pc,str_append
	mov	$not_found,r1
	add	$6,r2
	jsr	pc,str_append
	mov	$workspace+PATH,r1
	mov	r0,r2
	sub	r1,r2
	mov	$2,r0
	jmp	v7_write

/ split: make a copy of a command, and a list of its words.
/ in:    r2 -> it
/ out:   carry set if it has none, or needs the shell
/ keeps: r5
split:
	mov	$workspace+LETTERS,r3
	mov	$workspace,r4
1:	mov	r3,(r4)
2:	movb	(r2)+,r0
	mov	$special,r1
	jsr	pc,str_find
	bcc	4f
	cmp	r0,$40
	blos	3f
	movb	r0,(r3)+
	br	2b
3:	cmp	r3,(r4)
	beq	3f
	clrb	(r3)+
	tst	(r4)+
3:	tst	r0
	bne	1b
	clr	(r4)
	cmp	r4,$workspace+2
	rts	pc
4:	sec
	rts	pc

.data
places:	here; bin; usr_bin; 0
usr_bin: </usr>
bin:	</bin/>
here:	<\0>
special: <;&|^()'"$*?[:\n<\>\\\0>
not_found: <: not found\n\0>
.even

.comm	workspace,PATH+LINE_PIECE+18.
