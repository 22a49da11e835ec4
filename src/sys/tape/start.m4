include(config/platform.m4)dnl
/ The platform of a paper tape, which holds chacha, a prompt and the monitor's drivers, linked
/ as one.  This is the first object, at address 0, where the machine can be started again.
/
/	0	the vectors
/		chacha and devices.m4, which ^C may stop at once
/		from exit.m4 on, the prompt and the drivers, where it waits for attend
/		their data, with the key and the seed
/		the workspace and chacha's variables, wiped after each command
/		the console's variables, and its ring
/		the stack
/	TOP	the loaders, which are left alone

.globl	start, TOP, sys_jitter, sys_moment
.globl	fail_EIO, trap_intr_action, clock_register, bus_reset	/ for the drivers

define(`KILOBYTES', substr(PLATFORM, 4))dnl
TOP	= [KILOBYTES.*1024.]-192.

CCR	= 177746		/ cache control
MISS	= 14			/ in it: take every read from memory
fail_EIO = 104405		/ a sys instruction, as on a disk

	jmp	start
	tape_bus_error; 0
	.+2; halt		/ an illegal instruction
	.+2; halt		/ bpt
	.+2; halt		/ iot
	.+2; halt		/ power
	.+2; halt		/ emt
	tape_io_trap; 0		/ sys
trap_intr_action: 0		/ for keyboard.s: ^C is never ignored
clock_register: clock_absent	/ for clock.s

/ sys_jitter: in, out and keeps: see ../requests.s.  No device has these vectors.
sys_jitter:
	jsr	r5,save_regs
	mov	r0,r4
	clr	r3
	jmp	jitter_gather

	. = trap_intr_action+20
	kbd_interrupt; 200
	.+2; halt		/ the printer, the reader and the punch
	.+2; halt
	.+2; halt
	clock_tick; 300

/ start: see that there is memory enough, and turn off any cache, which would show
/ which part of a table is read.
/ in:    nothing
/ out:   to the prompt
/ keeps: does not return
start:
	mov	$_edata+100,sp
	jsr	pc,bus_reset
	mov	$2f,*$4
	tst	*$TOP
	mov	$1f,*$4
	bis	$MISS,*$CCR
1:	mov	$1f,*$4
	mov	$100,*$LKS	/ ask for a tick
	mov	$LKS,clock_register
1:	mov	$tape_bus_error,*$4
	mov	$TOP,sp
	mov	$_edata,r0
1:	clr	(r0)+
	cmp	r0,$_end
	blo	1b
	clr	-(sp)		/ priority 0
	mov	$1f,-(sp)
	rti
1:	jsr	r5,con_print; <\nchacha11, KILOBYTES KB tape.  Type help for the commands.\n\0>; .even
	clr	r0
	jmp	sys_exit

2:	mov	$too_small,r0
	jmp	boot_panic

/ bus_reset: RESET, and let the keyboard interrupt again.
/ in:    nothing
/ out:   nothing
/ keeps: r0-r5
bus_reset:
	reset
	mov	$100,*$TKS

/ sys_moment: in, out and keeps: see ../requests.s.  There is no time of day.
sys_moment:
	rts	pc

.data
too_small: <needs KILOBYTES KB\r\n\0>
	.even
