/ unique.m4, for a regular file.  That is hashed whole, in a pass of its own, so two runs
/ can agree only if their files do.  It needs no seed, and waits for no jitter.

.globl	unique_of_file

/ unique_of_file: the rest of unique_value.
/ in:    r0, r1 as for seed_draw; r3-r5 as for unique_begin
/ out:   as for unique_value
/ keeps: r3-r5
unique_of_file:
	jsr	pc,seed_draw
	bcc	1f
	cmp	r0,$seed_is_key		/ any other fault can be borne
	bne	2f
	jmp	seed_die
2:	mov	$unique_drawn,r0	/ a draw has the clock in it already
	jsr	pc,sys_moment
1:	mov	progress_label,-(sp)
	mov	$hashing,progress_label
	jsr	pc,unique_begin
	br	2f
1:	jsr	pc,unique_next
	jsr	pc,unique_hash
2:	cmp	r2,$SE_TEXT
	beq	1b
	mov	(sp)+,progress_label
	mov	$label,r1		/ a file is not the start of a pipe
	jsr	pc,unique_end
	jsr	pc,in_rewind
	jmp	unique_next

.data
label:	<chacha1 all of..>
hashing: <hashing\0>
