/ File names in lines.  As with GNU's program, a line that begins with a backslash
/ has \\, \n and \r in its name for a backslash, a newline and a return.

.globl	name_line_begin, name_line_end, name_unescape, name_escaped, name_newline

/ name_line_begin: start a line of output, with a backslash if its name calls for one.
/ in:    r4 -> name, r1 -> the characters that do
/ out:   r0 -> the line's end; r3 = 0 unless one was found
/ keeps: r2, r4, r5
name_line_begin:
	mov	r1,-(sp)
	mov	r4,r3
1:	movb	(r3)+,r0
	beq	2f
	mov	(sp),r1
	jsr	pc,str_find
	bcs	1b
2:	tst	(sp)+
	mov	r0,r3
	mov	$digest_buffer,r0
	tst	r3
	beq	1f
	movb	name_escaped,(r0)+
1:	rts	pc

/ name_line_end: add the name and some words, and write the line.
/ in:    r0, r3 and r4 as name_line_begin left them; r1 -> the words
/ out:   nothing
/ keeps: r2-r5
name_line_end:
	jsr	r5,save_regs
	mov	r1,r5
	mov	r0,r2
1:	movb	(r4)+,r0
	beq	3f
	tst	r3
	beq	2f
	mov	$name_escaped,r1
	jsr	pc,str_find
	bcs	2f
	movb	name_escaped,(r2)+
	movb	letters-name_escaped-1(r1),r0
2:	movb	r0,(r2)+
	br	1b
3:	movb	(r5)+,(r2)+
	bne	3b
	movb	name_newline,-1(r2)
	mov	$digest_buffer,r0
	mov	r2,r1
	sub	r0,r1
	jmp	out_write

/ name_unescape: turn an escaped name into the real one, where it lies.
/ in:    r0 -> it
/ out:   carry set if it has a bad escape
/ keeps: r2-r5
name_unescape:
	jsr	r5,save_regs
	mov	r0,r2
	mov	r0,r3
1:	movb	(r2)+,r0
	cmpb	r0,name_escaped
	bne	2f
	movb	(r2)+,r0
	mov	$letters,r1
	jsr	pc,str_find
	bcs	3f
	movb	name_escaped-letters-1(r1),r0
2:	movb	r0,(r3)+
	bne	1b
	clc
3:	rts	pc

.data
name_escaped: <\\\r>
name_newline: <\n\0>
letters: <\\rn\0>
.even
