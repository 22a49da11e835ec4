include(config/platform.m4)dnl
/ The command's one output.  A failed write ends the program.  A named file
/ is written as a draft, and takes its name only when it is whole.

.globl	out_open, out_write, out_place, out_placed, out_flush, out_close
.globl	out_name, out_terminal

IF(tape16 tape32)
/ out_open, out_place, out_placed, out_write, out_flush, out_close: as below, for a device
/ that gets each byte at once.  Its descriptor is the address of its name.
out_open:
	jsr	pc,flag_is_stdio
	beq	1f
	mov	r0,out_name
	jsr	pc,sys_open_output
	bcs	2f
	mov	r0,out_name
1:	mov	out_name,r0
	jsr	pc,sys_is_terminal
	mov	r0,out_terminal
out_place:
	mov	$line,r0
out_flush:
out_close:
	rts	pc
2:	mov	out_name,r1
	jmp	die_errno
out_placed:
	mov	r0,r1
	mov	$line,r0
	sub	r0,r1
out_write:
	jsr	r5,save_regs
	mov	r1,r2
	mov	r0,r1
	mov	out_name,r0
	jmp	sys_write

.bss
out_name: .=.+2
out_terminal: .=.+2
line:	.=.+66.

IF(tape32)
.globl	out_vacant, out_create

.text

/ out_vacant, out_create: as below.  The key comes into being as it is written.
out_vacant:
	mov	r0,-(sp)
	jsr	pc,sys_create
	bcs	1f
	mov	r0,out_name
	tst	(sp)+
out_create:
	rts	pc
1:	mov	r0,r5
	mov	(sp),r0
	jmp	die_usage

IF(files)
.globl	out_start, out_vacant, out_create, out_private, out_shown

/ out_start: notice a closed standard output, before some file takes its place.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
out_start:
	mov	descriptor,r0
	mov	$status,r1
	jsr	pc,sys_describe
	bcc	1f
	mov	$-1,descriptor
1:	rts	pc

/ out_open: choose the output, after the input and the keys.
/ in:    r0 -> name; 0 or "-" is standard output; r1 = the mode of a new file;
/        r2 -> a routine to protect more files, in case the output is a plain one
/ out:   out_name and out_terminal describe it
/ keeps: r2-r5
out_open:
	jsr	r5,save_regs
	mov	r1,r4
	jsr	pc,flag_is_stdio
	beq	4f
	mov	r0,out_name
	clr	r3			/ r3 -> the file that is replaced
	mov	$status,r1
	jsr	pc,sys_describe_name
	bcc	2f
	cmp	r0,$err_no_such_file
	beq	3f
	br	broken
2:	jsr	pc,check
	mov	out_name,r0		/ this refuses what may not be written
	jsr	pc,sys_open_output
	bcs	broken
	mov	r0,descriptor
	mov	$status,r3
	tst	F_KIND(r3)
	bne	4f			/ a device is written directly
	mov	descriptor,r0
	jsr	pc,sys_close
3:	mov	out_name,r0
	mov	r4,r1
	mov	r3,r2
	jsr	pc,sys_draft
	bcs	broken
	mov	r0,descriptor
	inc	drafting
	clr	status+F_KIND		/ K_PLAIN, whatever standard output is
	rts	pc

4:	mov	descriptor,r0		/ even /dev/stdout may turn out to be a file
	mov	$status,r1
	jsr	pc,sys_describe
	bcs	broken
	jsr	pc,check
	mov	descriptor,r0
	jsr	pc,sys_is_terminal
	mov	r0,out_terminal
	bne	5f
	mov	$status,r0
	jsr	pc,record_room
	bcs	4f			/ the records will be small
	tst	r0
	beq	5f
	mov	r0,room
	mov	r0,next
	add	$RECORD,r0
	mov	r0,limit
4:	inc	buffered
5:	rts	pc

broken:
	mov	out_name,r1
	jmp	die_errno

/ check: refuse an output that is the input or is protected, under any name.
/ in:    status describes the output; r2 as for out_open
/ out:   nothing
/ keeps: r2-r5
check:
	tst	status+F_KIND
	bne	2f
	jsr	pc,(r2)
	mov	$status,r0
	mov	$in_status,r1
	jsr	pc,file_same
	bne	1f
	mov	out_name,r0
	jsr	r5,die_usage; <input and output are the same file\0>; .even
