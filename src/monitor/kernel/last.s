/ The last object of the monitor.

.globl	monitor_end

.bss
monitor_end:
	.=.+2
