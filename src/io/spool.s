/ The spool: up to 64 KiB, written once and read as often as need be, a page
/ at a time.  Less than a page stays in memory.  More goes to a scratch file,
/ which loses its name before anything is written: nobody can change it, and
/ no exit leaves it behind.
/
/ The command defines "spool_page": SE_TEXT bytes, and TAG_SIZE more to look ahead.

.globl	spool_start, spool_put, spool_end, spool_rewind, spool_next

/ spool_start: empty the spool.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
spool_start:
	clr	size
	clr	size+2
	jsr	pc,spool_rewind
	clr	spilt
	rts	pc

/ spool_end: add the last page.
/ in:    r0 = the bytes in it, at most SE_TEXT
/ out:   nothing
/ keeps: r2-r5
spool_end:
	tst	spilt
	bne	spool_put
	mov	r0,size
	rts	pc

/ spool_put: add a page, so that its room can be used again.
/ in:    r0 = the bytes in it: SE_TEXT, unless it is the last
/ out:   nothing
/ keeps: r2-r5
spool_put:
	jsr	r5,save_regs
	mov	r0,r2
	add	r2,size
	adc	size+2
	mov	$1,spilt
	tst	directory
	bne	1f
	jsr	pc,make_file
1:	mov	descriptor,r0
	mov	$spool_page,r1
	jsr	pc,file_write_all
	bcs	broken
	rts	pc

/ spool_rewind: go back to the first page.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
spool_rewind:
	jsr	r5,save_regs
	mov	size,left
	mov	size+2,left+2
	tst	spilt
	beq	1f
	mov	descriptor,r0
	clr	r1
	clr	r2
	jsr	pc,sys_seek
	bcs	broken
1:	rts	pc

/ spool_next: bring the next page into its room.
/ in:    nothing
/ out:   r2 = the bytes in it; Z set if there are no more
/ keeps: r3-r5
spool_next:
	mov	$SE_TEXT,r2
	tst	left+2
	bne	1f
	cmp	left,r2
	bhis	1f
	mov	left,r2
1:	sub	r2,left
	sbc	left+2
	tst	spilt
	beq	2f
	mov	descriptor,r0
	mov	$spool_page,r1
	jsr	pc,file_read_all
	bcs	broken
	cmp	r0,r2
	beq	2f
	mov	$err_io,r0
	br	broken
2:	tst	r2
	rts	pc

broken:
	mov	$advice,err_hint
	mov	directory,r1
	jmp	die_errno

/ make_file: make the file in the first of $TMPDIR, /tmp and $HOME that allows it.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
make_file:
	mov	$tmpdir,r0
	jsr	pc,sys_getenv
	tst	r0
	beq	1f
	jsr	pc,3f
	bcc	2f
1:	mov	$tmp,r0
	jsr	pc,3f
	bcc	2f
	mov	r0,-(sp)
	mov	$home,r0
	jsr	pc,sys_getenv
	mov	r0,r1
	mov	(sp)+,r0
	tst	r1
	beq	broken
	mov	r1,r0
	jsr	pc,3f
	bcs	broken
2:	mov	r0,descriptor
	rts	pc
3:	mov	r0,directory
	jmp	sys_scratch

.data
tmpdir:	<TMPDIR=\0>
tmp:	</tmp\0>
home:	<HOME=\0>
advice:	<a scratch file needs 64 KB there, or in $TMPDIR\0>
.even

.bss
directory: .=.+2		/ where the file is, once there is one
descriptor: .=.+2
spilt:	.=.+2			/ 1 if the pages are in it
size:	.=.+4
left:	.=.+4			/ bytes not yet read