1:	jsr	pc,secret_lookup
	beq	2f
	mov	r0,r5
	mov	out_name,r0
	jmp	die_usage
2:	rts	pc

/ out_vacant: refuse a name for a new key if it is in use.
/ in:    r0 -> name
/ out:   out_name -> it
/ keeps: r2-r5
out_vacant:
	mov	r0,out_name
	mov	$status,r1
	jsr	pc,sys_describe_name
	bcc	taken
	rts	pc

/ out_create: after out_vacant, make the key's file, of mode 0600.  Call it when
/ the key is ready, since a kill would leave an empty file in the way.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
out_create:
	mov	out_name,r0
	jsr	pc,sys_create
	bcs	1f
	mov	r0,descriptor
	clr	status+F_KIND
	rts	pc
1:	cmp	r0,$err_exists
	jne	broken
taken:
	mov	out_name,r0
	jsr	r5,die_usage; <already exists; a key is never overwritten\0>; .even

/ out_private: after out_open, make a file that the shell opened fit for a key.
/ If it is another user's, warn.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
out_private:
	tst	status+F_KIND
	bne	1f
	bit	$77,status+F_RIGHTS
	beq	1f
	mov	descriptor,r0
	jsr	pc,sys_make_private
	bcc	1f
	mov	r0,r1
	mov	out_name,r0
	cmp	r1,$err_no_such_file
	beq	2f
	mov	$exposed,r1
	jmp	err_warn
1:	rts	pc
2:	jsr	r5,die_usage; <others can read it; use -o\0>; .even

/ out_write: write some bytes.
/ in:    r0 -> bytes, r1 = count
/ out:   nothing
/ keeps: r2-r5
out_write:
	jsr	r5,save_regs
	mov	r0,r3
	mov	r1,r4
	tst	buffered
	bne	1f
	jsr	pc,out_flush
	mov	r3,r1
	mov	r4,r2
	br	put
1:	mov	next,r0
	mov	r3,r1
	mov	limit,r2
	sub	r0,r2
	cmp	r4,r2
	blo	2f
	jsr	pc,mem_copy
	mov	r0,next
	mov	r1,r3
	sub	r2,r4
	jsr	pc,out_flush
	br	1b
2:	mov	r4,r2
	jsr	pc,mem_copy
	mov	r0,next
	rts	pc

/ out_place: find where a line may be made, in the buffer itself.
/ in:    nothing
/ out:   r0 -> room for 66 bytes
/ keeps: r1-r5
out_place:
	mov	next,r0
	rts	pc

/ out_placed: write what was made there.  Only a full buffer goes out.
/ in:    r0 points past it
/ out:   nothing
/ keeps: r2-r5
out_placed:
	mov	r0,next
	sub	limit,r0
	bhis	1f
	rts	pc
1:	jsr	r5,save_regs
	mov	r0,r2
	mov	limit,next
	jsr	pc,out_flush
	mov	room,r0
	mov	limit,r1
	jsr	pc,mem_copy
	mov	r0,next
	rts	pc

/ out_flush: write what is in the buffer.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
out_flush:
	jsr	r5,save_regs
	mov	room,r1
	mov	next,r2
	sub	r1,r2
	mov	r1,next
put:	mov	out_terminal,out_shown
	mov	descriptor,r0
	jsr	pc,file_write_all
	bcs	2f
	rts	pc
2:	jmp	broken

/ out_close: finish the output.  A file is on the disk before it counts.  That
/ leaves close nothing to report, and a tape's reports rubbish.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
out_close:
	jsr	pc,out_flush
	mov	descriptor,r0
	tst	status+F_KIND
	bne	3f
	tst	drafting
	bne	1f
	jsr	pc,sys_settle
	br	4f
1:	jsr	pc,sys_replace
4:	bcs	2b
3:	clr	sys_unfinished
	mov	descriptor,r0
	jmp	sys_close

.data
descriptor: 1
room:	out_buffer		/ the buffer in use,
next:	out_buffer		/   the place for the next byte,
limit:	out_buffer+OUT_BUFFER	/   and its end
out_name: 1f
1:	<standard output\0>
exposed: <others can read this key\0>
.even

.bss
out_terminal: .=.+2
out_shown: .=.+2		/ 1 once some output has gone to a terminal
drafting: .=.+2
status:	.=.+F_BYTES
buffered: .=.+2			/ 1 if every write must fill the buffer, but the last
ENDIF
