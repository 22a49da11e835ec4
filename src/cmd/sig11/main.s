/ sig11(1): the flags, and the choice of a job.

.globl	main, cmd_name, cmd_usage, input_name, flag_c, flag_i, flag_k, flag_n, flag_o, flag_v
.globl	sig_either

NAMESPACE = 255.		/ the longest
STACK = 2560.			/ the most that any program may use, and Ed25519 comes near it

/ main: run the command.
/ in:    r0 = argc, r1 -> argv
/ out:   does not return
/ keeps: nothing
main:
	mov	$STACK,exit_stack_depth
	jsr	pc,exit_guard
	jsr	pc,hide_keys
1:	mov	$letters,r0
	jsr	pc,flag_next
	bcs	2f
	jsr	pc,take
	br	1b

2:	mov	$jobs-6,r5		/ the first job whose flag was given
3:	add	$6,r5
	mov	(r5),r0
	bne	4f
	jsr	r5,die_usage; <nothing to do; -s signs and -c checks; try -h\0>; .even
4:	mov	$given,r1
	jsr	pc,str_find
	bcs	3b
	jsr	pc,check
	jsr	pc,*4(r5)
	clr	r0
	jmp	exit_clean

/ hide_keys: refuse an argument that is a key itself, which a message would repeat.
/ in:    nothing
/ out:   nothing
/ keeps: r3-r5
hide_keys:
	mov	argv,r2
1:	mov	(r2)+,r0
	beq	2f
	mov	$ssh_begin,r1
	jsr	pc,text_search
	bcs	1b
	clr	r0
	jsr	r5,die_usage; <name the file that holds a key or a signature, not its text\0>; .even

/ take: keep a flag's value, and note that it was given.
/ in:    r0 = letter, or 0 for an operand; r1 -> its value
/ out:   nothing
/ keeps: nothing
take:
	mov	r1,r4
	tst	r0
	bne	1f
	tst	input_name
	beq	9f
	jmp	flag_too_many
9:	mov	r4,input_name
2:	rts	pc
1:	cmp	r0,$'h
	bne	9f
	jmp	flag_help
9:	mov	$given,r1
	jsr	pc,str_find
	bcc	3f
	movb	r0,(r1)
3:	mov	$kept,r1
	jsr	pc,str_find
	bcs	2b
	sub	$kept+1,r1
	asl	r1
	tst	flag_v(r1)
	bne	4f
5:	mov	r4,flag_v(r1)
	rts	pc
4:	tst	r1
	beq	5b
	jsr	pc,flag_name
	jsr	r5,die_usage; <may be given only once\0>; .even

/ check: refuse the flags that a job does not take, and see to the namespace.
/ in:    r5 -> the job
/ out:   nothing
/ keeps: r5
check:
	mov	$given,r4
1:	movb	(r4)+,r0
	beq	2f
	mov	2(r5),r1
	jsr	pc,str_find
	bcc	1b
	jsr	pc,flag_name
	mov	(r5),r1
	jmp	flag_conflict
2:	tst	flag_n
	bne	3f
	mov	$usual_namespace,flag_n
3:	mov	flag_n,r0
	jsr	pc,str_length
	dec	r0
	cmp	r0,$NAMESPACE
	bhis	4f
	rts	pc
4:	clr	r0
	jsr	r5,die_usage; <a namespace has from 1 to 255 bytes\0>; .even

/ sig_either: the name of a job's one file, which may follow a flag or be the operand.
/ in:    r0 = the flag's value, or 0
/ out:   r0 -> the name
/ keeps: r2-r5
sig_either:
	tst	r0
	beq	1f
	tst	input_name
	beq	9f
	jmp	flag_too_many
9:	rts	pc
1:	mov	input_name,r0
	beq	2f
	rts	pc
2:	jsr	r5,die_usage; <name the key's file; try -h\0>; .even

.data

/ Each job: its flag, all the flags that it takes, and its routine.
jobs:	'g;	1f;	sig11_keygen
	'y;	2f;	sig11_show_public
	'l;	3f;	sig11_fingerprints
	's;	4f;	sig11_sign
	'c;	5f;	sig11_check
	0
1:	<gov\0>
2:	<yiov\0>
3:	<liv\0>
4:	<sinov\0>
5:	<cknv\0>

kept:	<vcikno\0>			/ as the words from flag_v on
usual_namespace: <file\0>
cmd_name: <sig11\0>
letters: <c:ghi:k:ln:o:svy\0>
cmd_usage:
<usage: sig11 -s -i id [-o out] [file]        sign\n>
<       sig11 -c signature -k signers [file]  check\n>
<       sig11 -g -o id                        make id and id.pub\n>
<       sig11 -y id                           show its public key\n>
<       sig11 -l id                           show its fingerprint\n>
<signers is a .pub file or an allowed_signers file.  -n names a namespace\n>
<other than "file"; -v shows progress, -V the version.\n\0>
.even

.bss
flag_v:	.=.+2
flag_c:	.=.+2
flag_i:	.=.+2
flag_k:	.=.+2
flag_n:	.=.+2
flag_o:	.=.+2
input_name: .=.+2
given:	.=.+12.			/ a string of the letters, each once
