/ Writing armor: base64, 64 columns wide, between a BEGIN and an END line.

.globl	armor_begin, armor_write, armor_end

FULL = 48.			/ the bytes on a line

/ armor_begin: write the first line.
/ in:    r0 -> the line, without its newline
/ out:   nothing
/ keeps: r2-r5
armor_begin:
	mov	r0,r1
	jsr	pc,out_place
1:	movb	(r1)+,(r0)+
	bne	1b
	movb	$'\n,-1(r0)
	jmp	out_placed

/ armor_write: write some bytes.  Those that do not fill a line are held back.
/ in:    r0 -> bytes, r1 = count
/ out:   nothing
/ keeps: r2-r5
armor_write:
	jsr	r5,save_regs
	mov	r0,r4
	mov	r1,r3
	tst	held
	beq	1f
	jsr	pc,hold
	cmp	held,$FULL
	bne	3f
	jsr	pc,put_held
1:	mov	$FULL,r2
2:	cmp	r3,r2
	blo	hold
	mov	r4,r1
	jsr	pc,put_line
	add	r2,r4
	sub	r2,r3
	br	2b

/ hold: keep as many bytes as the line has room for.
/ in:    r4 -> bytes, r3 = count
/ out:   r4 and r3 describe the rest
/ keeps: r5
hold:
	mov	$FULL,r2
	sub	held,r2
	cmp	r2,r3
	blos	1f
	mov	r3,r2
1:	mov	$armor_line,r0
	add	held,r0
	mov	r4,r1
	jsr	pc,mem_copy
	add	r2,held
	add	r2,r4
	sub	r2,r3
3:	rts	pc

/ armor_end: write what is left, and the last line.
/ in:    r0 -> the line, without its newline
/ out:   nothing
/ keeps: r2-r5
armor_end:
	jsr	r5,save_regs
	mov	r0,r4
	tst	held
	beq	1f
	jsr	pc,put_held
1:	mov	r4,r0
	br	armor_begin

/ put_held, put_line: write the bytes that are held, or others, as a line.
/ in:    for put_line, r1 -> bytes, r2 = 1..FULL
/ out:   nothing
/ keeps: r3-r5; put_line keeps r2 too
put_held:
	mov	$armor_line,r1
	mov	held,r2
	clr	held
put_line:
	jsr	pc,out_place
	mov	r0,-(sp)
	jsr	pc,base64_encode
	mov	r0,r1
	sub	(sp)+,r1
	br	2f
1:	movb	$'=,(r0)+
	inc	r1
2:	bit	$3,r1
	bne	1b
	movb	$'\n,(r0)+
	jmp	out_placed

.comm	armor_line,FULL		/ which a reader of armor may share

.bss
held:	.=.+2			/ bytes in armor_line
