/ chacha -p: seal or open under a passphrase.  Such a file has its own magic, a salt
/ and a count of iterations.  From its header on, it is like any other.

.globl	phrase_job, phrase_missing, phrase_iterations

SALT = 16.
USUAL = 1000.			/ iterations, unless -w says otherwise
MAX_COUNT = 10000.		/ the most to open with, likewise

/ phrase_job: do the job.
/ in:    nothing
/ out:   nothing
/ keeps: nothing
phrase_job:
	jsr	pc,get_count
	tst	flag_d
	bne	open
	jsr	pc,seal_begin
	jsr	pc,make_salt
	jsr	pc,phrase_ask_new
	mov	number_value,phrase_iterations
	mov	number_value+2,phrase_iterations+2
	jsr	pc,derive
	mov	$start,r0
	mov	r0,seal_start
	mov	$start_end-start,seal_start+2
	mov	$magic,r1
	mov	$SE_MAGIC,r2
	jsr	pc,mem_copy
	jmp	seal_rest

/ open: the same, for -d.  The passphrase is asked for once the file has proved to
/ need it, unless that is yet to be pasted at the same terminal.
/ in:    as get_count leaves things
/ out:   nothing
/ keeps: nothing
open:
	mov	flag_1,r0
	beq	1f
	mov	$'1,r0
	jsr	pc,flag_name
	mov	$'d,r1
	jmp	flag_conflict
1:	jsr	pc,open_begin
	tst	in_terminal
	beq	1f
	jsr	pc,phrase_ask_old
1:	jsr	pc,open_magic
	bne	1f
	jsr	r5,die_data; <sealed under a key, not a passphrase; use -k\0>; .even
1:	mov	$start_end-salt,r1
	jsr	pc,open_whole
	mov	$salt,r0
	mov	$msg_text-1,r1
	mov	r4,r2
	jsr	pc,mem_copy
	jsr	pc,check_count
	tst	in_terminal
	bne	1f
	jsr	pc,phrase_ask_old
1:	jsr	pc,derive
	jmp	open_rest

/ phrase_missing: refuse -w without -p.
/ in:    nothing
/ out:   does not return
/ keeps: nothing
phrase_missing:
	clr	r0
	jsr	r5,die_usage; <-w: needs -p\0>; .even

/ get_count: read -w.
/ in:    nothing
/ out:   "number_value" is set
/ keeps: r2-r5
get_count:
	mov	$USUAL,number_value
	mov	flag_w,r0
	beq	1f
	jsr	pc,number_parse
	bcs	2f
	mov	number_value+4,r0
	bis	number_value+6,r0
	bne	2f
	mov	number_value,r0
	bis	number_value+2,r0
	beq	2f
1:	rts	pc
2:	clr	r0
	jsr	r5,die_usage; <bad count; it is from 1 to 4294967295\0>; .even

/ check_count: refuse a file that asks for more iterations than are allowed.
/ in:    "phrase_iterations" is the file's; "number_value" is that of -w
/ out:   nothing
/ keeps: r3-r5
check_count:
	mov	phrase_iterations,r1
	mov	phrase_iterations+2,r2
	bne	1f
	tst	r1
	bne	2f
	jsr	r5,die_data; <damaged: its count is 0\0>; .even
2:	cmp	r1,$MAX_COUNT
	blos	3f
1:	cmp	r2,number_value+2
	bne	1f
	cmp	r1,number_value
1:	bhi	1f
3:	rts	pc
1:	mov	$wanted,r0
	jsr	pc,str_decimal
	mov	$allow,err_hint
	jsr	r5,die_data
	<over 10000 iterations, which take an 11/20 a quarter of an hour\0>; .even

/ make_salt: fill "salt" from the seed, before anybody has typed.
/ in:    nothing
/ out:   nothing
/ keeps: r3-r5
make_salt:
	mov	$cmd_key,r0
	mov	$label,r1
	jsr	pc,seed_need
	mov	$salt,r0
	mov	$cmd_key,r1
	mov	$SALT,r2
	jmp	mem_copy

/ derive: stretch the passphrase with "salt", for PBKDF2's first block.
/ in:    nothing
/ out:   "cmd_key" is set
/ keeps: r3-r5
derive:
	mov	$salted,r0
	mov	$salt,r1
	mov	$SALT,r2
	jsr	pc,mem_copy
	mov	$salted,r0
	mov	$SALT+4,r1
	jmp	phrase_stretch

salted:	.=.+SALT; .byte 0, 0, 0, 1
magic:	<chachap\n>
label:	<chacha1 new salt>
allow:	<to wait, add -w >
wanted:	.=.+11.
	.even

.bss
start:	.=.+SE_MAGIC
salt:	.=.+SALT
phrase_iterations: .=.+4
start_end:
