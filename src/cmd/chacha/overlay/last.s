/ The end of the overlay; see first.s.

.globl	overlay_end

overlay_end: 0
