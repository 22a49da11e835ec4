/ The end of the shell, and room for the stack between it and the kernel: for the
/ command's words, their addresses, and the system call that loads the program.

.globl	stamp, shell_end

stamp:	_end			/ which another version has elsewhere, or otherwise
shell_end:
	. = .+1400.
