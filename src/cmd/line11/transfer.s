/ The one file that is on its way, in either direction: its progress, and its end.

.globl	file_begin, file_moved, file_is_whole, file_abandon
.globl	file_descriptor, file_buffer, file_buffer_end, file_changed

NAME = 63.
BUFFER = 2048.
STEP = 4096.			/ the progress is shown after so many bytes,
PAUSE = 3			/   or so many seconds

/ file_begin: start to count a file's bytes.
/ in:    r1 -> its size, as in a message
/ out:   nothing
/ keeps: r2-r5
file_begin:
	jsr	r5,save_regs
	mov	$size,r0
	mov	$4,r2
	jsr	pc,mem_copy
	clr	done
	clr	done+2
	br	show

/ file_moved: count some more.
/ in:    r2 = how many
/ out:   carry set, r0 -> reason, if that is more than its size
/ keeps: r1-r5
file_moved:
	add	r2,done
	adc	done+2
	bcs	wrong
	cmp	size+2,done+2
	bne	1f
	cmp	size,done
1:	blo	wrong
	tst	progress_verbose
	beq	2f
	mov	r1,-(sp)
	add	r2,unshown
	cmp	unshown,$STEP
	bhis	1f
	jsr	pc,sys_seconds
	sub	shown_at,r0
	cmp	r0,$PAUSE
	blo	3f
1:	jsr	pc,show
3:	mov	(sp)+,r1
2:	clc
	rts	pc

/ file_is_whole: see that there are no more to come.
/ in:    nothing
/ out:   carry set, r0 -> reason, if there are
/ keeps: r2-r5
file_is_whole:
	cmp	size,done
	bne	wrong
	cmp	size+2,done+2
	bne	wrong
	jsr	pc,show
	jsr	pc,progress_break
	clc
	rts	pc
wrong:	mov	$file_changed,r0
	sec
	rts	pc

/ show: if a person is watching, rewrite a line such as "report: 1376 of 5000 bytes".
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
show:
	tst	progress_verbose
	beq	2b
	jsr	r5,save_regs
	clr	unshown
	jsr	pc,sys_seconds
	mov	r0,shown_at
	mov	$workspace,r0
	movb	$'\r,(r0)+
	mov	file_name,r1
	jsr	pc,1f
	mov	$done,r3
	mov	$colon,r1
	jsr	pc,2f
	mov	$of,r1
	jsr	pc,2f
	mov	$bytes,r1
	jsr	pc,1f
	mov	r0,r1
	mov	$workspace,r0
	jmp	progress_line
2:	jsr	pc,1f			/ some words, and the number at r3
	mov	(r3)+,r1
	mov	(r3)+,r2
	jmp	str_decimal
1:	mov	$workspace+NAME+36.,r2
	jmp	str_append

/ file_abandon: close any file, and remove it if it is unfinished.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
file_abandon:
	jsr	pc,progress_break
	clr	file_name
	tst	sys_unfinished
	beq	1f
	jsr	pc,sys_erase
	mov	sys_unfinished,r0
	jsr	pc,sys_remove
	clr	sys_unfinished
1:	mov	file_descriptor,r0
	bmi	1f
	mov	$-1,file_descriptor
	jmp	sys_close
1:	rts	pc

.data
file_descriptor: -1
file_buffer: workspace+LINE_SHARED
file_buffer_end: workspace+LINE_SHARED+BUFFER
file_changed: <changed while it was read\0>
colon:	<: \0>
of:	< of \0>
bytes:	< bytes\0>
.even

.comm	workspace,LINE_SHARED+BUFFER

.bss
done:	.=.+4			/ these two lie together
size:	.=.+4
unshown: .=.+2			/ bytes since the last showing,
shown_at: .=.+2			/   and its time
