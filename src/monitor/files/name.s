/ Files by name.  There is one directory.  The pack's own files have a
/ slash in their names, and cannot be made, changed or removed from here.

.globl	name_open, name_find, name_unlink, name_rename, name_same, name_next_slot
.globl	name_subject

REGULAR	= 100000
UMASK	= 22

/ name_same: compare strings.
/ in:    r0, r1 -> strings
/ out:   carry set if they differ
/ keeps: r0-r5
name_same:
	mov	r0,-(sp)
	mov	r1,-(sp)
1:	cmpb	(r0),(r1)+
	sec
	bne	1f
	tstb	(r0)+
	bne	1b
1:	mov	(sp)+,r1
	mov	(sp)+,r0
3:	rts	pc

/ pathname: check a name, and drop any "./" from its front.  A command that
/ names the file which its ">" is to replace ends here.
/ in:    r0 -> path
/ out:   r0 -> name, which is now the subject of any complaint
/ keeps: r2-r5
pathname:
	mov	r0,name_subject
	mov	r0,r1
1:	mov	r1,r0
	cmpb	(r1)+,$'.
	bne	1f
	cmpb	(r1)+,$'/
	beq	1b
1:	mov	r0,r1
	tstb	(r1)
	beq	absent
1:	tstb	(r1)+
	bne	1b
	sub	r0,r1
	cmp	r1,$NAMELEN
	bhi	2f
	jsr	pc,holder
	cmp	r1,mon_stdout
	bne	3b
	mov	$shell_same_file,r0
	jmp	shell_reload
2:	fail_ENAMETOOLONG
absent:
	fail_ENOENT

/ holder: find the slot in which a file is open.
/ in:    r0 -> name
/ out:   r1 -> slot, or with carry set past them all
/ keeps: r0, r2-r5
holder:
	jsr	r5,save_regs
	mov	mon_stdin,r4
1:	cmp	(r4),$FILE
	bne	2f
	mov	r4,r1
	add	$f_name,r1
	jsr	pc,name_same
	bcc	3f
2:	jsr	pc,name_next_slot
	blo	1b
	sec
3:	mov	r4,r1
	rts	pc

/ name_next_slot: step to the next descriptor's slot.
/ in:    r4 -> slot
/ out:   r4 -> the next; carry set if there is one
/ keeps: r0-r3, r5
name_next_slot:
	add	$SLOT,r4
	cmp	r4,mon_slots_end
	rts	pc

/ alterable: as pathname, but fail unless the name is a user's to change.
/ in:    r0 -> path
/ out:   r0 -> name
/ keeps: r2-r4
alterable:
	jsr	pc,pathname
	jsr	pc,dev_find
	bcc	denied
	mov	r0,r5

/ own: fail unless a file's name is a user's.
/ in:    r5 -> name
/ out:   nothing
/ keeps: r0-r4
own:
	jsr	pc,foreign
	bcc	1f
denied:
	fail_EACCES

/ foreign: has a name a slash in it?
/ in:    r5 -> name
/ out:   carry set if it has
/ keeps: r0-r4
foreign:
	tstb	(r5)
	beq	1f
	cmpb	(r5)+,$'/
	bne	foreign
	sec
1:	rts	pc

/ name_open: fill a slot.  Nothing is written: a file to be made or truncated is
/ a new one, which takes the name when it is committed.
/ in:    r0 -> path, r1 = flags, r2 = mode, r4 -> slot
/ out:   nothing
/ keeps: r2-r5
name_open:
	jsr	r5,save_regs
	mov	r1,r3
	inc	r3		/ r3 = the flags, with MAYREAD and MAYWRITE
	jsr	pc,pathname
	mov	r0,r5		/ r5 -> the name, r2 = the mode
	mov	r4,r0
	mov	$f_name,r1
	jsr	pc,mem_wipe
	mov	r5,r1
1:	movb	(r1)+,(r0)+
	bne	1b
	movb	r3,f_may(r4)

	mov	r5,r0
	jsr	pc,*mon_device_hook
	bcs	1f
	jsr	pc,exclude
	cmp	r4,mon_stdin
	blo	6f		/ the spare slot: stat needs no tape
	jsr	pc,dev_ready
	br	6f

1:	jsr	pc,holder
	bcs	1f
	tstb	f_state(r1)
	beq	1f
	jsr	pc,exclude
	fail_ETXTBSY		/ it is still being written
1:	jsr	pc,tar_lookup
	bcc	1f
	bit	$O_CREAT,r3
	beq	absent
	jsr	pc,foreign
	bcs	absent
	bic	$177000+UMASK,r2
	bis	$400,r2		/ mode 0 would be free space
	movb	$NEW_FILE,f_state(r4)
	br	4f

1:	jsr	pc,exclude
	bit	$MAYWRITE,r3
	beq	1f
	jsr	pc,own
	bit	$O_TRUNC,r3
	bne	2f
	cmp	r1,$1
	beq	2f		/ an empty file has no room to write in
1:	mov	r0,f_head(r4)
	mov	r1,f_room(r4)
	jsr	r5,tar_get_octal; SIZE_FIELD
	mov	r0,f_size(r4)
	mov	r1,f_size+2(r4)
	br	3f
2:	movb	$REPLACEMENT,f_state(r4)
3:	mov	tar_mode,r2
4:	bis	$REGULAR,r2
	mov	$FILE,r1
6:	mov	r1,(r4)
	mov	r2,f_mode(r4)
1:	rts	pc

/ exclude: the file exists, so fail if it must not.
/ in:    r3 = flags
/ out:   nothing
/ keeps: r0-r5
exclude:
	bit	$O_EXCL,r3
	beq	1b
	fail_EEXIST

/ name_find: the slot that has a file open, or else the spare one, filled.
/ changing: likewise, for a file that must be a user's to change.
/ in:    r0 -> path
/ out:   r4 -> slot, r5 -> name
/ keeps: r2, r3
changing:
	jsr	pc,alterable
name_find:
	jsr	pc,pathname
	mov	r0,r5
	jsr	pc,holder
	mov	r1,r4
	bcc	1b
	mov	cache_buffer,r4
	add	$512.,r4
	clr	r1
	br	name_open

/ disown: take a name away from the slots that have it.  They stay open.
/ in:    r0 -> name
/ out:   nothing
/ keeps: r0, r2-r5
disown:
	jsr	pc,holder
	bcs	1b
	clrb	f_name(r1)
	br	disown

/ name_unlink: remove a file.
/ in:    r0 -> path
/ out:   r0 = 0
/ keeps: r2, r3
name_unlink:
	jsr	pc,changing
	mov	r5,r0
	jsr	pc,disown
	clr	r1
	jsr	pc,tar_purge
2:	clr	r0
	rts	pc

/ name_rename: give a file another name, replacing any file that has it.
/ in:    r0 -> the old path, r1 -> the new
/ out:   r0 = 0
/ keeps: nothing
name_rename:
	mov	r0,r2
	mov	r1,r0
	jsr	pc,alterable
	mov	r0,r3
	mov	r2,r0
	jsr	pc,changing
	jsr	pc,space_commit
	mov	r5,r0
	jsr	pc,disown
	mov	r3,r0
	jsr	pc,disown
	mov	r4,r1
	add	$f_name,r1
1:	movb	(r0)+,(r1)+
	bne	1b
	bisb	$CHANGED,f_state(r4)
	jsr	pc,space_commit
	br	2b

.bss
name_subject: .=.+2		/ -> the name to blame for a failure
