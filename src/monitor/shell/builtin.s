/ The commands that the monitor runs itself.  For each:
/ in:    r3 -> its arguments, ending in 0
/ out:   returns if it has succeeded
/ keeps: nothing

.globl	shell_builtin, shell_type, shell_open_input

names:	<cat\0cmp\0echo\0exit\0help\0ls\0mv\0rm\0squeeze\0status\0\0>
	.even
commands:
	do_cat; do_cmp; do_echo; do_exit; do_help; do_ls; do_mv; do_rm
	shell_squeeze; do_status

/ shell_builtin: run a command if it is one of these.
/ in:    r0 -> its name; the words at ARGV
/ out:   returns only if it is not
/ keeps: r2-r5
shell_builtin:
	mov	r0,name_subject
	mov	$names,r1
	add	mon_offset,r1
	jsr	pc,text_choose
	bcc	1f
	rts	pc
1:	add	mon_offset,r0
	mov	commands(r0),r0
	add	mon_offset,r0
	mov	$ARGV+2,r3
	jsr	pc,(r0)
	jmp	shell_succeed

do_cat:
	mov	mon_stdin,r4
	tst	(r3)
	beq	pour
1:	mov	(r3)+,r0
	beq	2f
	jsr	pc,shell_type
	br	1b

do_help:
	mov	$manual,r0
	add	mon_offset,r0

/ shell_type, pour: copy a file to standard output.
/ in:    for shell_type, r0 -> path; for pour, r4 -> slot
/ out:   nothing
/ keeps: r3, r5
shell_type:
	jsr	pc,shell_open_input
pour:
	mov	$TEXT,r1
	mov	$CHUNK,r2
	jsr	pc,shell_get
	mov	r0,r2
	beq	2f
	mov	r4,-(sp)
	mov	mon_stdout,r4
	mov	$TEXT,r1
	jsr	pc,shell_put
	mov	(sp)+,r4
	br	pour
2:	rts	pc

manual:	<doc/help\0>
	.even

/ shell_open_input: open a file to read, in the last descriptor's slot.
/ in:    r0 -> path
/ out:   r4 -> slot
/ keeps: r2, r3, r5
shell_open_input:
	mov	mon_slots_end,r4
	sub	$SLOT,r4
	clr	r1
	jmp	name_open

/ pair: insist on two arguments.
/ in:    r3 -> the arguments
/ out:   r0, r1 -> them
/ keeps: r2-r5
pair:
	mov	(r3),r0
	beq	1f
	mov	2(r3),r1
	beq	1f
	tst	4(r3)
	beq	2b
1:	jsr	r5,shell_die_usage; <name two files\0>; .even

do_mv:
	jsr	pc,pair
	jmp	name_rename

do_rm:
	mov	(r3)+,r0
	bne	1f
	jsr	r5,shell_die_usage; <name a file\0>; .even
1:	jsr	pc,name_unlink
	mov	(r3)+,r0
	bne	1b
	rts	pc

do_cmp:
	jsr	pc,pair
	mov	r1,r0
	jsr	pc,shell_open_input
	mov	r4,r5
	sub	$SLOT,r4
	mov	(r3),r0
	clr	r1
	jsr	pc,name_open
	clr	-(sp)		/ bytes that were equal, 2 words
	clr	-(sp)
1:	mov	$TEXT,r1
	jsr	pc,fill
	mov	r0,r3
	mov	r4,-(sp)
	mov	r5,r4
	mov	$TEXT2,r1
	jsr	pc,fill
	mov	(sp)+,r4
	clr	r2
2:	cmp	r2,r3
	beq	3f
	cmp	r2,r0
	beq	3f
	cmpb	TEXT(r2),TEXT2(r2)
	bne	4f
	inc	r2
	br	2b
3:	cmp	r0,r3
	bne	4f
	add	r2,(sp)
	adc	2(sp)
	cmp	r2,$CHUNK
	beq	1b
	jmp	shell_succeed
