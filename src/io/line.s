/ The serial line: a terminal, or standard input and output.

.globl	line_open, line_raw, line_is, line_fill, line_write
.globl	line_name, line_own, line_next, line_end, line_in, line_dev_tty

BUFFER = 256.
EMPTIES = 500.			/ a ^D is an empty read, but so many in a row are a hang-up

/ line_open: choose the line.
/ in:    r0 -> its name, or is 0
/ out:   line_name; line_own = 1 if it is the user's own terminal
/ keeps: r2-r5
line_open:
	jsr	r5,save_regs
	jsr	pc,flag_is_stdio
	beq	2f
	mov	r0,line_name
	mov	$file_scratch,r1
	jsr	pc,sys_describe_name
	bcs	broken
	cmp	file_scratch+F_KIND,$K_DEVICE
	bne	no_line
	mov	line_name,r0		/ only to read, until it is known to be no tape
	jsr	pc,sys_open
	bcs	broken
	mov	r0,r3
	jsr	pc,sys_is_terminal
	tst	r0
	beq	no_line
	mov	line_name,r0
	jsr	pc,sys_open_output
	bcs	broken
	mov	r3,line_in
	mov	r0,outgoing

2:	mov	line_in,r0
	mov	$ends,r1
	jsr	pc,file_readable
	bcs	broken
	mov	outgoing,r0
	mov	$ends+F_BYTES,r1
	jsr	pc,sys_describe
	bcs	broken
	mov	line_in,r0
	jsr	pc,sys_is_terminal
	mov	r0,terminal
	beq	4f
	clr	r0
	jsr	pc,line_is
	beq	3f
	mov	$2,r0
	jsr	pc,line_is
	bne	4f
3:	inc	line_own
4:	rts	pc
no_line:
	mov	line_name,r0
	jsr	r5,die_usage; <not a terminal line\0>; .even

/ line_raw: make it fit for frames, until sys_restore.
/ in:    r0 = the code of a speed, or 0
/ out:   nothing
/ keeps: r2-r5
line_raw:
	jsr	r5,save_regs
	tst	terminal
	beq	4b
	mov	r0,r1
	mov	line_own,r2
	mov	line_in,r0
	jsr	pc,sys_raw
	bcc	4b
broken:
	mov	line_name,r1
	jmp	die_errno

/ line_is: ask whether a descriptor leads to the line.  If that is /dev/tty, which
/ has another name too, any terminal is taken to.
/ in:    r0 = descriptor
/ out:   Z set if it does
/ keeps: r2-r5
line_is:
	jsr	pc,1f
	tst	r0
	rts	pc
1:	jsr	r5,save_regs
	mov	r0,r3
	mov	$file_scratch,r1
	jsr	pc,sys_describe
	bcs	3f
	mov	$file_scratch,r0
	mov	$ends,r1
	jsr	pc,file_same
	beq	2f
	mov	$ends+F_BYTES,r1
	jsr	pc,file_same
	beq	2f
	mov	line_name,r0
	mov	$line_dev_tty,r1
	mov	$9.,r2
	jsr	pc,mem_differ
	bcs	3f
	mov	r3,r0
	jsr	pc,sys_is_terminal
	dec	r0
	rts	pc
2:	clr	r0
	rts	pc
3:	mov	$1,r0
	rts	pc

/ line_fill: read what has come.
/ in:    r0 -> sys_read, or sys_read_soon
/ out:   it lies from line_next to line_end, and may be nothing; carry set if
/        the line has hung up
/ keeps: r2-r5
line_fill:
	jsr	r5,save_regs
	mov	r0,r3
	mov	line_in,r0
	mov	$buffer,r1
	mov	r1,line_next
	mov	r1,line_end
	mov	$BUFFER,r2
	jsr	pc,(r3)
	bcs	2f
	add	r0,line_end
	tst	r0
	beq	1f
	clr	empties
	rts	pc
1:	tst	terminal
	beq	3f
	inc	empties
	cmp	$EMPTIES,empties
	rts	pc
2:	cmp	r0,$err_nothing_yet
	beq	4f
3:	sec
4:	rts	pc

/ line_write: send some characters.
/ in:    r1 -> them, r2 = count
/ out:   carry set if the line has hung up
/ keeps: r2-r5
line_write:
	mov	outgoing,r0
	jmp	file_write_all

.data
line_in: 0
outgoing: 1
line_name: 1f
1:	<the line\0>
line_dev_tty: </dev/tty\0>
.even

.bss
line_own: .=.+2
line_next: .=.+2
line_end: .=.+2
terminal: .=.+2
empties: .=.+2
ends:	.=.+[2*F_BYTES]		/ the descriptions of those two
buffer:	.=.+BUFFER
