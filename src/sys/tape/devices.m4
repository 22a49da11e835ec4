include(config/platform.m4)dnl
/ A tape's files are its devices.  Each is a row of "devices", and its descriptor is the
/ address of its name.  Before that lie three words:

READ	= -6			/ a routine, as in monitor/kernel/device.s, or 0
WRITE	= -4			/ likewise
STATUS	= -2			/ -> a word whose top bit says that it is not ready, or 0

.globl	sys_open, sys_open_output, sys_read, sys_write, sys_is_terminal, sys_modes
.globl	tape_search, tape_tty, tape_bus_error, tape_io_trap

/ tape_search: find a row by its name.  An empty name ends the rows.
/ in:    r0 -> name; r1 -> the first row's, r2 = the bytes of a row before its name
/ out:   r1 -> the row's name; carry set if there is none
/ keeps: r0, r3-r5
tape_search:
	jsr	r5,save_regs
1:	mov	r0,r3
	mov	r1,r4
2:	cmpb	(r3)+,(r4)
	bne	3f
	tstb	(r4)+
	bne	2b
	rts	pc
3:	tstb	(r4)+
	bne	3b
	inc	r4
	bic	$1,r4
	add	r2,r4
	mov	r4,r1
	tstb	(r1)
	bne	1b
	sec
	rts	pc

/ sys_open, sys_open_output: in, out and keeps: see ../requests.s.
sys_open:
	mov	$READ,r1
	br	1f
sys_open_output:
	mov	$WRITE,r1
1:	jsr	r5,save_regs
	mov	r1,r5
	mov	$devices,r1
	mov	$-READ,r2
	jsr	pc,tape_search
	mov	$no_such,r0
	bcs	2f
	add	r1,r5
	cmp	(r5),$1
	blo	2f
	mov	$not_ready,r0
	mov	STATUS(r1),r2
	beq	1f
	tst	(r2)
probed:	bmi	3f
1:	mov	r1,r0
2:	rts	pc

/ tape_bus_error: the trap by which a device is missing.
/ in:    sp -> pc and ps
/ out:   fails the request
/ keeps: r0, r2-r5
tape_bus_error:
	cmp	(sp)+,$probed
	beq	1f
	halt
1:	tst	(sp)+
3:	sec
	rts	pc

/ sys_read, sys_write: in, out and keeps: see ../requests.s.  A device that fails ends the
/ command, by the trap tape_io_trap.
sys_read:
	jsr	r5,save_regs
	mov	READ(r0),r3
	br	1f
sys_write:
	jsr	r5,save_regs
	mov	WRITE(r0),r3
1:	mov	r0,in_use
	mov	r1,r5
	mov	r2,r0
	beq	1f
	jsr	pc,(r3)
1:	clc
	rts	pc
tape_io_trap:
	mov	in_use,r0
	jsr	r5,die_io; <i/o error\0>; .even

/ sys_is_terminal, sys_modes: in, out and keeps: see ../requests.s.  The first gives no modes.
sys_is_terminal:
	sub	$tape_tty,r0
	beq	1f
	mov	$-1,r0
1:	inc	r0
	rts	pc
sys_modes:
	add	$T_ECHO,r1		/ the driver has that bit the other way round
	bic	$T_ECHO+T_ECHO,r1
	mov	r1,con_quiet
	rts	pc

IF(tape32)
/ null_read, null_write: in, out and keeps: see monitor/kernel/device.s.
null_read:
	clr	r0
null_write:
	rts	pc

ENDIF
.data
	tty_read;	tty_write;	0
tape_tty:
devices: </dev/tty\0>; .even
	ptr_read;	0;		PRS;		</dev/ptr\0>; .even
	0;		ptp_write;	PPS;		</dev/ptp\0>; .even
IF(tape32)
	null_read;	null_write;	0;		</dev/null\0>
	tape_key_read;	0;		tape_key_missing;	<key\0>
ENDIF
	0;		0;		0;		0

no_such: <no such input or output\0>
not_ready: <not there, or not ready\0>
	.even

.bss
in_use:	.=.+2			/ -> the row to blame
