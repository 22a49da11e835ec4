/ Printing, before there is a monitor to do it.

.globl	boot_panic

/ boot_panic: print a text, and halt for good.
/ in:    r0 -> the text
/ out:   nothing
/ keeps: does not return
boot_panic:
	tstb	*$TPS
	bpl	boot_panic
	movb	(r0)+,*$TPB
	bne	boot_panic
1:	halt
	br	1b
