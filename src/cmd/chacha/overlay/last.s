/ The end of the overlay; see first.m4.

.globl	overlay_end

overlay_end: 0
