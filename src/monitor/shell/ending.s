/ The end of every command.
/
/ A ">" file replaces an old one only after status 0.  What a failed command wrote
/ to a name that was not in use is kept.

.globl	shell_ended, shell_succeed, shell_finish, shell_reclaim, shell_die_usage
.globl	shell_same_file, shell_status

BPT	= 3

/ shell_ended: take over from the kernel.
/ in:    r0 = an exit status; or a failure, which is negative and has the errno
/        in its low byte; or a routine of the shell's, as linked, to get r5
/ out:   to finish
/ keeps: does not return
shell_ended:
	tst	r0
	bpl	1f
	jmp	complain
1:	cmp	r0,$256.
	blo	shell_finish
	add	mon_offset,r0
	jmp	(r0)

/ shell_succeed, shell_finish: end a command, settle its files, and wipe all that it could have
/ touched, on the disk too.  Memory is left full of bpt, to catch a wild jump.
/ in:    for shell_finish, r0 = the exit status
/ out:   to the prompt
/ keeps: does not return
shell_succeed:
	clr	r0
shell_finish:
	mov	mon_top,sp
	movb	r0,shell_status
	jsr	pc,shell_reclaim
	mov	mon_stdin,r4
1:	jsr	pc,release
	jsr	pc,name_next_slot
	blo	1b
	clr	space_dirty
	tst	tar_hole_mark
	beq	1f
	mov	$cannot_erase,name_subject
	add	mon_offset,name_subject
	jsr	pc,erase_dirty

1:	mov	mon_stdin,r0	/ a mistyped key may have been tried as a name
	mov	r4,r1
	sub	r0,r1
	jsr	pc,mem_wipe
	jsr	pc,kbd_drop_line
	clrb	con_previous+1
	cmp	con_previous,$'\r
	beq	1f
	clr	con_previous
1:	mov	mon_top,r0
	mov	$LINE,r1
	jsr	pc,mem_wipe
	clr	r2
	clr	r3
	clr	r5
	clr	cache_block
	mov	$400,r0
	mov	$shell_start,r1
	add	mon_offset,r1
1:	mov	$BPT,(r0)+
	cmp	r0,r1
	blo	1b
	mov	$shell_end,r0
	add	mon_offset,r0
1:	mov	$BPT,(r0)+
	cmp	r0,sp
	blo	1b
	jmp	shell_prompt

cannot_erase: <cannot erase the free space\0>
	.even

/ release: close a file that a command left open.  Of the new files of a
/ failed command, only what it wrote to ">" is kept, and only if that
/ replaces nothing.  The others shrink, so that there is less to erase; but not
/ after a disk error, which may mean that this is another pack.
/ in:    r4 -> slot
/ out:   nothing
/ keeps: r2-r5
release:
	mov	f_kind(r4),r0
	clr	f_kind(r4)
	cmp	r0,$FILE
	bne	2f
	jsr	pc,shell_name_error
	tst	shell_status
	beq	3f
	bitb	$NEW,f_state(r4)
	beq	3f
	cmp	r4,mon_stdout
	bne	1f
	tst	f_head(r4)
	beq	2f
	bitb	$REPLACES,f_state(r4)
	beq	3f
	jsr	pc,outname
	jsr	r5,text_inline; <: not replaced\0>; .even
	jsr	pc,text_to_console
1:	tst	space_dirty
	bne	2f
	jmp	space_shrink
3:	jmp	space_commit
2:	rts	pc

/ shell_reclaim: take the machine back from a program.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
shell_reclaim:
	mov	$WORK,cache_buffer
	clr	cache_block
	clr	trap_intr_action
	clr	text_length
	clr	con_quiet
	clr	shell_pasting
	jsr	pc,annex_join
	jmp	shell_vectors

/ outname: add the name of the ">" file to the line.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
outname:
	mov	mon_stdout,r0
	add	$f_name,r0
	jmp	text_append

/ shell_same_file: end a command that has named its own ">" file.
/ shell_die_usage: as "jsr r5,shell_die_usage; <text\0>; .even", end one with that text.
/ in:    as said
/ out:   to finish, with status 2
/ keeps: does not return
shell_same_file:
	jsr	pc,shell_reclaim
	jsr	pc,outname
	jsr	r5,shell_die_usage; <: is also the output; left as it was\0>; .even
shell_die_usage:
	mov	r5,r0
	mov	$2,r2
	br	2f

/ complain: end a command that has failed inside the monitor.  If it was
/ reading a paste, the rest of that is skipped, and not run as commands.
/ in:    r0's low byte = errno; subject
/ out:   to finish, with status 3
/ keeps: does not return
complain:
	movb	r0,r2
	clr	text_length
	mov	name_subject,r0
	jsr	pc,text_append
	jsr	r5,text_inline; <: \0>; .even
	mov	$reasons,r0
	add	mon_offset,r0
1:	mov	(r0)+,r1
	beq	1f
	cmpb	r1,r2
	beq	1f
3:	tstb	(r0)+
	bne	3b
	inc	r0
	bic	$1,r0
	br	1b
1:	mov	$3,r2
2:	jsr	pc,text_append
	clr	con_quiet
	tst	shell_pasting
	beq	1f
	mov	$T_ECHO,con_quiet
	jsr	r5,text_inline; <; skipping to ^D\0>; .even
1:	jsr	pc,text_to_console
	tst	con_quiet
	beq	2f
	mov	r2,-(sp)
1:	jsr	pc,shell_readline
	tst	r0
	bne	1b
	mov	(sp)+,r2
2:	mov	r2,r0
	jmp	shell_finish

reasons:
	fail_ENOENT;	<no such file\0>; .even
	fail_EIO;	<I/O error\0>; .even
	fail_ENXIO;	<no such device, or no tape in it\0>; .even
	fail_ENOEXEC;	<not a program\0>; .even
	fail_EISDIR;	<is a directory\0>; .even
	fail_ENOSPC;	<no space left on the pack\0>; .even
	fail_EROFS;	<the pack is write-locked\0>; .even
	fail_ENAMETOOLONG; <name too long\0>; .even
	0;		<not allowed\0>; .even

shell_status: .=.+2		/ of the last command
