/ Choosing the output.

.globl	sig_output

SAMPLE = 80.

/ sig_output: as out_open, for an output that may not be the seed, or any SSH key's file.
/ in:    flag_o -> name, or is 0
/ out:   nothing
/ keeps: r3-r5
sig_output:
	mov	flag_o,r0
	jsr	pc,flag_is_stdio
	beq	1f
	jsr	pc,spare_key
1:	mov	flag_o,r0
	mov	$666,r1
	mov	$seed_protect,r2
	jmp	out_open

/ spare_key: end the program if the output is a plain file that begins as a key does.
/ in:    r0 = flag_o
/ out:   nothing
/ keeps: r2-r5
spare_key:
	jsr	r5,save_regs
	mov	$file_scratch,r1
	jsr	pc,sys_describe_name
	bcs	2f
	tst	file_scratch+F_KIND
	bne	2f
	mov	flag_o,r0
	jsr	pc,sys_open
	bcs	2f
	mov	r0,r3
	mov	$sample,r1
	mov	$SAMPLE,r2
	jsr	pc,file_read_all
	bcc	1f
	clr	r0
1:	mov	r0,r1
	mov	$sample,r0
	jsr	pc,bom_strip
	clrb	sample(r0)
	mov	r3,r0
	jsr	pc,sys_close
	mov	$sample,r0
1:	tstb	(r0)
	beq	2f
	cmpb	(r0)+,$40
	blos	1b
	dec	r0
	jsr	pc,ssh_explain
	cmp	r0,$ssh_no_key
	beq	2f
	mov	flag_o,r0
	jsr	r5,die_usage; <the output would overwrite a key\0>; .even
2:	rts	pc

.bss
sample:	.=.+SAMPLE+2
