/ Which file a command runs.

.globl	find_program, find_compact, find_build, find_other_build, find_has_board
.globl	build_1120, build_1140, build_eis

FASTER = 1000			/ in a file's mode, from the table of programs

/ find_program: open a command's program: with a board, its form for that; or
/ where two builds are safe, its mixed form; or its usual form; or else the file of that name.
/ A mixed form leaves no room for the annex, and a device is too slow to gain by it.
/ in:    the words at ARGV
/ out:   r4 -> slot
/ keeps: r2, r3, r5
find_program:
	mov	*$ARGV,name_subject
	tstb	find_has_board
	beq	1f
	mov	$for_board,r4
	jsr	pc,find_form
	bcc	2f
1:	tstb	find_other_build
	beq	1f
	tst	line_open
	bne	1f
	mov	$ARGV,r0
3:	cmpb	*(r0)+,$'/
	beq	1f
	tst	(r0)
	bne	3b
	mov	$mixed,r4
	jsr	pc,find_form
	bcc	2f
1:	mov	$usual,r4
	jsr	pc,find_form
	bcc	2f
	mov	*$ARGV,r0
2:	jmp	shell_open_input

/ find_form: look for a form in the earlier of this machine's builds, if it is marked as
/ the faster; or else in the later; or else in the build for every machine.
/ in:    r4 -> the end of the form's name
/ out:   as for look
/ keeps: r2-r5
find_form:
	movb	find_other_build,r0
	beq	1f
	add	find_build,r0
	jsr	pc,2f
	bcs	1f
	bit	$FASTER,tar_mode
	bne	3f
1:	mov	find_build,r0
	jsr	pc,2f
	bcc	3f
	mov	$build_1120,r0
2:	add	mon_offset,r0
	jsr	pc,text_append
	mov	*$ARGV,r0
	jsr	pc,text_append
	mov	r4,r0
	add	mon_offset,r0
	jsr	pc,text_append

/ look: look for the name that has been built up as a line.
/ in:    nothing
/ out:   r0 -> it; carry set if there is no such file
/ keeps: r2-r5
look:
	clr	text_length
	mov	$TEXT,r0
	jsr	pc,tar_lookup
	mov	$TEXT,r0
3:	rts	pc

/ find_compact: in place of a program that does not fit, open its compact form.  If
/ it has none, end the command.
/ in:    r4 -> its slot; r0, r1 = the bytes that it would need, with the monitor's
/ out:   r4 -> slot
/ keeps: r3, r5
find_compact:
	add	$1023.,r0
	adc	r1
	clrb	r0
	bis	r1,r0
	swab	r0
	asr	r0; asr r0
	mov	r0,r2			/ in KB
	mov	r4,r0
	add	$f_name,r0
	jsr	pc,text_append
	jsr	r5,text_inline; <-compact\0>; .even
	jsr	pc,look
	bcs	1f
	jmp	shell_open_input

1:	mov	*$ARGV,r0
	jsr	pc,text_append
	jsr	r5,text_inline; <: not enough memory; it needs \0>; .even
	mov	r2,r0
	jsr	pc,text_decimal
	jsr	r5,text_inline; < KB (in SIMH: set cpu 64k)\0>; .even
	jsr	pc,text_to_console
	mov	$3,r0
	jmp	shell_finish

for_board: <-board>
usual:	<\0>
build_1120: <1120/\0>
build_1140: <1140/\0>
build_eis: <eis/\0>
mixed:	<-mix\0>
	.even

.bss
find_build: .=.+2		/ -> this machine's, as "name/",
find_other_build: .=.+1		/   and the distance to an earlier one as safe, or 0
find_has_board: .=.+1
