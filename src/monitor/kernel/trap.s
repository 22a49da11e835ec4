/ The ways into and out of the kernel.  This is its lowest file.  Below "trap_border",
/ as in the program, ^C may act at once.  Above, it waits for a call of trap_check_intr,
/ so that the disk is never left half changed.

.globl	mon_resident, trap_guarded, trap_border, trap_launch, trap_syscall, trap_failed
.globl	trap_check_intr, trap_deliver_intr
.globl	trap_bus_error, trap_illegal, trap_power, trap_stray, trap_intr_action
.globl	trap_trampoline, trap_no_annex, SIGINT

SIGINT	= 2

mon_resident:

/ leave: end a system call.
/ in:    sp -> the buffer and the spare slot, and then r2-r5, pc and ps
/ out:   to the program, with r0 and r1
/ keeps: does not return
leave:
	add	$SLOT+512.,sp
	mov	(sp)+,r2
	mov	(sp)+,r3
	mov	(sp)+,r4
	mov	(sp)+,r5

/ trap_launch: enter the program, unless ^C came first.
/ in:    sp -> pc and ps
/ out:   to the program
/ keeps: does not return
trap_launch:
	tst	kbd_pending
	bne	trap_deliver_intr
	rti
trap_guarded:

/ trap_syscall: the sys instruction.  A program's is a call; the monitor's, a failure.
/ in:    sp -> pc, ps, a word that is skipped, and the arguments
/ out:   r0 and r1 = the result, or carry set and r0 = errno
/ keeps: r2-r5
trap_syscall:
	mov	sp,r1
	mov	(r1)+,r0
	cmp	r0,trap_border
	mov	-(r0),r0
	bhis	trap_failed
	bic	$1,(r1)+
	mov	r5,-(sp)
	mov	r4,-(sp)
	mov	r3,-(sp)
	mov	r2,-(sp)
	sub	$SLOT+512.,sp	/ the call's buffers lie where the program's
	mov	sp,cache_buffer	/   cipher has its frames between calls
	clr	cache_block
	jsr	pc,*mon_call_hook
	br	leave

/ trap_failed: abandon the system call, or else the shell's command.
/ in:    r0 = an instruction such as fail_EIO
/ out:   to the program, or to the shell
/ keeps: does not return
trap_failed:
	tst	trap_border
	beq	2f
	movb	r0,r0
	mov	cache_buffer,sp
	inc	SLOT+512.+12(sp)	/ carry
	br	leave

/ trap_check_intr: act on a ^C that is waiting.
/ in:    nothing
/ out:   returns only if there was none
/ keeps: r0-r5
trap_check_intr:
	tst	kbd_pending
	bne	trap_deliver_intr
trap_no_annex: 			/ for mon_stop_hook
	rts	pc

/ trap_deliver_intr: act on ^C.  A handler gets it once, and cannot return.
/ in:    nothing
/ out:   to the trampoline, as in 2.11BSD: r0 -> the handler, (sp) = SIGINT
/ keeps: does not return
trap_deliver_intr:
	jsr	pc,kbd_discard
	jsr	r5,con_print; <^C\n\0>; .even
	mov	trap_intr_action,r0
	cmp	r0,$1
	blos	1f
	clr	trap_intr_action
	clr	-(sp)		/ no context
	clr	-(sp)		/ no code
	mov	$SIGINT,-(sp)
	jmp	*trap_trampoline
1:	mov	$128.+SIGINT,r0
2:	jmp	shell_reload

/ trap_bus_error, trap_illegal, trap_stray, trap_power: the traps that end a program.
/ in:    sp -> pc
/ out:   to the shell, with r5 = that pc
/ keeps: does not return
trap_bus_error:
	mov	$shell_bus_report,r0
	mov	(sp),r5
	sub	mon_offset,r5
	cmp	r5,$dev_probed
	bne	1f
	fail_ENXIO
trap_illegal:
	mov	$shell_illegal_report,r0
	br	1f
trap_power:
	halt
trap_stray:
	mov	$shell_stray_report,r0
1:	mov	(sp),r5
	br	2b

.bss
trap_border: .=.+2		/ -> trap_guarded while a program runs, or else 0
trap_intr_action: .=.+2		/ for SIGINT: 0, 1 to ignore it, or a handler
trap_trampoline: .=.+2
