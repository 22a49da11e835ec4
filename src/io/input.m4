include(config/platform.m4)dnl
/ The command's one input.  A failed read ends the program.  The end, once
/ seen, stays seen, so a terminal needs only one ^D.
/
/ source.m4 chooses the input, and has its buffer and in_check.

.globl	in_read, in_byte, in_peek, in_ahead, in_skip, in_left, in_ended

/ in_read: read some bytes; fewer than were asked for only at the end.
/ in:    r0 -> room, r1 = count
/ out:   r0 = bytes read
/ keeps: r2-r5
in_read:
	jsr	r5,save_regs
	mov	r1,-(sp)
	mov	r1,r3			/ r3 = bytes yet to read, r4 -> their place
	mov	r0,r4
	br	3f
1:	mov	in_left,r2
	beq	4f
	cmp	r2,r3
	blos	2f
	mov	r3,r2
2:	sub	r2,in_left
	mov	r4,r0
	mov	next,r1
	jsr	pc,mem_copy
	mov	r1,next
5:	add	r2,r4
	sub	r2,r3
3:	tst	r3
	bne	1b
6:	mov	(sp)+,r0
	sub	r3,r0
	rts	pc

IF(files)
4:	tst	in_buffered
	beq	4f
	jsr	pc,fill
	bne	1b
	br	6b
ENDIF
4:	mov	r4,r1
	mov	r3,r2
	jsr	pc,fetch
	mov	r0,r2
	bne	5b
	br	6b

/ in_peek: look at the next bytes of the input.
/ in:    r1 = count, at most the room before the buffer
/ out:   r0 -> the bytes, r1 = how many there are
/ keeps: r2-r5
in_peek:
	mov	r1,-(sp)
1:	cmp	in_left,(sp)
	bhis	2f
	jsr	pc,fill
	bne	1b
	mov	in_left,(sp)
2:	mov	(sp)+,r1
	mov	next,r0
	rts	pc

/ in_ahead: look at all the bytes that have arrived, and wait for no more.
/ in:    nothing
/ out:   r1 -> the bytes, r2 = how many there are
/ keeps: r0, r3-r5
in_ahead:
	mov	next,r1
	mov	in_left,r2
	rts	pc

/ in_skip: take bytes that in_peek or in_ahead has shown.
/ in:    r1 points past them
/ out:   nothing
/ keeps: r0-r5
in_skip:
	add	next,in_left
	sub	r1,in_left
	mov	r1,next
	rts	pc

/ in_byte: read one byte.
/ in:    nothing
/ out:   r0 = 0..255.; carry set at the end
/ keeps: r2-r5
in_byte:
	dec	in_left
	bmi	1f
	mov	next,r1
	clr	r0
	bisb	(r1)+,r0
	mov	r1,next
	rts	pc
1:	clr	in_left
	jsr	pc,fill
	bne	in_byte
	sec
	rts	pc

/ fill: one read into the buffer.  What is unread moves to just before it.
/ in:    in_left = at most the room there
/ out:   Z set at the end
/ keeps: r2-r5
fill:
	jsr	pc,1f
	add	r0,in_left
	tst	r0
	rts	pc
1:	jsr	r5,save_regs
	mov	in_left,r2
	mov	in_room,r0
	sub	r2,r0
	mov	next,r1
	mov	r0,next
	jsr	pc,mem_copy
	mov	r0,r1
	mov	in_room_size,r2

/ fetch: one read from the descriptor.
/ in:    r1 -> room, r2 = count
/ out:   r0 = bytes read, 0 at the end
/ keeps: r2-r5
fetch:
	jsr	r5,save_regs
	clr	r0
	tst	in_ended
	bne	3f
	mov	in_terminal,paste_active
	mov	r1,r4
	mov	in_descriptor,r0
	jsr	pc,sys_read
	bcs	4f
	mov	r0,r3
	bne	1f
	inc	in_ended
1:	tst	in_terminal
	beq	1f
	mov	r4,r1
	jsr	pc,paste_watch
IF(files tape32)
1:	mov	r3,r0
	jsr	pc,progress_count
IF(files)
	jsr	pc,in_check
ENDIF
1:	mov	r3,r0
3:	rts	pc
4:	mov	in_name,r1
	jmp	die_errno

.bss
in_ended: .=.+2
next:	.=.+2			/ the next byte in the buffer,
in_left: .=.+2			/   and how many are unread
