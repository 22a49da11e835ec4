/ The directories that a call has entered, at either end.  file_path leads through them.

.globl	tree_start, tree_reset, tree_is_directory, tree_follow, tree_may_enter, tree_make
.globl	tree_enter, tree_leave, tree_next, tree_depth

DEEPEST = 20.
POSITION = 4			/ the bytes of one

/ tree_start: go to the directory of -d, or end the program; and have exit_clean wipe file_path.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
tree_start:
	mov	$file_path,exit_wipe_extra
	mov	$file_path+PATH_SIZE,exit_wipe_extra+2
	mov	flag_d,r0
	beq	1f
	jsr	pc,sys_change_dir
	bcc	1f
	mov	flag_d,r1
	jmp	die_errno
1:	tst	flag_f
	beq	2f
	mov	$root,r0
	jsr	pc,describe
	bcs	2f			/ the pack has none
	mov	$dot,r0
	mov	$message_buffer,r1
	jsr	pc,sys_describe_name
	mov	$file_scratch,r0
	mov	$message_buffer,r1
	jsr	pc,file_same
	bne	2f
	mov	$not_root,barred	/ new files below it could take the system over
	tst	flag_a
	beq	2f
	clr	r0
	mov	barred,r5
	jmp	die_usage
2:	rts	pc

/ tree_reset: leave every directory, and wipe their names.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
tree_reset:
	clr	tree_depth
	mov	$file_path,r0
	mov	r0,name_place
	mov	$PATH_SIZE,r1
	jmp	mem_wipe

/ tree_is_directory: ask whether file_path is a directory, and no symbolic link.
/ tree_follow: or whether it leads to one.
/ in:    nothing
/ out:   Z set if so
/ keeps: r2-r5
tree_is_directory:
	mov	$file_path,r0
	jsr	pc,sys_is_link
	tst	r0
	bne	2b
tree_follow:
	mov	$file_path,r0
	jsr	pc,describe
	cmp	file_scratch+F_KIND,$K_DIRECTORY
	rts	pc

/ describe: describe a file in file_scratch.
/ in:    r0 -> its name
/ out:   on failure carry set, and it is taken for a plain one
/ keeps: r2-r5
describe:
	mov	$file_scratch,r1
	clr	F_KIND(r1)
	jmp	sys_describe_name

/ tree_may_enter: see that one more directory may be entered.
/ in:    nothing
/ out:   carry set, r0 -> reason, if not
/ keeps: r1-r5
tree_may_enter:
	mov	barred,r0
	bne	1f
	mov	$too_deep,r0
	cmp	tree_depth,$DEEPEST*POSITION
	beq	1f
	clc
	rts	pc
1:	sec
2:	rts	pc

/ tree_make: make the directory file_path, unless it is there, and enter it.
/ tree_enter: only enter it, once tree_may_enter has allowed that.
/ tree_leave: leave the last that was entered, which file_path then names.
/ in:    nothing
/ out:   r0 and r1 = the empty message; or carry set, r0 -> reason
/ keeps: r3-r5
tree_make:
	jsr	pc,tree_may_enter
	bcs	2b
	jsr	pc,tree_is_directory
	beq	tree_enter
	jsr	pc,receive_vacant
	bcs	2b
	mov	$file_path,r0
	jsr	pc,sys_make_dir
	bcs	2b
tree_enter:
	mov	name_place,r0
1:	tstb	(r0)+
	bne	1b
	movb	$57,-1(r0)
	mov	r0,name_place
	mov	tree_depth,r0
	clr	positions(r0)
	clr	positions+2(r0)
	add	$POSITION,tree_depth
	br	1f
tree_leave:
	sub	$POSITION,tree_depth
	mov	name_place,r0
	clrb	-(r0)
	jsr	pc,name_back
1:	jmp	answerer_send_empty

/ tree_next: give the next name in the last directory that was entered.  That is not kept
/ open, since V6 has only 15 descriptors.
/ in:    nothing
/ out:   r0 and r1 as for message_send: D and the name, or at the end E; or carry set,
/        r0 -> reason
/ keeps: r2-r5
tree_next:
	jsr	r5,save_regs
	clrb	*name_place
	mov	$file_path,r0
	jsr	pc,sys_open
	bcs	3f
	mov	r0,file_descriptor	/ for file_abandon to close
	mov	tree_depth,r4
	add	$positions-POSITION,r4
1:	mov	file_descriptor,r0
	mov	(r4),r1
	mov	2(r4),r2
	jsr	pc,sys_seek
	bcs	3f
	mov	file_descriptor,r0
	mov	$message_buffer,r1
	jsr	pc,sys_read_dir
	bcs	3f
	tst	r0
	beq	4f
	add	r0,(r4)
	adc	2(r4)
	mov	r1,r0			/ pass over "", "." and ".."
	cmpb	(r0),$'.
	bne	2f
	inc	r0
	cmpb	(r0),$'.
	bne	2f
	inc	r0
2:	tstb	(r0)
	beq	1b
	clr	r0
	jsr	pc,message_text
	mov	$'D,r0
3:	rts	pc
4:	mov	$'E,r0
	clr	r1
	rts	pc

.data
dot:	<.\0>
root:	</\0>
not_root: <the root is not served; choose a directory with -d\0>
too_deep: <more than 20 directories deep\0>
.even

.bss
barred:	.=.+2			/ -> why no directory may be entered, or 0
tree_depth: .=.+2		/ POSITION for each that has been,
positions: .=.+[DEEPEST*POSITION]	/   and where its next entry is
