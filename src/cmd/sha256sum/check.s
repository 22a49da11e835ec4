/ sha256sum -c: check the files that a list names.

.globl	check

/ check: do the job, for one list.
/ in:    r0 -> its name
/ out:   nothing
/ keeps: r2-r5
check:
	jsr	r5,keep
	mov	r0,r4
	jsr	pc,open_named
	bcs	4f
	mov	r0,in_descriptor
	mov	$standard,in_name
	mov	r4,r0
	jsr	pc,is_standard
	beq	1f
	mov	r4,in_name
1:	clr	in_ended
	clr	list_form
	clr	r0
	jsr	pc,in_open
	mov	$counts,r0
	mov	$counts_end-counts,r1
	jsr	pc,wipe

	clr	r5			/ r5 = 1 once a line has been good
1:	jsr	pc,list_line
	bcs	3f
	jsr	pc,list_parse
	bcs	2f
	cmp	in_name,r4		/ standard input cannot be both
	beq	5f
	jsr	pc,is_standard
	beq	2f
5:	jsr	pc,check_file
	mov	$1,r5
	br	1b
2:	add	$1,malformed; adc malformed+2
	br	1b

3:	jsr	pc,close_named
	tst	r5
	bne	summary
	mov	$1,status
	mov	in_name,r0
	mov	$no_lines,r1
	jmp	warn
4:	rts	pc

/ summary: warn of each kind of fault that the list has had.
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
3:	mov	$buffer,r0
	jsr	pc,decimal
	mov	r3,r1
	mov	$-1,r2
	jsr	pc,append
	mov	$warning,r0
	mov	$buffer,r1
	jsr	pc,warn
4:	tst	(r5)+
	cmp	r4,$counts_end
	blo	1b
	rts	pc

/ check_file: compare a file with its stated digest, and write the verdict.
/ in:    r0 -> its name
/ out:   nothing
/ keeps: r2-r5
check_file:
	jsr	r5,keep
	mov	r0,r4
	mov	$unread,r3
	mov	$not_read,r5
	jsr	pc,digest_file
	bcs	1f
	mov	$mismatched,r3
	mov	$wrong,r5
	mov	$digest,r0
	mov	$stated,r1
	mov	$32.,r2
	jsr	pc,differ
	bcs	1f
	mov	$ok,r5
	br	2f
1:	add	$1,(r3)+; adc (r3)
	mov	$1,status
2:	mov	$newline,r1
	jsr	pc,line_begin
	mov	r5,r1
	jmp	line_end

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
standard: <standard input\0>
ok:	<: OK\0>
wrong:	<: FAILED\0>
not_read: <: FAILED open or read\0>
.even

.bss
counts:
malformed: .=.+4
unread:	.=.+4
mismatched: .=.+4
counts_end:
