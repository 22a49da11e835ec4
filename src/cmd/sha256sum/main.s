/ sha256sum(1): the flags, and the job of printing digests.

.globl	main, cmd_name, cmd_usage, cmd_status, check_ignore_missing, CHACHA_STACK

CHACHA_STACK = 0		/ for io/exit.m4: there is no core

/ main: run the command.  A flag may follow the files, so those are first gathered
/ at the start of argv.
/ in:    r0 = argc, r1 -> argv
/ out:   does not return
/ keeps: nothing
main:
	jsr	pc,exit_guard
	jsr	pc,long_flags
	mov	$print,r5		/ r5 -> the job
	mov	argv,r4
1:	mov	$letters,r0
	jsr	pc,flag_next
	bcs	3f
	tst	r0
	beq	2f
	mov	$check_job,r5
	cmp	r0,$'h
	bne	1b
	jmp	flag_help
2:	mov	r1,(r4)+
	br	1b

3:	cmp	r5,$print
	bne	3f
	tst	check_ignore_missing
	beq	3f
	mov	$ignoring,r0
	jsr	r5,die_usage; <needs -c\0>; .even
3:	mov	argv,r3
	mov	$dash,r0
	cmp	r3,r4
	beq	5f
4:	mov	(r3)+,r0
5:	jsr	pc,(r5)
	cmp	r3,r4
	blo	4b
	jsr	pc,out_close
	mov	cmd_status,r0
	jmp	exit_clean

/ long_flags: take --ignore-missing out of argv, wherever it stands before "--".
/ in:    nothing
/ out:   check_ignore_missing is set if it was there
/ keeps: nothing
long_flags:
	mov	argv,r3			/ r3 -> the next word, r4 -> its new place
	mov	r3,r4
	mov	$words,r5		/ r5 -> the words that still mean something
1:	mov	(r3)+,r2
	mov	r2,(r4)+
	beq	3f
	mov	r2,r0
	mov	r5,r1
	jsr	pc,text_classify
	beq	1b
	add	r0,r2
	tstb	(r2)
	bne	1b
	cmp	r0,$2
	beq	2f
	mov	$1,check_ignore_missing
	tst	-(r4)
	br	1b
2:	mov	$no_words,r5
	br	1b
3:	rts	pc

/ print: write a file's line.
/ in:    r0 -> its name
/ out:   nothing
/ keeps: r2-r5
print:
	jsr	r5,save_regs
	mov	r0,r4
	clr	r1
	jsr	pc,digest_file
	bcs	2f
	mov	$name_escaped,r1
	jsr	pc,name_line_begin
	mov	$digest_value,r2
1:	movb	(r2),r1
	asr	r1; asr r1; asr r1; asr r1
	jsr	pc,3f
	movb	(r2)+,r1
	jsr	pc,3f
	cmp	r2,$digest_value+32.
	blo	1b
	movb	$40,(r0)+
	movb	$40,(r0)+
	mov	$nothing,r1
	jmp	name_line_end
3:	bic	$!17,r1
	movb	digits(r1),(r0)+
2:	rts	pc

.data
cmd_name: <sha256sum\0>
letters: <ch\0>
words:	.byte	16.			/ each with its length
ignoring: <--ignore-missing\0>
	.byte	2;	<--\0>
no_words: .byte	0;	<\0>
dash:	<->
nothing: <\0>
digits:	<0123456789abcdef>
cmd_usage:
<usage: sha256sum [file ...]      print SHA-256 digests\n>
<       sha256sum -c [list ...]   check the files that such a list names\n>
<With -c, --ignore-missing passes over the files that are not there.\n>
<No file, or -, is standard input.  -V prints the version.\n\0>
.even

.bss
check_ignore_missing: .=.+2	/ 1 or 0
cmd_status: .=.+2		/ 1 once anything has failed
