/ The line clock.  A KW11-L is asked for one tick at a time; an 11/03's or 11/23's has no
/ register, and ticks all the time.  Any may be missing or switched off, so a clock is
/ known only by its ticks.  The first is asked for at boot.

.globl	clock_tick, clock_ticked, jitter_gathered, clock_absent, LKS

LKS	= 177546

/ clock_tick: the interrupt.
/ in:    sp -> pc and ps; "clock_register" -> the register, or clock_absent
/ out:   to what was interrupted
/ keeps: r0-r5
clock_tick:
	clr	*clock_register
	bisb	$1,clock_ticked
	rti

.bss
clock_absent: .=.+2
clock_ticked: .=.+1		/ kbd_getc tests these two as one word
jitter_gathered: .=.+1		/ see jitter/gather.s
