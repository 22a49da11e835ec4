/ Getting the shell back after a program.

.globl	shell_reload, shell_blocks

/ shell_reload: end a command.  If it ran a program, read the boot area again as far
/ as the shell's end.  The last block may spill into the stack's room.  If the
/ pack is gone, halt: CONTINUE tries again.
/ in:    r0 and r5, as "shell_ended" wants them
/ out:   to ended
/ keeps: does not return
shell_reload:
	mov	mon_top,sp
	tst	trap_border
	beq	2f
	clr	trap_border
	mov	r0,-(sp)
	mov	r5,-(sp)
	jsr	pc,*mon_stop_hook
1:	clr	r0
	mov	mon_offset,r1
	mov	shell_blocks,r2
	jsr	pc,drive_read
	bcs	3f
	cmp	shell_stamp,$_end
	bne	3f
	mov	(sp)+,r5
	mov	(sp)+,r0
2:	jmp	shell_ended
3:	jsr	r5,con_print; <no pack\n\0>; .even
	halt
	br	1b

.bss
shell_blocks: .=.+2
