/ From the passphrase to the key.

.globl	phrase_stretch

STEP = 25.			/ iterations between one showing and the next

CONTEXT = PHRASE_ROOM		/ its place in the workspace, past the passphrase
LINE = CONTEXT+PBKDF2_CTX	/ and that of the line for -v
.comm	workspace,LINE+64.

/ phrase_stretch: derive "cmd_key", and wipe the passphrase.
/ in:    r0 -> the salt and the block's number, r1 = their length; "phrase_iterations"
/ out:   nothing
/ keeps: r2-r5
phrase_stretch:
	jsr	r5,save_regs
	mov	r0,r3
	mov	r1,r4
	mov	$workspace+CONTEXT,r0
	mov	$workspace,r1
	mov	phrase_size,r2
	jsr	pc,pbkdf2_init
	mov	$workspace,r0
	mov	$CONTEXT,r1
	jsr	pc,mem_wipe

	mov	$1,r3			/ r3, r4 = the iterations done
	clr	r4
	mov	$STEP-1,r5
	br	2f
1:	mov	$workspace+CONTEXT,r0
	jsr	pc,pbkdf2_next
	add	$1,r3; adc r4
	dec	r5
	bne	3f
	mov	$STEP,r5
2:	jsr	pc,show
3:	cmp	r3,phrase_iterations
	bne	1b
	cmp	r4,phrase_iterations+2
	bne	1b

	jsr	pc,show
	jsr	pc,progress_end
	mov	$workspace+CONTEXT,r0
	mov	$cmd_key,r1
	jmp	pbkdf2_final

/ show: for -v, write a line such as "stretching: 25 of 1000".
/ in:    r3, r4 = the iterations done
/ out:   nothing
/ keeps: r3-r5
show:
	tst	progress_verbose
	bne	1f
	rts	pc
1:	mov	$workspace+LINE,r0
	mov	$stretching,r1
	mov	$-1,r2
	jsr	pc,str_append
	mov	r3,r1
	mov	r4,r2
	jsr	pc,str_decimal
	mov	$of,r1
	mov	$-1,r2
	jsr	pc,str_append
	mov	phrase_iterations,r1
	mov	phrase_iterations+2,r2
	jsr	pc,str_decimal
	mov	r0,r1
	mov	$workspace+LINE,r0
	jmp	progress_line

stretching: <\rstretching: \0>
of:	< of \0>
	.even
