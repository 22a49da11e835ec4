/ The vectors, and what is said of a trap.

.globl	shell_vectors, shell_bus_report, shell_illegal_report, shell_stray_report

/ shell_bus_report, shell_illegal_report, shell_stray_report: end a program that has trapped.
/ in:    r5 = the trap's pc
/ out:   to finish, with the status that a Unix shell would give
/ keeps: does not return
shell_bus_report:
	jsr	r4,1f; 10.; <bus error\0>; .even
shell_illegal_report:
	jsr	r4,1f; 4; <illegal instruction\0>; .even
shell_stray_report:
	jsr	r4,1f; 5; <unexpected trap\0>; .even
1:	jsr	pc,shell_reclaim
	mov	(r4)+,r2	/ the signal
	mov	r4,r0
	jsr	pc,text_append
	jsr	r5,text_inline; <, pc \0>; .even
	mov	r5,r0
	mov	$8.,r1
	jsr	pc,text_numeral
	jsr	pc,text_to_console
	mov	r2,r0
	add	$128.,r0
	jmp	shell_finish

/ shell_vectors: set every vector, since a program may have written over them.
/ in:    nothing
/ out:   the keyboard may interrupt
/ keeps: r2-r5
shell_vectors:
	jsr	r5,save_regs
	mov	$4,r0
	mov	$known,r1
	add	mon_offset,r1
1:	mov	$trap_stray,r2
	cmp	r0,(r1)
	bne	2f
	tst	(r1)+
	mov	(r1)+,r2
2:	add	mon_offset,r2
	mov	r2,(r0)+
	clr	(r0)+
	cmp	r0,$400
	blo	1b
	mov	$200,*$62	/ the keyboard's priority
	mov	$300,*$102	/ and the clock's
	mov	$100,*$TKS
	rts	pc

known:	4;	trap_bus_error
	10;	trap_illegal
	24;	trap_power
	34;	trap_syscall
	60;	kbd_interrupt
	100;	clock_tick
	0
