/ The RL02 cartridge: its size, and its block 0, which a bootstrap ROM reads to
/ address 0 and jumps to.
/
/ It begins with nop and br, as the MXV11's ROM demands, and sets the bus address
/ for every read, since the emulator kek does not advance it.  Both are tested only
/ in SIMH.  The monitor never writes the last track, and the image has an empty
/ list of bad sectors there, for emulators.

/ The archive and its two end blocks reach to the last track, which is DEC's.
.globl	FIRST, LIMIT, WITH_EIS, LAST_TRACK
TRACK	= 20.
LAST_TRACK = [[512.*2]-1]*TRACK
FIRST	= 24.
LIMIT	= LAST_TRACK-2
WITH_EIS = 1

	nop			/ these two mark a boot block, to some ROMs
	br	boot
	. = .+74		/ the vectors
	102; 2			/ the clock's leads to this 2, an rti: see trap.s
	. = .+274

/ boot: read the rest of the boot area in behind this block, from both sides of
/ the cylinder.
/ in:    RLCS still selects the drive that was booted, whose heads are on track 0
/ out:   to setup: r4 = that drive, as the driver wants it
/ keeps: does not return
boot:
	mov	$40000,sp
	mov	*$RLCS,r4
	bic	$!1400,r4
	jsr	r5,1f; 512.; 2; -[[TRACK-1]*256.]; RL_READ
	jsr	r5,1f; 0; 21; 0; RL_SEEK		/ to the other head
	jsr	r5,1f; TRACK*512.; 100; -[[FIRST-TRACK]*256.]; RL_READ
	jmp	mon_setup

1:	mov	(r5)+,*$RLBA	/ which not every emulator advances
	mov	(r5)+,*$RLDA
	mov	(r5)+,*$RLMP
	mov	(r5)+,r0
	bis	r4,r0
	mov	r0,*$RLCS
1:	tstb	*$RLCS
	bpl	1b
	tst	*$RLCS
	bmi	1f
	rts	r5
1:	jmp	boot_unreadable
