/ Headers for a disk whose sectors are 128 bytes.  The first of those always has
/ the same sum, so that it can change without the checksum, which is in the second.
/ Bytes after the name's NUL, which tar ignores, make up the difference.

.globl	tar_balance

SUM	= 8500.			/ more than the longest name, a mode and a size can have
FIELD	= 100.			/ the name's; then comes the mode
CHKSUM	= 148.

/ tar_balance: give the header in the buffer that sum, and its checksum again.
/ in:    nothing
/ out:   Z set if it is the header of free space
/ keeps: nothing
tar_balance:
	mov	cache_buffer,r1
	mov	r1,r5
	clr	r4
	mov	$128.,r2
	jsr	pc,tar_add_up
	mov	r5,r3
	add	$FIELD,r3
1:	tstb	(r5)+
	bne	1b

1:	mov	r5,r1		/ 127 at a time, for a tar whose bytes have signs
2:	mov	$SUM,r0
	sub	r4,r0
	blos	2f
	cmp	r0,$127.
	blos	3f
	mov	$127.,r0
3:	add	r0,r4
	movb	(r1),r2
	add	r0,r2
	movb	r2,(r1)+
	cmp	r1,r3
	blo	2b
	br	1b

2:	jsr	pc,tar_checksum
	mov	r4,r2
	clr	r3
	jsr	r5,tar_put_octal; .byte 7, CHKSUM+7
	jsr	r5,tar_get_octal; FIELD
	tst	r0
	rts	pc
