/ Running an a.out.  This is the top of the shell, which lies within the program's
/ stack, and so is not overwritten by its image.

.globl	load, builds, build_1120, build_1140, build_eis

STACK	= 2560.			/ the least that a program is left
READ	= 3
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
	mov	builds,r0
	bcs	1f
	mov	builds+2,r0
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
1:	jsr	pc,source
	cmp	f_kind(r4),$FILE
	bne	3f

	mov	words,sp
	clr	-(sp)		/ the environment
	mov	home+4,-(sp)
	mov	home+2,-(sp)
	mov	home,-(sp)
	mov	sp,r0
	clr	-(sp)
	mov	r0,-(sp)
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
	jsr	pc,get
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
	mov	$guarded,r0	/ from here on we are a program, and the
	add	moved,r0	/   scratch areas and the rest of the shell are lost
	mov	r0,guard
	mov	r2,-(sp)
	mov	$VECTORS,-(sp)
	mov	$NSLOT-1,-(sp)
	clr	-(sp)
	sys	READ
	bcs	2f
	add	$8.,sp
	cmp	r0,r2
	bne	1f
	clr	f_kind(r4)
	add	$VECTORS,r0
	mov	r3,r1
	jsr	pc,wipe
	inc	pid
	clr	-(sp)		/ ps
	clr	-(sp)		/ pc
	jmp	launch
1:	mov	$fail_ENOEXEC,r0
2:	bis	$100000,r0	/ a failure, to "ended"
	jmp	to_shell
3:	fail_ENOEXEC
4:	fail_ENOMEM

home:	<HOME=.>
chacha:	<chacha\0>
build_1120: <1120/\0>
build_1140: <1140/\0>
build_eis: <eis/\0>
	.even

.bss
builds:	.=.+4			/ -> the build for most programs, and that for chacha
