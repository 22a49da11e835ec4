/ The name of the file that is on its way.

.globl	name_check, name_check_local, file_name

NAME = 63.
LOST = 10.			/ the length of lost+found

/ name_check: take a name, if it keeps the rules.
/ name_check_local: likewise, for a file that this system is to know by it.
/ in:    r1 -> its characters, r2 = their count
/ out:   file_name -> it; or carry set, r0 -> the rule
/ keeps: r2-r5
name_check_local:
	mov	r1,-(sp)
	jsr	pc,sys_name_limit
	mov	(sp)+,r1
	br	1f
name_check:
	mov	$NAME,r0
1:	jsr	r5,save_regs
	dec	r2
	cmp	r2,r0
	bhis	3f
	mov	$dot,r0
	cmpb	(r1),$'.
	beq	2f
	mov	$name,r4
1:	movb	(r1)+,r3
	mov	$ascii,r0
	cmp	r3,$40
	blt	2f
	cmp	r3,$177
	beq	2f
	mov	$slash,r0
	cmp	r3,$57
	beq	2f
	movb	r3,(r4)+
	dec	r2
	bpl	1b
	clrb	(r4)
	cmp	r4,$name+LOST
	bne	1f
	mov	$name,r0
	mov	$lost,r1
	mov	$LOST,r2
	jsr	pc,mem_differ
	mov	$lost,r0
	bcc	2f
1:	mov	$name,file_name
	clc
	rts	pc
3:	mov	r0,r1
	clr	r2
	mov	$most,r0
	jsr	pc,str_decimal
	mov	$length_rule,r0
2:	sec
	rts	pc

.data
length_rule: <a name's length must be from 1 to >
most:	<63\0>
dot:	<a name may not begin with a dot\0>
ascii:	<a name must be printable ASCII\0>
slash:	<a name may not have a slash\0>
lost:	<lost+found is the system's name\0>
.even

.bss
file_name: .=.+2		/ -> the name, or 0
name:	.=.+NAME+1
