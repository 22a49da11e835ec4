/ The optional requests, for a program that works a serial line.  They and their answers are
/ objects of their own, so that no other program pays for them.  All else is as in requests.s.

.globl	sys_raw, sys_restore, sys_read_soon, sys_seconds, sys_is_console, sys_log_out
.globl	sys_name_limit, sys_is_link, sys_publish, sys_spawn, sys_reap, sys_abandon
.globl	sys_change_dir, sys_make_dir, sys_read_dir

/ Have a terminal pass frames, with no echo, and let nothing that comes from it stop
/ or end the program.
/ in:    r0 = descriptor, r1 = the code of a speed, or 0 to leave that;
/        r2 = 1 if it is the user's own terminal, or 0
sys_raw:		jsr r5,ask

/ Before the program ends, undo sys_raw once the output has gone, and stop any timer.
sys_restore:		jsr r5,ask

/ As sys_read, but wait no more than about a second.
/ out:   the reason is err_nothing_yet if that was too little
sys_read_soon:		jsr r5,ask

/ Read the clock.  It need run only while sys_read_soon waits.
/ out:   r0 = seconds, modulo 2^16
sys_seconds:		jsr r5,ask

/ Ask whether a file is the system's console.
/ in:    r0 = descriptor
/ out:   r0 = 1 or 0
sys_is_console:		jsr r5,ask

/ Hang up the terminal where the user logged in, and kill the shell and this program.
/ in:    r0 = its descriptor
sys_log_out:		jsr r5,ask

/ Ask how much of a name is told apart from others, up to 63 characters.
/ out:   r0 = characters
sys_name_limit:		jsr r5,ask

/ Ask whether a name is a symbolic link's.
/ in:    r0 -> name
/ out:   r0 = 1 or 0
sys_is_link:		jsr r5,ask

/ As sys_replace, but the name must be free.
/ out:   the reason is err_exists if it is not
sys_publish:		jsr r5,ask

/ Have the shell start a command, with no input.  There is one at a time.
/ in:    r0 -> the command
/ out:   r0, r1 = descriptors, to read its standard output and error by
sys_spawn:		jsr r5,ask

/ Learn how it ended.
/ out:   r0 = its exit status, or 128 and a signal's number; the reason is
/        err_nothing_yet if it has not
sys_reap:		jsr r5,ask

/ Hang up on it, if it is still there.
sys_abandon:		jsr r5,ask

/ Change the current directory; or make a private one.
/ in:    r0 -> name
sys_change_dir:		jsr r5,ask
sys_make_dir:		jsr r5,ask

/ Read the entry at which a directory is open.  Seek before reading the next.
/ in:    r0 = descriptor, r1 -> room for 72 bytes, even
/ out:   r0 = the distance to the next, or 0 at the end; r1 -> its name, which is
/        empty if it is unused
sys_read_dir:		jsr r5,ask

/ ask: as in requests.s.
/ in:    r5 points past the request, by jsr r5,ask; r0-r3 = its arguments
/ out:   returns to the request's caller
/ keeps: r2-r5
ask:
	sub	$sys_raw+4,r5
	asr	r5
	mov	r4,-(sp)
	mov	sys_answers,r4
	add	2(r4),r5
	mov	(sp)+,r4
	jmp	sys_call
