/ age11(1): the flags, and the choice of a job.

.globl	main, cmd_name, open_filter, age_output, input_name, flag_a, flag_o, flag_q
.globl	age_secret

FILES = 34.			/ more than it takes keys, and a seed
.comm	secret_list,[FILES+1]*PROTECTED

/ main: run the command.  Keys are read as their flags come.
/ in:    r0 = argc, r1 -> argv
/ out:   does not return
/ keeps: nothing
main:
	jsr	pc,overlay_start
	jsr	pc,hybridkey_start
	jsr	pc,exit_guard
	mov	$FILES*PROTECTED,secret_list_size
1:	mov	$letters,r0
	jsr	pc,flag_next
	bcs	2f
	jsr	pc,take
	br	1b

2:	mov	$jobs-6,r5		/ the first job whose flag was given
3:	add	$6,r5
	mov	(r5),r0
	beq	4f
	mov	$given,r1
	jsr	pc,str_find
	bcs	3b
4:	jsr	pc,check
	mov	4(r5),r0
	jmp	overlay_run

/ take: act on a flag, and note that it was given.
/ in:    r0 = letter, or 0 for an operand; r1 -> its value
/ out:   nothing
/ keeps: nothing
take:
	mov	r1,r4
	tst	r0
	bne	1f
	tst	input_name
	beq	5f
	jmp	flag_too_many
5:	mov	r4,input_name
4:	rts	pc
1:	mov	$given,r1
	jsr	pc,str_find
	bcc	2f
	movb	r0,(r1)
2:	mov	$actions,r2
3:	mov	(r2)+,r3
	beq	4b
	cmp	r0,(r2)+
	bne	3b
	mov	r4,r0
	jmp	(r3)

/ set_a, set_o, set_q, set_v, passphrase: what some flags do.
/ in:    r0 -> the flag's value or its name
/ out:   nothing; the last does not return
/ keeps: nothing
set_a:	mov	r0,flag_a
	rts	pc
set_o:	mov	r0,flag_o
	rts	pc
set_q:	mov	r0,keyfile_name
	jsr	pc,hybridkey_admit
	mov	r0,flag_q
	rts	pc
set_v:	mov	r0,progress_verbose
3:	rts	pc
passphrase:
	mov	$header_no_passphrase,err_hint
	jsr	r5,die_usage; <passphrases are not supported\0>; .even

/ check: refuse the flags that a job does not take.
/ in:    r5 -> the job
/ out:   nothing
/ keeps: r5
check:
	mov	$given,r4
1:	movb	(r4)+,r0
	beq	3b
	mov	2(r5),r1
	jsr	pc,str_find
	bcc	1b
	jsr	pc,flag_name
	mov	(r5),r1
	beq	2f
	jmp	flag_conflict
2:	cmpb	-(r4),$'q
	bne	2f
	jsr	r5,die_usage; <goes with -g\0>; .even
2:	jsr	r5,die_usage; <add -d to decrypt, or -e to encrypt to yourself\0>; .even

/ open_filter: see that there are keys, and open the input and the output.
/ in:    r0 = the mode of a new output file, r1 -> a word for -v
/ out:   nothing
/ keeps: r3-r5
open_filter:
	mov	r0,-(sp)
	mov	r1,progress_label
	mov	keys_size,r0
	bne	1f
	jsr	r5,die_usage; <no key; -r or -R names a recipient, -i an identity; try -h\0>; .even
1:	mov	input_name,r0
	jsr	pc,flag_is_stdio
	bne	2f
	tst	keyfile_piped
	beq	2f
	mov	in_name,r0
	jsr	r5,die_usage; <cannot be both keys and data\0>; .even
2:	jsr	pc,in_open
	mov	flag_o,r0
	mov	(sp)+,r1

/ age_output: as out_open, for an output that may not be the seed.
/ in:    r0 -> name, r1 = the mode of a new file
/ out:   nothing
/ keeps: r3-r5
age_output:
	mov	$seed_protect,r2
	jmp	out_open

.data
actions:
	keytext_add_recipient;	'r
	keytext_add_recipients;	'R
	keytext_add_identities;	'i
	set_a;		'a
	set_o;		'o
	set_q;		'q
	set_v;		'v
	passphrase;	'p
	flag_help;		'h
	0

/ Each job: its flag, all the flags that it takes, and its routine.
jobs:	'g;	1f;	age11_keygen
	'y;	2f;	age11_show_recipients
	'd;	3f;	age11_decrypt
	'e;	4f;	age11_encrypt
	0;	5f;	age11_encrypt
1:	<gqov\0>
2:	<yiov\0>
3:	<daiov\0>
4:	<ei>
5:	<aorRv\0>

cmd_name: <age11\0>
letters: <adeghi:o:pqr:R:vy\0>
.even

.bss
age_secret: .=.+KEY_SIZE		/ the job's: one secret after another, or two tags
input_name: .=.+2
flag_a:	.=.+2
flag_o:	.=.+2
flag_q:	.=.+2			/ the kind of identity that it asks for
given:	.=.+14.			/ a string of the letters, each once