4:	jsr	r5,text_inline; <the files differ at byte \0>; .even
	mov	(sp)+,r0
	mov	(sp)+,r1
	inc	r2
	add	r2,r0
	adc	r1
	clr	r3
	jsr	pc,text_long
	jsr	pc,text_print
	mov	$1,r0
	jmp	shell_finish

/ fill: read a chunk, or to the end of the file.
/ in:    r4 -> slot, r1 -> the chunk
/ out:   r0 = count
/ keeps: r2-r5
fill:
	jsr	r5,save_regs
	mov	r1,r3
	mov	$CHUNK,r2
1:	mov	r3,r1
	jsr	pc,shell_get
	add	r0,r3
	sub	r0,r2
	tst	r0
	bne	1b
	mov	$CHUNK,r0
	sub	r2,r0
	rts	pc

do_echo:
	mov	(r3)+,r0
	beq	2f
	jsr	pc,text_append
	tst	(r3)
	beq	2f
	jsr	r5,text_inline; < \0>; .even
	br	do_echo
do_status:
	mov	shell_status,r0
	jsr	pc,text_decimal
2:	jmp	text_print

/ The disk is always up to date.  CONTINUE leads back to the prompt.
do_exit:
	jsr	pc,con_drain
	halt
	rts	pc

do_ls:
	tst	(r3)
	beq	2f
1:	mov	(r3)+,r0
	beq	4f
	jsr	pc,name_find
	mov	f_size(r4),r0
	mov	f_size+2(r4),r1
	mov	-2(r3),r2
	jsr	pc,entry
	br	1b
2:	mov	$FIRST,r5
	mov	$TEXT2,r4		/ r4 -> the end of the commands' names
1:	mov	r5,r0
	jsr	pc,tar_get_header
	add	r1,r5
	tst	tar_mode
	beq	2f
	mov	cache_buffer,r2
	jsr	pc,is_ours
	beq	2f
	jsr	r5,tar_get_octal; SIZE_FIELD
	mov	cache_buffer,r2
	jsr	pc,entry
2:	cmp	r5,$LIMIT
	blo	1b
	clrb	(r4)
	jsr	r5,text_inline; <commands:\0>; .even
	mov	$TEXT2,r0
	jsr	pc,text_append
	jsr	pc,text_print
	jsr	pc,space_longest
	mov	r1,r3
	jsr	r5,text_inline; <room for a file of \0>; .even
	mov	r3,r0
	beq	3f
	dec	r0
	asr	r0
3:	jsr	pc,text_decimal
	jsr	r5,text_inline; < KB\0>; .even
	jmp	text_print
4:	rts	pc

/ is_ours: ask whether a file is a program or a text of the pack's own, which ls leaves out.
/ Each command has one in the first build's directory, with no hyphen in its name.
/ in:    r2 -> its name, and tar_mode is its mode; r4 -> the end of a list
/ out:   Z set if it is; a command's name is added to the list
/ keeps: r3, r5
is_ours:
	bit	$400,tar_mode		/ one that nobody may read covers bad sectors
	beq	3f
	mov	$build_1120,r1
	add	mon_offset,r1
1:	cmpb	(r2),(r1)+
	bne	2f
	cmpb	(r2)+,$'/
	bne	1b
	mov	r4,r1
	movb	$40,(r1)+
1:	cmpb	(r2),$'-
	beq	4f
	movb	(r2)+,(r1)+
	bne	1b
	dec	r1
	mov	r1,r4
	sez
	rts	pc
2:	cmpb	(r2),$'/
	beq	4f
	tstb	(r2)+
	bne	2b
3:	clz
4:	rts	pc

/ entry: print one line of ls.
/ in:    r0, r1 = size, r2 -> name
/ out:   nothing
/ keeps: r2-r5
entry:
	jsr	r5,save_regs
	mov	$7,r3
	jsr	pc,text_long
	jsr	r5,text_inline; < \0>; .even
	mov	r2,r0
	jsr	pc,text_append
	jmp	text_print
