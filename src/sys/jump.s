/ The first object of every program.  An a.out loads at address 0, where a bare
/ machine keeps its vectors.  So of the first 0400 bytes the monitor loads only
/ this jump, and the rest must be of use to none but Unix.

	jmp	start
