include(config/platform.m4)dnl
/ chacha(1): the flags, and the choice of a job from those of jobs.s.

.globl	main, cmd_name, chacha_flags, open_filter, cmd_key
.globl	flag_1, flag_a, flag_c, flag_d, flag_g, flag_n, flag_r, flag_w, flag_x

/ main: run the command.
/ in:    r0 = argc, r1 -> argv
/ out:   does not return
/ keeps: nothing
main:
IF(files)
	jsr	pc,exit_guard
	jsr	pc,polyroom_unused
	jsr	pc,overlay_start
ENDIF
1:	mov	$chacha_flags,r0
	jsr	pc,flag_next
	bcs	3f
	jsr	pc,place
	beq	2f
	mov	r1,given(r0)
	cmp	r0,$flag_k-given
	bne	1b
	mov	r1,r0			/ at once, before ps can see much of it
	mov	r1,key_name
	mov	$cmd_key,r1
	jsr	pc,key_literal
	bcs	1b
	clr	key_name
	br	1b
2:	mov	r1,file
	inc	files
	br	1b

3:	mov	flag_v,progress_verbose
	tst	flag_h
	beq	3f
	jmp	flag_help
3:	mov	$chacha_jobs-6,r5	/ the first job whose flag was given
4:	add	$6,r5
	mov	(r5),r0
	jsr	pc,place
	beq	5f
	tst	given(r0)
	beq	4b
5:	jsr	pc,check
	jsr	pc,*4(r5)
	clr	r0
	jmp	exit_clean

/ place: find a flag's word in "given".
/ in:    r0 = letter, or 0
/ out:   r0 = its offset; Z set by that
/ keeps: r1-r5
place:
	bic	$!37,r0
	asl	r0
	rts	pc

/ check: refuse the flags and files that a job does not take.
/ in:    r5 -> the job
/ out:   nothing
/ keeps: r5
check:
	mov	$chacha_flags,r4
1:	movb	(r4),r0
	jsr	pc,place
	tst	given(r0)
	beq	2f
	movb	(r4),r0
	mov	2(r5),r1
	jsr	pc,str_find
	bcs	4f
2:	tstb	(r4)+
	bne	1b
	mov	$'o,r0			/ a job that takes -o reads one file
	mov	2(r5),r1
	jsr	pc,str_find
	adc	files
	cmp	files,$1
	bhi	3f
	rts	pc
3:	jmp	flag_too_many
4:	jsr	pc,flag_name
	mov	(r5),r1
	beq	5f
	jmp	flag_conflict
5:	jsr	r5,die_usage; <cannot be combined with sealing; raw mode needs -n nonce\0>; .even

/ open_filter: get any key, and open the input and the output.
/ in:    r0 = the mode of a new output file, r1 -> a word for -v
/ out:   nothing
/ keeps: r2-r5
open_filter:
	jsr	r5,save_regs
	mov	r0,-(sp)
	mov	r1,progress_label
	mov	flag_k,r0
	bis	flag_p,r0
	bne	1f
	jsr	r5,die_usage; <no key; name one with -k, make one with -g, or use -p; try -h\0>; .even
1:	mov	key_name,r0
	beq	2f
	mov	$cmd_key,r1
	mov	$msg_text,r2
	mov	flag_n,r3
	jsr	pc,key_file
2:	mov	file,r0
	jsr	pc,in_open
	mov	flag_o,r0
	mov	(sp)+,r1
	mov	$seed_protect,r2
	jmp	out_open

.data

cmd_name: <chacha\0>
chacha_flags: <1ac:dg:hk:n:o:pr:stvw:x\0>
.even

.comm	workspace,SE_SIZE

.bss

/ A word for each flag, by the low five bits of its letter: 0, or its value if it was
/ given.  The last is that of ":", which is never set.
given:	.=.+2
flag_a:	.=.+4
flag_c:	.=.+2
flag_d:	.=.+6
flag_g:	.=.+2
flag_h:	.=.+6
flag_k:	.=.+6
flag_n:	.=.+2
flag_o:	.=.+2
flag_p:	.=.+2
flag_1:	.=.+2
flag_r:	.=.+8.
flag_v:	.=.+2
flag_w:	.=.+2
flag_x:	.=.+6

key_name: .=.+2			/ 0 if the key itself was given
file:	.=.+2
files:	.=.+2
cmd_key: .=.+KEY_SIZE
