/ The end of the shell, and room for the stack between it and the kernel: for the
/ command's words, their addresses, and the system call that loads the program.
/ That call is made lower down if the annex stays, which can therefore have the
/ bottom of this room for a ring.

.globl	shell_stamp, shell_end, line_ring

shell_stamp: _end		/ in another version's shell, this word differs
shell_end:
line_ring:
	. = .+1300.
