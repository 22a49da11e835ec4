/ sha256sum(1): the flags, and the job of printing digests.

.globl	main, program, usage, status, CHACHA_STACK

CHACHA_STACK = 0		/ for io/exit.s: there is no core

/ main: run the command.  A flag may follow the files, so those are first gathered
/ at the start of argv.
/ in:    r0 = argc, r1 -> argv
/ out:   does not return
/ keeps: nothing
main:
	jsr	pc,guard
	mov	$print,r5		/ r5 -> the job
	mov	argv,r4
1:	mov	$letters,r0
	jsr	pc,next_flag
	bcs	3f
	tst	r0
	beq	2f
	mov	$check,r5
	cmp	r0,$'h
	bne	1b
	jmp	help
2:	mov	r1,(r4)+
	br	1b

3:	mov	argv,r3
	mov	$dash,r0
	cmp	r3,r4
	beq	5f
4:	mov	(r3)+,r0
5:	jsr	pc,(r5)
	cmp	r3,r4
	blo	4b
	jsr	pc,out_close
	mov	status,r0
	jmp	quit

/ print: write a file's line.
/ in:    r0 -> its name
/ out:   nothing
/ keeps: r2-r5
print:
	jsr	r5,keep
	mov	r0,r4
	jsr	pc,digest_file
	bcs	2f
	mov	$escaped,r1
	jsr	pc,line_begin
	mov	$digest,r2
1:	movb	(r2),r1
	asr	r1; asr r1; asr r1; asr r1
	jsr	pc,3f
	movb	(r2)+,r1
	jsr	pc,3f
	cmp	r2,$digest+32.
	blo	1b
	movb	$40,(r0)+
	movb	$40,(r0)+
	mov	$nothing,r1
	jmp	line_end
3:	bic	$!17,r1
	movb	digits(r1),(r0)+
2:	rts	pc

.data
program: <sha256sum\0>
letters: <ch\0>
dash:	<->
nothing: <\0>
digits:	<0123456789abcdef>
usage:
<usage: sha256sum [file ...]      print SHA-256 digests\n>
<       sha256sum -c [list ...]   check the files that such a list names\n>
<No file, or -, is standard input.  -V prints the version.\n\0>
.even

.bss
status:	.=.+2			/ 1 once anything has failed
