/ sha256sum -c: check the files that a list names.

.globl	check_job

/ check_job: do the job, for one list.
/ in:    r0 -> its name
/ out:   nothing
/ keeps: r2-r5
check_job:
	jsr	r5,save_regs
	mov	r0,r4
	clr	r1
	jsr	pc,digest_open
	bcs	4f
	mov	r0,in_descriptor
	mov	$standard,in_name
	mov	r4,r0
	jsr	pc,flag_is_stdio
	beq	1f
	mov	r4,in_name
1:	clr	in_ended
	clr	list_form
	clr	list_order
	clr	matched
	clr	r0
	jsr	pc,in_open
	mov	$counts,r0
	mov	$counts_end-counts,r1
	jsr	pc,mem_wipe

	clr	r5			/ r5 = 1 once a line has been good
1:	jsr	pc,list_line
	bcs	3f
	jsr	pc,list_parse
	bcs	2f
	cmp	in_name,r4		/ standard input cannot be both
	beq	5f
	jsr	pc,flag_is_stdio
	beq	2f
5:	jsr	pc,check_file
	mov	$1,r5
	br	1b
2:	add	$1,malformed; adc malformed+2
	br	1b

3:	jsr	pc,digest_close
	tst	r5
	bne	summary
	mov	$no_lines,r1
list_failed:
	mov	$1,cmd_status
	mov	in_name,r0
	jmp	err_warn
4:	rts	pc

/ summary: warn of each kind of fault that the list has had.  A bad line fails it too,
/ since that may have named a damaged file.
/ in:    nothing
/ out:   nothing
/ keeps: nothing
summary:
	mov	$counts,r4
	mov	$faults,r5
1:	mov	(r4)+,r1
	mov	(r4)+,r2
	mov	(r5)+,r3		/ r3 -> the words for one,
	tst	r2
	bne	2f
	cmp	r1,$1
	blo	4f
	beq	3f
2:	mov	(r5),r3			/   or for more
3:	mov	$1,cmd_status
	mov	$digest_buffer,r0
	jsr	pc,str_decimal
	mov	r3,r1
	mov	$-1,r2
	jsr	pc,str_append
	mov	$warning,r0
	mov	$digest_buffer,r1
	jsr	pc,err_warn
4:	tst	(r5)+
	cmp	r4,$counts_end
	blo	1b
	mov	$none_verified,r1
	cmp	matched,check_ignore_missing
	blo	list_failed
	rts	pc

/ check_file: compare a file with its stated digest, and write the verdict.
/ in:    r0 -> its name
/ out:   nothing
/ keeps: r2-r5
check_file:
	jsr	r5,save_regs
	mov	r0,r4
	mov	$unread,r3
	mov	$not_read,r5
	jsr	pc,may_be_missing
	mov	r4,r0
	jsr	pc,digest_file
	bcc	3f
	tst	r0
	bne	1f
	rts	pc
3:	mov	$mismatched,r3
	mov	$wrong,r5
	mov	$digest_value,r0
	mov	$list_digest,r1
	mov	$32.,r2
	jsr	pc,mem_differ
	bcs	1f
	mov	$ok,r5
	mov	$1,matched
	br	2f
1:	add	$1,(r3)+; adc (r3)
2:	mov	$name_newline,r1
	jsr	pc,name_line_begin
	mov	r5,r1
	jmp	name_line_end

/ may_be_missing: decide whether a file is passed over if it is not there.  It is not if its
/ name may be a slip for one that is: a blank or * comes first, or a blank last, or
/ it has a return or Windows's backslash.
/ in:    r4 -> the name
/ out:   r1 = 1 if so, or 0
/ keeps: r3-r5
may_be_missing:
	mov	r4,r2
	movb	(r2),r0
	mov	$bad_first,r1
	jsr	pc,str_find
	bcc	2f
1:	movb	(r2)+,r0
	mov	$name_escaped,r1
	jsr	pc,str_find
	bcc	2f
	tstb	r0
	bne	1b
	mov	check_ignore_missing,r1
	cmpb	-2(r2),$40
	bhi	3f
2:	clr	r1
3:	rts	pc

.data
faults:	1f; 2f; 3f; 4f; 5f; 6f
1:	< line is improperly formatted\0>
2:	< lines are improperly formatted\0>
3:	< listed file could not be read\0>
4:	< listed files could not be read\0>
5:	< computed checksum did NOT match\0>
6:	< computed checksums did NOT match\0>
warning: <WARNING\0>
no_lines: <no properly formatted checksum lines found\0>
none_verified: <no file was verified\0>
bad_first: < \t*\0>
standard: <standard input\0>
ok:	<: OK\0>
wrong:	<: FAILED\0>
not_read: <: FAILED open or read\0>
.even

.bss
matched: .=.+2			/ 1 once a file of this list has
counts:
malformed: .=.+4
unread:	.=.+4
mismatched: .=.+4
counts_end:
