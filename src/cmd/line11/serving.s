/ The answerer's jobs with files and directories.

.globl	files_serve_put, files_serve_get, files_serve_make, files_serve_list, files_serve_leave

SIZE = 4			/ a file's size, in a message

/ files_serve_put and its kin: start those jobs for a caller.
/ in, out and keeps: see answerer.s
files_serve_put:
	mov	r1,r3
	add	$SIZE,r1
	sub	$SIZE,r2
	jsr	pc,served
	bcs	2f
	mov	r5,r0
	mov	r3,r1
	jmp	receive_open

files_serve_get:
	jsr	pc,served
	bcs	2f
	jsr	pc,send_no_link
	bcs	2f
	bit	$LOWER_CASE,r5		/ whoever asks with a capital knows only plain files
	beq	1f
	jsr	pc,tree_follow
	bne	1f
	jsr	pc,tree_may_enter
	bcs	2f
	jsr	pc,tree_enter
	mov	$'M,r0
	rts	pc
1:	mov	$1,r1
	jsr	pc,send_open
	bcs	2f
	com	r5
	bic	r5,r0
	bis	$'F,r0
	mov	$SIZE,r1
	clc
2:	rts	pc

files_serve_make:
	jsr	pc,served
	bcs	2b
	jmp	tree_make

files_serve_list:
	mov	$tree_next,r3
	br	1f
files_serve_leave:
	mov	$tree_leave,r3
1:	mov	$session_not_understood,r0
	neg	r2
	bcs	2b
	cmp	tree_depth,$1
	blo	2b
	jmp	(r3)

/ served: name_check_local, if files are served at all.
/ in, out and keeps: as for that
served:
	cmp	flag_f,$1
	mov	$no_files,r0
	blo	2b
	jmp	name_check_local

.data
no_files: <files are not served here\0>
.even
