/ What the board's driver needs of io/, for a test driver that has none of that.

.globl	die_io, exit_clean, err_hint, exit_tty_hook

/ die_io, exit_clean: exit with 3.
/ in:    nothing
/ out:   does not return
/ keeps: nothing
die_io:
exit_clean:
	mov	$EX_IO,r0
	jmp	sys_exit

.bss
err_hint: .=.+2
exit_tty_hook: .=.+2
