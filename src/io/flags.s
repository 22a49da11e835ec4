/ The command line.  Flags may be clustered, and may follow the file.  A
/ value may be attached or separate.  "--" ends the flags.  Every command
/ takes -V.

.globl	flag_next, flag_name, flag_conflict, flag_too_many, flag_help, flag_is_stdio

/ flag_next: take the next flag or operand.  A mistake ends the program.
/ in:    r0 -> the letters allowed, with ":" after each that takes a value
/ out:   r0 = letter, r1 -> its value or its name; or r0 = 0, r1 -> operand;
/        carry set when there are no more
/ keeps: r2-r5
flag_next:
	jsr	r5,save_regs
	mov	r0,r5
	mov	cluster,r4
	beq	1f
	tstb	(r4)
	bne	3f
1:	jsr	pc,next_word
	bcs	2f
	clr	r0
	tst	ended
	bne	2f
	mov	r1,r4
	cmpb	(r4)+,$'-
	bne	4f
	tstb	(r4)
	beq	2f			/ "-" alone is an operand
	cmpb	(r4),$'-
	bne	3f
	mov	r1,r0
	tstb	1(r4)
	bne	unknown
	inc	ended
	br	1b

3:	movb	(r4)+,r3
	cmp	r3,$'V
	beq	show_version
	mov	r4,cluster
	mov	r3,r0
	jsr	pc,flag_name
	cmp	r3,$':
	beq	unknown
	mov	r0,r2
	mov	r3,r0
	mov	r5,r1
	jsr	pc,str_find
	mov	r2,r0
	bcs	unknown
	cmpb	(r1),$':
	beq	5f
	mov	r2,r1
	br	6f
5:	clr	cluster
	mov	r4,r1
	tstb	(r4)
	bne	6f
	jsr	pc,next_word
	bcc	6f
	mov	r2,r0
	jsr	r5,die_usage; <needs a value\0>; .even
6:	mov	r3,r0
4:	clc
2:	rts	pc

unknown:
	jsr	r5,die_usage; <unknown flag; try -h\0>; .even

/ show_version, flag_help: print the version, or the command's cmd_usage.
/ in:    nothing
/ out:   does not return
/ keeps: nothing
show_version:
	mov	$version,r2
	br	1f
flag_help:
	mov	$cmd_usage,r2
1:	mov	r2,r0
	jsr	pc,str_length
	mov	r0,r1
	mov	r2,r0
	jsr	pc,out_write
	clr	r0
	jmp	exit_clean

/ flag_conflict: refuse a flag that does not go with another.
/ in:    r0 -> its name, r1 = the other's letter
/ out:   does not return
/ keeps: nothing
flag_conflict:
	movb	r1,rival
	mov	$combined,r5
	jmp	die_usage

/ flag_too_many: refuse an operand.
/ in:    nothing
/ out:   does not return
/ keeps: nothing
flag_too_many:
	clr	r0
	jsr	r5,die_usage; <too many files; try -h\0>; .even

/ next_word: take the next argument.
/ in:    nothing
/ out:   r1 -> it; carry set if there is none
/ keeps: r2-r5
next_word:
	mov	argv,r0
	add	taken,r0
	tst	(r0)+			/ even the program's name may be missing
	beq	1f
	mov	(r0),r1
	beq	1f
	add	$2,taken
	rts	pc
1:	sec
	rts	pc

/ flag_name: a flag as a string, for a message.
/ in:    r0 = letter
/ out:   r0 -> "-" and the letter, until the next call
/ keeps: r1-r5
flag_name:
	movb	r0,name+1
	mov	$name,r0
	rts	pc

/ flag_is_stdio: ask whether a name stands for standard input or output.
/ in:    r0 -> name, or is 0
/ out:   Z set if it is 0 or "-"
/ keeps: r0-r5
flag_is_stdio:
	tst	r0
	beq	1f
	cmpb	(r0),$'-
	bne	1f
	tstb	1(r0)
1:	rts	pc

.data
version: <chacha11 2.0.0\n\0>	/ as in pyproject.toml
name:	<-?\0>
combined: <cannot be combined with ->
rival:	<?\0>
.even

.bss
taken:	.=.+2			/ twice the arguments used
cluster: .=.+2			/ the letters left in the present one
ended:	.=.+2
