/ The system calls, with 2.11BSD's numbers and structures.  For each:
/ in:    r0-r3 = the words of the C arguments, a long high word first
/ out:   r0 = the result (r0:r1 if long)
/ keeps: nothing

.globl	calls, pid

SIGINT	= 2
TIOCGETP = 72010		/ their low words
TIOCSETN = 72012
ECHO	= 10
STATLEN	= 52.
st_ino	= 2
st_size	= 16

calls:	finish;		sys 1.
	do_read;	sys 3.
	do_write;	sys 4.
	do_open;	sys 5.
	do_close;	sys 6.
	unlink;		sys 10.
	do_lseek;	sys 19.
	do_getpid;	sys 20.
	do_sigaction;	sys 31.
	do_stat;	sys 38.
	do_ioctl;	sys 54.
	do_fstat;	sys 62.
	do_fsync;	sys 95.
	do_gettimeofday; sys 116.
	do_fchmod;	sys 124.
	rename;		sys 128.
	zero;		sys 131.	/ flock: there is one process
	zero;		sys 145.	/ setrlimit: and no core dump
	unknown;	0

unknown:
	jsr	r5,fail; ENOSYS

/ slot: the slot of an open descriptor.
/ in:    r0 = descriptor
/ out:   r4 -> slot
/ keeps: r1-r3, r5
slot:
	cmp	r0,$NSLOT
	bhis	3f
	mov	stdin,r4
1:	dec	r0
	bmi	2f
	add	$SLOT,r4
	br	1b
2:	tst	f_kind(r4)
	beq	3f
	tst	f_may(r4)
	beq	3f
	rts	pc
3:	jsr	r5,fail; EBADF

do_read:
	jsr	pc,slot
	mov	r1,r0
	add	r2,r0
	bcs	1f
	cmp	r0,top
	bhi	1f
	jmp	read
1:	jsr	r5,fail; EFAULT

do_write:
	jsr	pc,slot
	jmp	write

do_open:
	clr	r3
	mov	stdin,r4
1:	tst	f_kind(r4)
	beq	1f
	add	$SLOT,r4
	inc	r3
	cmp	r4,spare
	blo	1b
	jsr	r5,fail; EMFILE
1:	jsr	pc,open
	mov	r3,r0
	rts	pc

/ As in Unix, the shell still holds a ">" file: finish decides its fate.
do_close:
	jsr	pc,slot
	cmp	r4,stdout
	bne	1f
	clr	f_may(r4)
	br	zero
1:	mov	f_kind(r4),r0
	clr	f_kind(r4)
	br	2f
do_fsync:
	jsr	pc,slot
	mov	f_kind(r4),r0
2:	cmp	r0,$FILE
	bne	zero
	jsr	pc,commit
zero:
	clr	r0
	rts	pc

do_lseek:
	jsr	pc,slot
	cmp	f_kind(r4),$FILE
	beq	1f
	jsr	r5,fail; ESPIPE
1:	mov	r4,r0
	add	$f_pos,r0
	dec	r3
	bmi	2f		/ from the start
	beq	1f		/ from here
	mov	r4,r0
	add	$f_size,r0
	dec	r3
	bne	3f		/ else from the end
1:	add	(r0)+,r2
	adc	r1
	add	(r0),r1
2:	mov	r1,r0
	bmi	3f
	mov	r2,f_pos(r4)
	mov	r0,f_pos+2(r4)
	mov	r2,r1
	rts	pc
3:	jsr	r5,fail; EINVAL

/ The mode is only kept, for the host.  It reaches the disk with the header.
do_fchmod:
	jsr	pc,slot
	bic	$177000,r1
	bis	$400,r1
	bic	$777,f_mode(r4)
	bis	r1,f_mode(r4)
	br	zero

do_getpid:
	mov	pid,r0
	rts	pc

/ No other signal can happen, so the others' actions are not kept.
do_sigaction:
	mov	r0,r4
	mov	r1,r5
	mov	r3,r0
	beq	1f
	mov	$8.,r1
	jsr	pc,wipe
1:	cmp	r5,$SIGINT
	bne	zero
	tst	r3
	beq	1f
	mov	action,(r3)
1:	tst	r2
	beq	zero
	mov	r4,trampoline
	mov	(r2),action
	br	zero

/ A file's number is its header's block, or while it has none its slot's
/ address.  Devices are on st_dev 1.  There is no clock, so the times are 0.
do_stat:
	mov	r1,r2
	jsr	pc,named
	br	1f
do_fstat:
	mov	r1,r2
	jsr	pc,slot
1:	mov	r2,r0
	mov	$STATLEN,r1
	jsr	pc,wipe
	mov	f_size+2(r4),st_size(r2)
	mov	f_size(r4),st_size+2(r2)
	mov	f_kind(r4),r0
	cmp	r0,$FILE
	beq	1f
	inc	(r2)
	br	2f
1:	mov	r4,r0
	bit	$NEW,f_state(r4)
	bne	2f
	mov	f_head(r4),r0
2:	add	$st_ino,r2
	mov	r0,(r2)+
	mov	f_mode(r4),(r2)+
	inc	(r2)		/ st_nlink
3:	clr	r0
	rts	pc

/ Of a terminal's modes, only ECHO is kept.
do_ioctl:
	jsr	pc,slot
	cmp	f_kind(r4),$TTY
	bne	2f
	mov	$ECHO,r4
	cmp	r2,$TIOCSETN
	bne	1f
	bic	4(r3),r4
	mov	r4,quiet
	br	3b
1:	cmp	r2,$TIOCGETP
	bne	2f
	bic	quiet,r4
	clr	(r3)+
	clr	(r3)+
	mov	r4,(r3)
	br	3b
2:	jsr	r5,fail; ENOTTY

do_gettimeofday:
	tst	r0
	beq	3b
	mov	$8.,r1
	jsr	pc,wipe
	br	3b

.bss
pid:	.=.+2
