include(config/platform.m4)dnl
/ The overlay: "msg_text", the room for one message, begins here, and the output's buffer
/ follows it.  They cover the objects that are linked next, up to last.s.  Those hold
/ the usage and all that -p and -s need, and have finished before any text is read,
/ but for a file's first few bytes.  So they take no memory from a machine that has
/ none to spare.

.globl	msg_text

IF(tape16 tape32)
/ A tape's program must last from one command to the next, so it has no overlay.
.bss
	.=.+2			/ a message's tag comes before its text
msg_text: .=.+SE_TEXT+TAG_SIZE

IF(files)
.globl	out_buffer, overlay_start

ROOM = SE_TEXT+TAG_SIZE+OUT_ROOM
SLACK = 32.			/ what those objects lack of that, and at least SE_HEADER

	.=.+2			/ a message's tag comes before its text
msg_text: .=.+SLACK
out_buffer = msg_text+SE_TEXT+TAG_SIZE

/ overlay_start: see that the room is large enough, and have exit_clean wipe it.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
overlay_start:
	mov	$msg_text+ROOM,r0
	cmp	r0,$overlay_end
	bhi	1f
	mov	$msg_text-2,exit_wipe_extra
	mov	r0,exit_wipe_extra+2
	rts	pc
1:	clr	r0
	jsr	r5,die_io; <raise SLACK in overlay/first.m4\0>; .even
ENDIF
