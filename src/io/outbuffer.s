/ output.m4's buffer, for a command that has no other place for it.

.globl	out_buffer

.bss
out_buffer: .=.+OUT_ROOM
