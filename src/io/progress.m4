include(config/platform.m4)dnl
/ -v: one line on standard error, rewritten as the input is read.

.globl	progress_end, progress_verbose, progress_label

IF(tape16)
/ progress_end: there is no room for -v.
/ in and out: nothing
/ keeps: r0-r5
progress_end:
	rts	pc

.bss
progress_verbose:
progress_label: .=.+2		/ which nothing reads

IF(files tape32)
.globl	progress_count, progress_line, progress_break

STEP = 4096.			/ bytes between one showing and the next

/ progress_count: count some input, and show the total now and then.
/ in:    r0 = bytes, 0 at the end; progress_label -> a word for what is being done, or is 0
/ out:   nothing
/ keeps: r2-r5
progress_count:
	tst	progress_verbose
	beq	2f
	add	r0,done
	adc	done+2
	tst	r0
	beq	1f
	add	r0,unshown
	cmp	unshown,$STEP
	blo	2f
1:	clr	unshown
	br	show
2:	rts	pc

/ show: write the line, such as "sealing: 12 of 340 KB".
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
show:
	jsr	r5,save_regs
	mov	$line,r0
	movb	$'\r,(r0)+
	mov	progress_label,r1
	bne	1f
	mov	$reading,r1
1:	jsr	pc,words
	mov	$colon,r1
	jsr	pc,words
	mov	done,r1
	mov	done+2,r2
	jsr	pc,kilobytes
IF(files)
	tst	in_status+F_KIND
	bne	1f
	mov	$of,r1
	jsr	pc,words
	mov	in_status+F_SIZE,r1
	mov	in_status+F_SIZE+2,r2
	jsr	pc,kilobytes
IF(files tape32)
1:	mov	$unit,r1
	jsr	pc,words
	mov	r0,r1
	mov	$line,r0

/ progress_line: write a line, or more of one, that is to be finished later.
/ in:    r0 -> its bytes, r1 -> their end
/ out:   nothing
/ keeps: r2-r5
progress_line:
	mov	r0,shown
	jmp	err_write

/ words, kilobytes: add a string, or a size rounded up, to the line.
/ in:    r0 -> the line's end; r1 -> string, or r1:r2 = bytes
/ out:   r0 -> its new end
/ keeps: r3, r5
words:
	mov	$line+39.,r2
	jmp	str_append
kilobytes:
	add	$1023.,r1
	adc	r2
	mov	$10.,r4
1:	clc
	ror	r2; ror r1
	dec	r4
	bne	1b
	jmp	str_decimal

/ progress_break: finish the line, if there is one.
/ progress_end: the same, and count from 0 again.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
progress_end:
	clr	done
	clr	done+2
progress_break:
	tst	shown
	beq	1f
	clr	shown
	mov	$newline,r0
	mov	$newline+1,r1
	jmp	err_write
1:	rts	pc

.data
reading: <reading\0>
colon:	<: \0>
IF(files)
of:	< of \0>
IF(files tape32)
unit:	< KB\0>
newline: <\n>
.even

.bss
progress_verbose: .=.+2
progress_label: .=.+2
unshown: .=.+2			/ bytes since the last showing
shown:	.=.+2
done:	.=.+4
line:	.=.+48.
ENDIF
