/ The name of the file that is on its way, at the end of file_path: see usage.s.

.globl	name_check, name_check_local, name_split, name_back, file_name, name_place

NAME = 63.
LOST = 10.			/ the length of lost+found

/ name_check: take a name, and see that it keeps the rules.
/ name_check_local: likewise, for a file that this system is to know by it.
/ in:    r1 -> its characters, r2 = their count
/ out:   file_path ends in it, and file_name -> it; or carry set, r0 -> the rule, and
/        file_path is fit to be shown
/ keeps: r2-r5
name_check_local:
	mov	r1,-(sp)
	jsr	pc,sys_name_limit
	mov	(sp)+,r1
	br	1f
name_check:
	mov	$NAME,r0
1:	jsr	r5,save_regs
	mov	r0,r5
	jsr	pc,copy
	mov	name_place,r4
	mov	r0,r3			/ it lies from r4 to r3
	mov	$err_name_too_long,r0
	cmp	r3,$file_path+PATH_SIZE
	beq	2f
	dec	r2
	cmp	r2,r5
	bhis	3f
	mov	$dot,r0
	cmpb	(r4),$'.
	beq	2f
	mov	r4,r1
1:	mov	$ascii,r0
	cmpb	(r1),$40
	blt	2f
	cmpb	(r1),$177
	beq	2f
	mov	$slash,r0
	cmpb	(r1)+,$57
	beq	2f
	cmp	r1,r3
	blo	1b
	mov	r4,r0
	mov	$lost,r1
	inc	r2
	cmp	r2,$LOST
	bne	1f
	jsr	pc,mem_differ
	mov	$lost,r0
	bcc	2f
1:	mov	r4,file_name
	clc
	rts	pc
3:	mov	r5,r1
	clr	r2
	mov	$most,r0
	jsr	pc,str_decimal
	mov	$length_rule,r0
2:	mov	r0,r5
	mov	r4,r1
	mov	r3,r2
	sub	r4,r2
	jsr	pc,text_sanitize
	mov	r5,r0
	sec
	rts	pc

/ copy: put some characters at name_place, or those that fit, and a NUL.
/ in:    r1 -> them, r2 = their count, which may be negative
/ out:   r0 -> the NUL
/ keeps: r2, r4, r5
copy:
	mov	name_place,r0
	mov	r2,r3
1:	dec	r3
	bmi	2f
	cmp	r0,$file_path+PATH_SIZE
	beq	2f
	movb	(r1)+,(r0)+
	br	1b
2:	clrb	(r0)
	rts	pc

/ name_split: take a path of the user's, and find its last part.
/ name_back: find that of file_path.
/ in:    r1 -> its characters, r2 = their count; for name_back, r0 -> its end
/ out:   name_place and r1 -> that part, r2 = its length
/ keeps: r4, r5
name_split:
	jsr	pc,copy
name_back:
	mov	r0,r2
1:	mov	r0,r1
	cmp	r0,$file_path
	beq	2f
	cmpb	-(r0),$57
	bne	1b
2:	mov	r1,name_place
	sub	r1,r2
	rts	pc

.data
name_place: file_path		/ past the directories' names, and their slashes
length_rule: <a name's length must be from 1 to >
most:	<63\0>
dot:	<a name may not begin with a dot\0>
ascii:	<a name must be printable ASCII\0>
slash:	<a name may not have a slash\0>
lost:	<lost+found is the system's name\0>
.even

.bss
file_name: .=.+2		/ -> the name, or 0
