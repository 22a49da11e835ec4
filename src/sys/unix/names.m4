/ Path names, and those of the one draft.

.globl	unix_resolve, unix_names, unix_last, unix_beside, unix_inside, unix_add
.globl	unix_given, unix_draft, unix_made

SLASH = 57
LINKS = 8.			/ symbolic links that are followed

.text

/ unix_resolve: follow symbolic links, so that a file is replaced, not the link.
/ in:    unix_given -> name; r0 -> the system's readlink, which takes r0-r2;
/        r4, r5 -> NAME_ROOM bytes each
/ out:   the file's own name is at r4; on failure carry set, r0 = errno
/ keeps: r3-r5
unix_resolve:
	mov	r0,-(sp)
	mov	$LINKS,-(sp)
	mov	unix_given,r1
	mov	r4,r0
1:	mov	r4,r2
	add	$PATH_SIZE-1,r2
	jsr	pc,str_append
	mov	$ENAMETOOLONG,r0
	bcs	3f
	mov	r4,r0
	mov	r5,r1
	mov	$PATH_SIZE,r2
	jsr	pc,*2(sp)
	bcs	2f
	add	r5,r0
	clrb	(r0)
	mov	r4,r0
	cmpb	(r5),$SLASH
	beq	4f
	jsr	pc,unix_last
4:	mov	r5,r1
	dec	(sp)
	bpl	1b
	mov	$ELOOP,r0
	sec
	br	3f
2:	mov	r4,r0			/ "" and "directory/" name no file
	jsr	pc,unix_last
	cmpb	(r0),$1
	mov	$ENOENT,r0
3:	bit	(sp)+,(sp)+		/ pop, and leave carry alone
	rts	pc

/ unix_names: as "jsr r5,unix_names", lends the rest of a routine room for two names.
/ in:    r0-r3 pass through to it, and it has r4, r5 -> NAME_ROOM bytes each
/ out:   the routine's r0 and carry
/ keeps: r4, r5
unix_names:
	mov	r4,-(sp)
	mov	r5,-(sp)
	sub	$NAME_ROOM,sp
	mov	sp,r4
	sub	$NAME_ROOM,sp
	mov	sp,r5
	jsr	pc,*2*NAME_ROOM(sp)
	ror	r1			/ keep carry
	add	$2*NAME_ROOM+2,sp
	rol	r1
	mov	(sp)+,r4
	mov	(sp)+,r5
	rts	pc

/ unix_beside, unix_inside: begin a name in a file's directory, or in a directory.
/ in:    r1 -> the name of that, r5 -> NAME_ROOM bytes
/ out:   r0 -> the place of the last part; from unix_inside, on failure carry
/        set, r0 = errno
/ keeps: r3-r5
unix_inside:
	jsr	pc,1f
	bcs	2f
	movb	$SLASH,(r0)+
	rts	pc
2:	mov	$ENAMETOOLONG,r0
	rts	pc
1:	mov	r5,r0
	mov	r5,r2
	add	$PATH_SIZE-1,r2
	jmp	str_append
unix_beside:
	jsr	pc,1b
	mov	r5,r0

/ unix_last: find the last part of a path.
/ in:    r0 -> path
/ out:   r0 points past its last slash, r1 past its NUL
/ keeps: r2-r5
unix_last:
	mov	r0,r1
1:	cmpb	(r1),$SLASH
	bne	2f
	mov	r1,r0
	inc	r0
2:	tstb	(r1)+
	bne	1b
	rts	pc

/ unix_add: put a name of our own in that place.
/ in:    r0 -> the place, r1 -> the name
/ out:   r0 -> its NUL
/ keeps: r2-r5
unix_add:
	movb	(r1)+,(r0)+
	bne	unix_add
	dec	r0
	rts	pc

.data
unix_made: -1			/ the descriptor of the file that is sys_unfinished

.bss
unix_given: .=.+2		/ -> the name that the draft is to have,
unix_draft: .=.+NAME_ROOM	/   and the one that it has
