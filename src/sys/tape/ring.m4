include(config/platform.m4)dnl
/ The keyboard's memory on a tape.  This is the last object.

.globl	RING, RING_HALF, RING_WRAP, kbd_ring, kbd_spins

IF(tape16)
RING	= 256.
IF(tape32)
RING	= 512.
ENDIF
RING_HALF = RING\/2
RING_WRAP = -RING

.data
kbd_ring:
	characters

.bss
kbd_spins: .=.+16.		/ see kbd_getc
characters: .=.+RING
