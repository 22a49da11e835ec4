/ line11(1): the flags, and the choice of a job.

.globl	main, cmd_name, cmd_key, flag_f, flag_x, flag_c, line11_operands
.globl	flag_a, flag_d, line11_operands_end, cmd_status, line11_speed

/ main: run the command.  A flag may follow the files, so those are gathered at the
/ start of argv.
/ in:    r0 = argc, r1 -> argv
/ out:   does not return
/ keeps: nothing
main:
	jsr	pc,exit_guard
	jsr	pc,ttys_start
	mov	argv,r4
	mov	r4,line11_operands
1:	mov	$letters,r0
	jsr	pc,flag_next
	bcs	3f
	tst	r0
	beq	2f
	jsr	pc,take
	br	1b
2:	mov	r1,(r4)+
	br	1b

3:	mov	r4,line11_operands_end
	jsr	pc,check
	mov	key_name,r0
	beq	4f
	mov	$cmd_key,r1
	mov	$workspace,r2
	clr	r3
	jsr	pc,key_file
	tst	flag_a
	beq	4f
	mov	key_name,r0
	jsr	pc,ttys_home
4:	mov	flag_l,r0
	jsr	pc,line_open
	tst	key_name
	bne	5f
	tst	line_own
	beq	5f
	clr	r0
	jsr	r5,die_usage; <that key has crossed the line; put a new one in a file\0>; .even
5:	jsr	pc,*4(r5)
	jsr	pc,session_hang_up
	mov	cmd_status,r0
	jmp	exit_clean

/ take: act on a flag.
/ in:    r0 = letter, r1 -> its value or its name
/ out:   nothing
/ keeps: r2-r5
take:
	jsr	r5,save_regs
	mov	r1,r4
	mov	$given,r1
	jsr	pc,str_find
	bcc	1f
	movb	r0,(r1)
1:	mov	$actions,r2
2:	mov	(r2)+,r1
	beq	3f
	mov	(r2)+,r3
	cmp	r0,r1
	bne	2b
	mov	r4,r0
	jmp	(r3)
3:	rts	pc

/ set_k and its kin: what the flags do.
/ in:    r0 = r4 -> the flag's value or its name
/ out:   nothing
/ keeps: nothing
set_k:	mov	r0,key_name
	mov	$cmd_key,r1
	jsr	pc,key_literal
	bcs	3b
	clr	key_name
	rts	pc
set_l:	mov	r0,flag_l
	rts	pc
set_a:	mov	r0,flag_a
	rts	pc
set_d:	mov	r0,flag_d
	rts	pc
set_f:	mov	r0,flag_f
	rts	pc
set_x:	mov	r0,flag_x
	rts	pc
set_c:	mov	r0,flag_c
	jsr	pc,str_length
	cmp	r0,$LINE_PIECE
	blos	3b
	clr	r0
	jsr	r5,die_usage; <a command has at most 172 bytes\0>; .even
set_w:	jsr	pc,number
	mov	r0,caller_timeout
	bne	3b
	mov	r4,r0
	jsr	r5,die_usage; <-w takes a number of seconds, from 1 to 59999\0>; .even
set_s:	jsr	pc,number
	mov	$speeds,r1
	clr	line11_speed
1:	inc	line11_speed
	tst	(r1)
	beq	2f
	cmp	r0,(r1)+
	bne	1b
	rts	pc
2:	mov	r4,r0
	jsr	r5,die_usage; <no such speed; try 300, 1200, 2400, 9600 or 19200\0>; .even

/ number: read a decimal number.
/ in:    r0 -> string
/ out:   r0 = the number, or 0 if it is none or is over 59999
/ keeps: r4, r5
number:
	mov	r0,r2
	clr	r0
1:	movb	(r2)+,r3
	beq	3f
	sub	$'0,r3
	cmp	r3,$9.
	bhi	2f
	cmp	r0,$6000.
	bhis	2f
	asl	r0
	add	r0,r3
	asl	r0; asl r0
	add	r3,r0
	br	1b
2:	clr	r0
3:	rts	pc

/ check: find the job, and refuse what does not go with it.
/ in:    nothing
/ out:   r5 -> its row of "jobs"
/ keeps: nothing
check:
	mov	$jobs-6,r5
1:	add	$6,r5
	mov	(r5),r0
	beq	2f
	mov	$given,r1
	jsr	pc,str_find
	bcs	1b
2:	mov	$given,r4
3:	movb	(r4)+,r0
	beq	4f
	mov	2(r5),r1
	jsr	pc,str_find
	bcc	3b
	jsr	pc,flag_name
	mov	(r5),r1
	beq	5f
	jmp	flag_conflict
5:	jsr	r5,die_usage; <is for a caller: add -t, -p, -g or -c\0>; .even

4:	mov	$'k,r0
	mov	$given,r1
	jsr	pc,str_find
	bcc	1f
	clr	r0
	jsr	r5,die_usage; <no key; -k names one; try -h\0>; .even
1:	cmp	r5,$jobs+12.
	blo	2f
	cmp	line11_operands,line11_operands_end
	beq	3f
	mov	*line11_operands,r0
	tst	flag_a
	bne	4f
	jsr	r5,die_usage; <only -p and -g take files; try -h\0>; .even
2:	cmp	line11_operands,line11_operands_end
	bne	3f
	clr	r0
	jsr	r5,die_usage; <no files; try -h\0>; .even
3:	rts	pc

4:	mov	line11_operands_end,r1	/ with -a, one operand may name the line
	sub	line11_operands,r1
	sub	$2,r1
	bis	flag_l,r1
	beq	1f
	clr	r0
	jsr	r5,die_usage; <-a takes one line, by -l or as the last word\0>; .even
1:	jsr	pc,ttys_line
	jbr	set_l

.data
actions:
	'k;	set_k
	'l;	set_l
	's;	set_s
	'w;	set_w
	'a;	set_a
	'd;	set_d
	'f;	set_f
	'x;	set_x
	'c;	set_c
	'h;	flag_help
	0

/ Each job: its flag, all the flags that it takes, and its routine.  Two take files.
jobs:	'p;	1f;	files_put
	'g;	2f;	files_get
	't;	3f;	talk_run
	'c;	4f;	command_run
	0;	5f;	answerer_run

/ In the order of their codes, from 1.
speeds:	50.; 75.; 110.; 134.; 150.; 200.; 300.; 600.; 1200.; 1800.; 2400.; 4800.; 9600.; 19200.; 0

1:	<pklsw\0>
2:	<gklsw\0>
3:	<tklsw\0>
4:	<cklsw\0>
5:	<adfxkls\0>

cmd_name: <line11\0>
letters: <ac:d:fghk:l:ps:tw:x\0>
.even

.comm	workspace,KEY_WORK		/ for key_file

.bss
cmd_key: .=.+KEY_SIZE
key_name: .=.+2
flag_l:	.=.+2
flag_a:	.=.+2
flag_d:	.=.+2
flag_f:	.=.+2
flag_x:	.=.+2
flag_c:	.=.+2
line11_speed: .=.+2
line11_operands: .=.+2		/ -> the first file's place in argv,
line11_operands_end: .=.+2	/   and past the last one's
cmd_status: .=.+2
given:	.=.+14.			/ a string of the letters, each once
