/ The RK05 cartridge: its size, and its block 0, which a bootstrap ROM reads to
/ address 0 and jumps to.

/ The archive fills the pack from the second cylinder to its two end blocks.
.globl	FIRST, LIMIT, WITH_EIS, media_inspect
FIRST	= 2*12.
LIMIT	= [203.*2*12.]-2
WITH_EIS = 1

	nop			/ these two mark a boot block, to some ROMs
	br	boot
	. = .+74		/ the vectors
	102; 2			/ the clock's leads to this 2, an rti: see trap.s
	. = .+274

/ boot: read the rest of the boot area in behind this block.
/ in:    RKDA still selects the drive that was booted
/ out:   to setup: r4 = that drive, as the driver wants it
/ keeps: does not return
boot:
	mov	$40000,sp
1:	tstb	*$RKCS
	bpl	1b
	mov	*$RKDA,r4
	bic	$17777,r4
	mov	r4,r0
	inc	r0
	mov	r0,*$RKDA	/ sector 1
	mov	$1000,*$RKBA
	mov	$FIRST-1,r0
	swab	r0
	neg	r0
	mov	r0,*$RKWC
	mov	$RK_READ,*$RKCS
1:	tstb	*$RKCS
	bpl	1b
	tst	*$RKCS
	bmi	1f
	jmp	mon_setup
1:	jmp	boot_unreadable

/ media_inspect: the cartridge has no list of bad sectors.  in, out and keeps: see setup.s.
media_inspect:
	rts	pc
