/ A paste is data.  A command that fails in the middle of one reads on to its
/ end, or the shell would take the remaining lines for commands.

.globl	paste_active, paste_armored, paste_watch, paste_skip

/ paste_watch: look at a line from the terminal, for the end of the paste.
/ That is ^D, or if paste_armored is not 0, an END line.
/ in:    r0 = its length, r1 -> it
/ out:   paste_active = 0 if it was the end
/ keeps: r2-r5
paste_watch:
	jsr	r5,save_regs
	mov	r0,paste_active
	tst	paste_armored
	beq	2f
	mov	r1,r3
	mov	r0,r4
	mov	$5,r2
	sub	r2,r4
	blo	2f
1:	mov	r3,r0
	mov	$end,r1
	jsr	pc,mem_differ
	bcc	3f
	inc	r3
	dec	r4
	bpl	1b
2:	rts	pc
3:	clr	paste_active
	rts	pc

/ paste_skip: as err_warn, and then read any paste to its end.  That is not echoed,
/ so the message stays in sight.
/ in:    as for err_warn
/ out:   nothing
/ keeps: r2-r5
paste_skip:
	tst	paste_active
	bne	1f
	jmp	err_warn
1:	jsr	r5,save_regs
	mov	r0,r3
	mov	r1,r4
	jsr	pc,echo_off
	mov	$to_eof,err_sequel
	tst	paste_armored
	beq	1f
	mov	$to_end,err_sequel
1:	mov	r3,r0
	mov	r4,r1
	jsr	pc,err_warn
2:	mov	in_descriptor,r0
	mov	$in_buffer,r1
	mov	$IN_BUFFER,r2
	jsr	pc,sys_read
	bcs	3f
	mov	$in_buffer,r1
	jsr	pc,paste_watch
	tst	paste_active
	bne	2b
3:	rts	pc

.data
end:	<--END>
to_eof:	<skipping to ^D\0>
to_end:	<skipping to the END line or ^D\0>
.even

.bss
paste_active: .=.+2		/ not 0 if a terminal has more for us
paste_armored: .=.+2
