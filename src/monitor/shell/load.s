/ Running an a.out.

.globl	load, builds

STACK	= 2560.			/ the least that a program is left
MAGIC	= 407
JMP	= 167
HEADER	= 20			/ the size of an a.out's header
VECTORS	= 400

/ load: run a command's program: this machine's build of it, or else the
/ file of that name.  The image's bytes from 4 to 377 are not loaded.
/ in:    the words at ARGV
/ out:   to the program, at address 0, with sp -> argc
/ keeps: does not return
load:
	mov	*$ARGV,r0
	mov	$chacha,r1
	add	moved,r1
	jsr	pc,same
	mov	$builds,r0
	bcs	1f
	add	$6,r0
1:	add	moved,r0
	jsr	pc,append
	mov	*$ARGV,r0
	jsr	pc,append
	clr	filled
	mov	*$ARGV,subject
	mov	$TEXT,r0
	jsr	pc,lookup
	mov	$TEXT,r0
	bcc	1f
	mov	*$ARGV,r0
1:	clr	r1
	mov	spare,r4
	jsr	pc,open
	cmp	f_kind(r4),$FILE
	bne	3f

	mov	words,sp
	clr	-(sp)
	mov	$home,-(sp)
	add	moved,(sp)
	mov	$ARGV,r1
	mov	$-1,r0
1:	inc	r0
	tst	(r1)+
	bne	1b
1:	mov	-(r1),-(sp)
	cmp	r1,$ARGV
	bne	1b
	mov	r0,-(sp)

	mov	$TEXT,r1
	mov	$HEADER+4,r2
	jsr	pc,read
	cmp	r0,r2
	bne	3f
	mov	$TEXT,r1
	cmp	(r1)+,$MAGIC
	bne	3f
	cmp	*$TEXT+HEADER,$JMP
	bne	3f
	mov	(r1)+,r2
	add	(r1)+,r2	/ text and data
	bcs	4f
	mov	(r1),r3		/ bss
	mov	r2,r0
	add	r3,r0
	bcs	4f
	add	$STACK,r0
	bcs	4f
	cmp	r0,sp
	bhi	4f
	sub	$VECTORS,r2
	blo	3f

	mov	*$TEXT+HEADER,*$0
	mov	*$TEXT+HEADER+2,*$2
	mov	$HEADER+VECTORS,f_pos(r4)
	mov	$VECTORS,r1
	jsr	pc,read
	cmp	r0,r2
	bne	3f
	add	$VECTORS,r0
	mov	r3,r1
	jsr	pc,wipe
	inc	pid
	clr	-(sp)		/ ps
	clr	-(sp)		/ pc
	jmp	launch
3:	jsr	r5,fail; ENOEXEC
4:	jsr	r5,fail; ENOMEM

home:	<HOME=.\0>
chacha:	<chacha\0>
	.even

.bss
builds:	.=.+6			/ "1120/", "1140/" or "eis/";
	.=.+6			/   and the one for chacha
