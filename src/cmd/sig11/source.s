/ Files of keys and signatures.  Each is the input in its turn, before the data is.

.globl	source_open, source_open_key, source_data, source_line, source_armor, source_armor_from
.globl	source_fault, source_hint_line, source_page, source_reader, source_number, source_is_begin

PAGE = 3072.
SAMPLE = 64.			/ enough of a first line to tell what a file is

/ source_open, source_open_key: make a file the input.  The output may not be a key's.
/ in:    r0 -> name; "-" is standard input
/ out:   source_reader -> a routine like in_byte
/ keeps: r2-r5
source_open_key:
	jsr	r5,save_regs
	mov	$EX_USAGE,r2
	jsr	pc,open
	mov	$in_status,r0
	mov	$secret_is_key,r1
	jsr	pc,secret_protect
	mov	$utf16_choose,source_reader
	rts	pc
source_open:
	jsr	r5,save_regs
	mov	$text_byte,source_reader

/ source_data: likewise, for the data.
/ in:    r0 -> name; 0 or "-" is standard input
/ keeps: r3-r5
source_data:
	mov	$EX_IO,r2

/ open: have done with the input, and open another.
/ in:    r0 -> name, as above; r2 = the status if it cannot be read
/ out:   nothing
/ keeps: r2-r5
open:
	mov	r0,-(sp)
1:	tst	paste_active		/ or the shell would get the rest of a paste
	beq	1f
	jsr	pc,in_byte
	bcc	1b
1:	jsr	pc,echo_restore
	mov	in_descriptor,r0
	beq	1f
	jsr	pc,sys_close
1:	clr	in_descriptor
	clr	in_left
	clr	in_ended
	clr	source_number
	mov	$standard,in_name
	mov	(sp)+,r0
	jsr	pc,flag_is_stdio
	bne	2f
	mov	$standard,r0
	com	piped
	bne	4f
	jsr	r5,die_usage; <cannot be two files at once\0>; .even
2:	mov	r0,in_name
	jsr	pc,sys_open
	bcs	5f
	mov	r0,in_descriptor
	bne	3f
	com	piped			/ standard input was closed, and this has its place
3:	mov	$file_scratch,r1
	jsr	pc,file_readable
	bcs	5f
4:	clr	r0
	jmp	in_open
5:	mov	r0,r1
	mov	in_name,r0
	jmp	die_with

/ source_line: read the next line into the page, and count it.
/ in:    nothing
/ out:   carry set if there is none
/ keeps: r2-r5
source_line:
	mov	$source_page,r0

/ line_at: the same, at any even place in it.
/ in:    r0 -> the place
/ out:   r0 = the line's length
line_at:
	jsr	r5,save_regs
	mov	r0,r3
	cmp	source_reader,$utf16_choose
	bne	1f
	jsr	pc,utf16_choose
	mov	r0,source_reader
1:	inc	source_number
	mov	r3,r0
	mov	$source_page+PAGE,r1
	sub	r0,r1
	mov	source_reader,r2
	jmp	ssh_line

/ source_armor: read the input to its end.  Keep in the page what fits from a BEGIN line on;
/ and before that, the start of the first line that is not blank.
/ source_armor_from: the same, once source_line has read the BEGIN line.
/ in:    r3 -> the line's label
/ out:   the page holds a string
/ keeps: r2-r5
source_armor:
	jsr	r5,save_regs
	mov	$source_page,r4		/ r4 -> the place of the next line
1:	mov	r4,r0
	jsr	pc,line_at
	bcs	done
	mov	r0,r2
	mov	r4,r0
	jsr	pc,source_is_begin
	bcc	keep
	cmp	r4,$source_page
	bne	1b
	mov	r4,r0
2:	tstb	(r0)
	beq	1b
	cmpb	(r0)+,$40
	blos	2b
	cmp	r2,$SAMPLE
	blos	3f
	mov	$SAMPLE,r2
3:	jsr	pc,end_line
	br	1b

source_armor_from:
	jsr	r5,save_regs
	mov	$source_page,r4
	mov	r4,r0
	jsr	pc,str_length
	mov	r0,r2
keep:	jsr	pc,end_line
	mov	r4,r0
	jsr	pc,line_at
	mov	r0,r2
	bcc	keep
done:	clrb	(r4)
	rts	pc

/ end_line: keep a line, with one or two newlines after it, unless that would fill the page.
/ in:    r4 -> it, r2 = its length
/ out:   r4 -> the place of the next
/ keeps: r2, r3, r5
end_line:
	add	r2,r4
	cmp	r4,$source_page+PAGE-6
	blos	1f
	mov	$source_page+PAGE-6,r4
1:	movb	$'\n,(r4)+
	bit	$1,r4
	bne	1b
	rts	pc

/ source_is_begin: ask whether a line has the start of some armor.
/ in:    r0 -> the line, r3 -> the armor's label
/ out:   carry set if it has not
/ keeps: r2-r5
source_is_begin:
	mov	$ssh_begin,r1
	jsr	pc,text_search
	bcs	1f
	mov	r1,r0
	mov	r3,r1
	jmp	text_search
1:	rts	pc

/ source_fault: refuse a key's file.
/ in:    r0 -> cause, r1 -> advice or 0
/ out:   does not return
/ keeps: nothing
source_fault:
	mov	r0,r5
	mov	r1,err_hint
	mov	in_name,r0
	jmp	die_usage

/ source_hint_line: have the next message end by naming a line.
/ in:    r1 = its number
/ out:   nothing
/ keeps: r2-r5
source_hint_line:
	jsr	r5,save_regs
	mov	$where,err_sequel
	mov	$digits,r0
	clr	r2
	jmp	str_decimal

.data
standard: <standard input\0>
where:	<see line >
digits:	<\0\0\0\0\0\0>
.even

.bss
piped:	.=.+2			/ not 0 once standard input has been used
source_reader: .=.+2
source_number: .=.+2		/ of the last line read
source_page: .=.+PAGE
