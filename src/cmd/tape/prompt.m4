include(config/platform.m4)dnl
/ A paper tape's prompt, and its commands.

.globl	tape_prompt, argv

LINE	= 256.			/ the longest line, with its newline
WORDS	= 2+LINE+2		/ where its words' addresses go, from the workspace's start
.comm	workspace,WORDS+LINE+2

/ tape_prompt: read a command and run it.
/ in:    nothing
/ out:   to a routine of "commands", with r3 -> its arguments, ending in 0
/ keeps: does not return
tape_prompt:
	mov	$tape_tty,in_name
	mov	$tape_tty,out_name
	jsr	r5,con_print; <$ \0>; .even
	jsr	pc,read_line
	bne	1f
	jsr	pc,parse
	mov	argv,r3
	mov	(r3)+,r0
	beq	3f
	mov	$commands,r1
	mov	$2,r2
	jsr	pc,tape_search
	bcs	2f
	jsr	pc,*-(r1)
	clr	r0
	br	4f
2:	jsr	r5,die_io; <no such command; try help\0>; .even

1:	cmp	r0,$LINE
	beq	1f
	jsr	r5,con_print; <\n\0>; .even
3:	mov	tape_status,r0
4:	jmp	exit_clean
1:	jsr	pc,read_line
	bne	1b
	clr	r0
	jsr	r5,die_usage; <line too long\0>; .even

/ read_line: read a line from the console.
/ in:    nothing
/ out:   r0 = count; Z set if it ends in a newline
/ keeps: nothing
read_line:
	mov	$workspace+2,r5
	mov	$LINE,r2
	jsr	pc,tty_read
	cmpb	-(r5),$'\n
	rts	pc

/ parse: cut the line into words, and open any file after < or >.
/ in:    the line, at workspace+2
/ out:   the other words are at argv
/ keeps: nothing
parse:
	mov	argv,r3
	mov	$workspace+2,r4
	clr	r5		/ r5 -> the routine that is to open the next word
1:	mov	r4,r0
2:	movb	(r4),r2
	clrb	(r4)+
	cmp	r2,$40
	blos	3f
	cmp	r2,$'<
	beq	3f
	cmp	r2,$'>
	beq	3f
	movb	r2,-1(r4)
	br	2b

3:	tstb	(r0)		/ r0 -> a word, perhaps empty, and r2 = what ended it
	beq	4f
	mov	r0,(r3)+
	tst	r5
	beq	4f
	clr	-(r3)
	jsr	pc,(r5)
	clr	r5
4:	cmp	r2,$'\n
	beq	5f
	cmp	r2,$40
	blos	1b
5:	tst	r5
	bne	6f
	mov	$in_open,r5
	cmp	r2,$'<
	beq	1b
	mov	$out_open,r5
	bhi	1b		/ it is ">", or else the newline
	rts	pc
6:	clr	r0
	jsr	r5,die_usage; <use < file and \> file\0>; .even

/ do_chacha, do_status, do_exit: the commands of those names.
/ in:    r3 -> the arguments
/ out:   returns if it has succeeded
/ keeps: nothing
do_chacha:
	mov	$trap_check_intr,trap_border
	jmp	main
do_status:
	mov	$workspace,r0
	mov	tape_status,r1
	clr	r2
	jsr	pc,str_decimal
	movb	$'\n,(r0)+
	mov	r0,r1
	mov	$workspace,r0
	jmp	err_write
do_exit:
	jsr	pc,con_drain
	halt
	rts	pc

IF(tape32)
/ do_cat: the command.
/ in:    r3 -> its arguments
/ out:   returns if it has succeeded
/ keeps: nothing
do_cat:
	mov	(r3)+,r0
	beq	1f
	tst	(r3)
	beq	1f
	jmp	flag_too_many
1:	jsr	pc,in_open
1:	mov	$1,r1
	jsr	pc,in_peek
	jsr	pc,in_ahead
	tst	r2
	beq	2f
	mov	r1,r0
	add	r2,r1
	jsr	pc,in_skip
	mov	r2,r1
	jsr	pc,out_write
	br	1b
2:	rts	pc

/ do_help: the command.
/ in:    nothing
/ out:   nothing
/ keeps: nothing
do_help:
	mov	$manual,r0
	mov	$manual_end-manual,r1
	jmp	out_write

.data
manual:
<key        type a key, for -k key  rm key seed  erase them\n>
<chacha -h  the cipher's flags      cat [file]   copy\n>
<status     the last exit status    exit         halt\n>
<Files: key /dev/ptr /dev/ptp /dev/tty /dev/null\n>
manual_end:
	.even

ENDIF
.data
argv:	workspace+WORDS

	do_chacha
commands: <chacha\0>; .even
	tape_do_key;		<key\0>
	tape_do_rm;		<rm\0>; .even
	do_status;	<status\0>; .even
	do_exit;	<exit\0>; .even
IF(tape16)
	flag_help;		<help\0>; .even
IF(tape32)
	do_cat;		<cat\0>
	do_help;	<help\0>; .even
ENDIF
	0;		0
