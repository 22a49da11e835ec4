/ For a command's compact form, which runs only from a stand-alone disk, this omits the
/ system calls of V6 and V7, and what else only Unix needs.  It follows jump.s.

.globl	v7_probe, unix_erase, bsd_jitter

JITTER = 200.			/ as in 211bsd/jitter.s

	<cp>			/ tells the monitor that less stack will do
	. = .+372

/ v7_probe: leave the program to the next system.
/ unix_erase: leave that to the monitor.
/ in:    nothing
/ out:   from v7_probe, carry set
/ keeps: r0-r5
v7_probe:
	sec
unix_erase:
	rts	pc

/ bsd_jitter: in, out and keeps: see 211bsd/jitter.s.
bsd_jitter:
	jsr	r5,bsd_trap; sys JITTER; rts pc
