include(config/platform.m4)dnl
/ Where the command's one input comes from: a file, or a device.

.globl	in_open, in_name, in_status, in_terminal, in_descriptor
.globl	in_room, in_room_size, in_buffer, IN_BUFFER

/ in_open: choose the input.
/ in:    r0 -> name; 0 or "-" is standard input
/ out:   in_name, in_status and in_terminal describe it
/ keeps: r2-r5
in_open:
	jsr	pc,flag_is_stdio
	beq	1f
	mov	r0,in_name
	jsr	pc,sys_open
	bcs	broken
	mov	r0,in_descriptor
1:	mov	in_descriptor,r0
	jsr	pc,sys_is_terminal
	mov	r0,in_terminal
IF(tape16 tape32)
	rts	pc
IF(files)
	mov	in_descriptor,r0
	mov	$in_status,r1
	jsr	pc,file_readable
	bcs	broken
	mov	in_terminal,in_buffered
	bne	1f
	mov	$in_status,r0
	jsr	pc,record_room
	bcs	starved
	mov	r0,in_buffered
	beq	1f
	mov	r0,in_room
	mov	$RECORD_ROOM,in_room_size
1:	mov	in_descriptor,r0	/ standard input need not be at its start
	tst	in_status+F_KIND
	bne	2f
	jsr	pc,sys_tell
	bcs	broken
	mov	r0,origin
	mov	r1,origin+2
2:	rts	pc

starved:
	mov	$err_no_memory,r0
ENDIF
broken:
	mov	in_name,r1
	jmp	die_errno

IF(tape16 tape32)
IN_BUFFER = 72.			/ a line of armor
PEEK = SE_MAGIC			/ the most that in_peek looks at

.data
in_status = .-F_KIND
	K_STREAM

.bss
in_descriptor:			/ is the address of a device's name
in_name: .=.+2

IF(files)
.globl	in_rewind, in_length, in_check, in_buffered

IN_BUFFER = 512.
PEEK = 66.

/ in_rewind: go back to the start of a plain file.  From here on, a change
/ to the file ends the program before any changed byte is used.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
in_rewind:
	jsr	r5,save_regs
	mov	in_descriptor,r0
	mov	origin,r1
	mov	origin+2,r2
	jsr	pc,sys_seek
	bcs	broken
	clr	in_left
	clr	in_ended
	inc	watching
	jmp	progress_end

/ in_length: the size of a plain file, from where reading began.
/ in:    nothing
/ out:   r0 = the low word, r1 = the high word
/ keeps: r2-r5
in_length:
	mov	in_status+F_SIZE,r0
	mov	in_status+F_SIZE+2,r1
	sub	origin,r0
	sbc	r1
	sub	origin+2,r1
	rts	pc

/ in_check: after each read, end the program if it cannot be trusted.
/ in:    r3 = the bytes read
/ out:   nothing
/ keeps: r3-r5
in_check:
	cmp	r3,$RECORD_ROOM
	bne	1f
	mov	in_descriptor,r0	/ a tape drops the rest of a record in silence
	jsr	pc,sys_is_magtape
	tst	r0
	bne	2f
1:	tst	watching
	beq	1f
	mov	in_descriptor,r0
	mov	$file_scratch,r1
	jsr	pc,sys_describe
	jcs	broken
	mov	$file_scratch+F_SIZE,r0	/ the size and the stamp
	mov	$in_status+F_SIZE,r1
	mov	$F_BYTES-F_SIZE,r2
	jsr	pc,mem_differ
	bcs	3f
1:	rts	pc
2:	mov	in_name,r0
	jsr	r5,die_io; <a record is over 10,240 bytes; read it through dd\0>; .even
3:	mov	in_name,r0
	jsr	r5,die_io; <changed while it was read; pipe it through cat\0>; .even

.data
in_name: 1f
1:	<standard input\0>
.even

.bss
in_descriptor: .=.+2
in_status: .=.+F_BYTES
in_buffered: .=.+2		/ not 0 if every read must go through the buffer
origin:	.=.+4			/ where reading began
watching: .=.+2
ENDIF
in_terminal: .=.+2
	.=.+PEEK
in_buffer: .=.+IN_BUFFER

.data
in_room: in_buffer		/ the buffer in use
in_room_size: IN_BUFFER
