/ In place of the group FILTER, whose headers hold here too, for a command
/ that has no one input and output.

.globl	in_name, in_status, out_name, out_shown, out_start, out_write
.globl	paste_active, paste_skip, echo_restore

/ out_write: in, out and keeps: see output.m4.
out_write:
	jsr	r5,save_regs
	mov	r1,r2
	mov	r0,r1
	mov	$1,r0
	jsr	pc,file_write_all
	bcc	1f
	mov	out_name,r1
	jmp	die_errno

/ paste_skip: in, out and keeps: as for err_warn.
paste_skip:
	jmp	err_warn

/ out_start, echo_restore: there is nothing to do.
/ in and out: nothing
/ keeps: r0-r5
out_start:
echo_restore:
1:	rts	pc

.data
in_name: 1f
out_name: 2f
1:	<standard input\0>
2:	<standard output\0>
.even

.bss
in_status: .=.+F_BYTES
out_shown: .=.+2
paste_active: .=.+2
