/ The end of a boot that fails.  This follows the boot block's own code, in block 0.

.globl	boot_unreadable

/ boot_unreadable: say so, and halt.
/ in:    nothing
/ out:   nothing
/ keeps: does not return
boot_unreadable:
	mov	$sorry,r0
	jmp	boot_panic

sorry:	<cannot read the monitor\r\n\0>
	.even
