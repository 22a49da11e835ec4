/ Running an a.out.  This is the top of the shell, which lies within the program's
/ stack, and so is not overwritten by its image.
/
/ It takes an a.out of type 0407 that begins as sys/jump.s does, if that leaves
/ STACK bytes of stack, or COMPACT_STACK if it goes on as sys/compact.s does.
/ The kernel keeps the top 5 KB of the first 56; with an RL02 or a floppy, up to
/ 210 bytes more.  After the program the shell is read from the disk again, and
/ a disk that is gone, or has another monitor, gives "no pack" and a halt.

.globl	shell_load, COMPACT_STACK

STACK	= 2560.			/ the least that a program is left
COMPACT_STACK = 1472.		/ or one that has this after its jump:
COMPACT	= "cp
READ	= 3
MAGIC	= 407
JMP	= 167
HEADER	= 20			/ the size of an a.out's header
VECTORS	= 400

home:	<HOME=.>
cost:	0			/ what a program loses if the annex stays

/ shell_load: run a command's program.  The image's bytes from 4 to 377 are not loaded.
/ in:    the words at ARGV
/ out:   to the program, at address 0, with sp -> argc
/ keeps: does not return
shell_load:
	jsr	pc,find_program
	cmp	f_kind(r4),$FILE
	bne	3f

	mov	shell_words,sp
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
	mov	shell_words,r0
	sub	mon_offset,r0
	sub	$annex_start,r0
	mov	r0,cost

5:	mov	$TEXT,r1
	mov	$HEADER+6,r2
	jsr	pc,shell_get
	cmp	r0,r2
	bne	3f
	mov	$TEXT,r1
	cmp	(r1)+,$MAGIC
	bne	3f
	cmp	*$TEXT+HEADER,$JMP
	bne	3f
	mov	(r1)+,r2
	add	(r1)+,r2	/ text and data
	bcs	3f
	mov	(r1),r3		/ bss
	mov	$STACK,r0
	cmp	*$TEXT+HEADER+4,$COMPACT
	bne	1f
	mov	$COMPACT_STACK,r0
1:	mov	$_end,r5
	add	mon_offset,r5	/ the size of memory
	add	r5,r0
	sub	sp,r0
	clr	r1		/ r0, r1 = the size that would do
	add	r2,r0; adc r1
	add	r3,r0; adc r1
	tst	line_open
	beq	1f
	add	cost,r0; adc r1	/ < or > has made the annex a must
1:	tst	r1
	bne	4f
	cmp	r0,r5
	blos	1f
4:	jsr	pc,find_compact
	br	5b
3:	fail_ENOEXEC
1:	sub	$VECTORS,r2
	blo	3b

	tst	line_open
	bne	1f
	sub	r0,r5
	cmp	r5,cost
	bhis	1f
	jsr	pc,annex_leave
	br	2f
1:	mov	sp,r1		/ start the stack again, below the annex
	mov	shell_words,r0
	mov	r0,r5
	sub	cost,r5
	mov	r5,sp
1:	mov	-(r0),-(sp)
	cmp	r0,r1
	bne	1b

2:	mov	*$TEXT+HEADER,*$0
	mov	*$TEXT+HEADER+2,*$2
	mov	$HEADER+VECTORS,f_pos(r4)
	mov	$trap_guarded,r0	/ from here on we are a program, and the
	add	mon_offset,r0	/   scratch areas and the rest of the shell are lost
	mov	r0,trap_border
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
	jsr	pc,mem_wipe
	inc	call_pid
	clr	-(sp)		/ ps
	clr	-(sp)		/ pc
	jmp	trap_launch
1:	mov	$fail_ENOEXEC,r0
2:	bis	$100000,r0	/ a failure, to "ended"
	jmp	shell_reload
