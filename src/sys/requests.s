/ All that a program may ask of a system.  Each folder of sys/ but unix/ is a platform, and
/ answers them.  A program for Unix or a disk finds out which it is on as it starts, and
/ goes by this file.  A paper tape has one platform, whose answers bear these very names.
/
/ A request keeps r2-r5.  One that fails sets carry, with r0 -> the reason, in
/ words: see reasons.s.  requests_line.s has more, for line11.

.globl	sys_exit, sys_guard, sys_getenv, sys_moment, sys_jitter, sys_grow
.globl	sys_open, sys_open_output, sys_read, sys_write, sys_close, sys_tell, sys_seek
.globl	sys_describe, sys_describe_name, sys_is_terminal, sys_is_magtape, sys_modes
.globl	sys_create, sys_scratch, sys_erase, sys_remove, sys_make_private, sys_settle
.globl	sys_draft, sys_replace, sys_lock, sys_unlock
.globl	sys_call, sys_answers, sys_unfinished, sys_stack_slack, sys_environ, sys_errno

/ End the program.
/ in:    r0 = status
sys_exit:		jsr r5,ask

/ Catch every interrupt that would end the program, unless it is being ignored.
/ See that no core file is written, and that a write to a closed pipe just fails.
/ in:    r0 -> the handler, which must not return
sys_guard:		jsr r5,ask

/ Look up a variable of the environment.
/ in:    r0 -> its name and "="
/ out:   r0 -> its value, or is 0 if it is unset or empty
sys_getenv:		jsr r5,ask

/ Note whatever sets this moment apart, such as the time and the process's number.
/ in:    r0 -> 16 bytes, even; those that the system has no use for are left alone
sys_moment:		jsr r5,ask

/ Stir in timing that differs from boot to boot, even if the disk and the clock do not.
/ This may take seconds.
/ in:    r0 -> 16 bytes, even
sys_jitter:		jsr r5,ask

/ Extend the program's memory.
/ in:    r0 = its new end
/ out:   the reason is err_no_memory, unless the system gives none to any program
sys_grow:		jsr r5,ask

/ Open a file that exists: to read it, or to write it without changing it yet.
/ in:    r0 -> name
/ out:   r0 = descriptor; standard input, output and error are 0, 1 and 2
sys_open:		jsr r5,ask
sys_open_output:	jsr r5,ask

/ Move some bytes, perhaps fewer than asked.
/ in:    r0 = descriptor, r1 -> bytes, r2 = count
/ out:   r0 = the count moved, 0 at the end
sys_read:		jsr r5,ask
sys_write:		jsr r5,ask

/ Close a file.
/ in:    r0 = descriptor
sys_close:		jsr r5,ask

/ Get or set the position in a plain file.
/ in:    r0 = descriptor; to set it, r1 = its low word, r2 = its high word
/ out:   having got it, r0 = its low word, r1 = its high word
sys_tell:		jsr r5,ask
sys_seek:		jsr r5,ask

/ Describe a file, as defs.s lays out.
/ in:    r0 = descriptor, or r0 -> name; r1 -> room for F_BYTES
sys_describe:		jsr r5,ask
sys_describe_name:	jsr r5,ask

/ Ask whether a file is a terminal, or a magnetic tape.
/ in:    r0 = descriptor
/ out:   r0 = 1 or 0; for a terminal, r1 = its modes
sys_is_terminal:	jsr r5,ask
sys_is_magtape:		jsr r5,ask

/ Set a terminal's modes.  What was typed ahead may be lost if T_RAW is turned on or
/ off.  While there is no T_ECHO, job control interrupts the program, as sys_guard says.
/ in:    r0 = descriptor, r1 = modes
sys_modes:		jsr r5,ask

/ Make a private file, to read and write: under a name, or else with none, in a
/ directory.
/ in:    r0 -> the name of the file, or of the directory
/ out:   r0 = descriptor; a named file is "sys_unfinished"; the reason is
/        err_exists if the name is in use
sys_create:		jsr r5,ask
sys_scratch:		jsr r5,ask

/ Overwrite the file that is "sys_unfinished", and still open, as far as that can be done.
sys_erase:		jsr r5,ask

/ Remove a file.
/ in:    r0 -> name
sys_remove:		jsr r5,ask

/ Let nobody but its owner read a file.
/ in:    r0 = descriptor
/ out:   the reason is err_no_such_file if that takes a name, and none was found
sys_make_private:	jsr r5,ask

/ See that all that was written to a plain file is on the disk.
/ in:    r0 = descriptor
sys_settle:		jsr r5,ask

/ Start a file that will take a name only when it is whole.  One that replaces
/ another gets its owner and rights.  There is one draft at a time.
/ in:    r0 -> the name, which must last; r1 = the rights of a new file,
/        r2 -> the description of the file that is there, or is 0
/ out:   r0 = descriptor; "sys_unfinished" is set
sys_draft:		jsr r5,ask

/ Give the draft that name, durably.  A failure leaves the old file whole.
/ in:    r0 = its descriptor, which stays open
/ out:   "sys_unfinished" is cleared
sys_replace:		jsr r5,ask

/ Open a short file to read and write, once no other process has it locked.  The
/ name must last until the file is unlocked, as it must be before the program ends.
/ in:    r0 -> name, r1 = -1 if a missing file is to be made, or 0
/ out:   r0 = descriptor; the reason is err_no_such_file if it is missing
sys_lock:		jsr r5,ask

/ See that it is on the disk, and in any case close it and let the next one in.
/ in:    r0 = descriptor
sys_unlock:		jsr r5,ask

/ ask: pass a request to the system.  It has a routine for each, in the order of this file.
/ That need keep no register, and fails with r0 = an error number of the system's own.
/ sys_answers points past the addresses of the usual ones, to those of a list for
/ err_explain and of the optional ones.
/ sys_call: the same, once the routine has been found.
/ in:    r5 points past the request, by jsr r5,ask, or for sys_call to the routine's
/        address; r0-r3 = its arguments
/ out:   returns to the request's caller
/ keeps: r2-r5
ask:
	sub	$ask+4,r5
	asr	r5
	add	sys_answers,r5
sys_call:
	mov	r4,-(sp)
	mov	r3,-(sp)
	mov	r2,-(sp)
	jsr	pc,*(r5)
	bcc	1f
	mov	r0,sys_errno
	mov	sys_answers,r1
	mov	(r1),r1
	jsr	pc,err_explain
	sec
1:	mov	(sp)+,r2
	mov	(sp)+,r3
	mov	(sp)+,r4
	mov	(sp)+,r5
	rts	pc

.data
sys_answers: 0			/ the table of the system that "start" found
sys_stack_slack: 0		/ the bytes that it adds whenever it extends the stack

.bss
sys_environ: .=.+2		/ -> the environment's variables, ending in 0
sys_unfinished: .=.+2		/ -> the name of a file to remove on the way out, or 0
sys_errno: .=.+2		/ the number of the last failure, for C
