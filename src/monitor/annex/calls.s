/ The system calls that the annex adds, or adds to.  kernel/calls.s has their contract.
/
/	open		of /dev/tty1 gives ENXIO if there is no DL11
/	read		of that or the raw console waits for one character, and
/			  returns all that have come.  Where some were lost it fails,
/			  or after a TIOCSETP it is empty
/	ioctl		takes TIOCSETP as TIOCSETN.  The console keeps RAW, unless
/			  CBREAK comes with it.  /dev/tty1 is always RAW, and a change
/			  succeeds and does nothing
/	select		takes one descriptor, in readfds; any other set gives EINVAL.
/			  The time-out is whole seconds, up to 65,535, or none.  All
/			  but the two terminals are always ready
/	gettimeofday	gives the seconds since the first select, in the low word
/
/ The annex takes 2,900 bytes, so in 56 KB a program of up to 46,000 has it.  For
/ a larger one /dev/tty1 gives ENOENT, select ENOSYS and TIOCSETP ENOTTY, and RAW
/ is not kept.  After < or > names the line, the shell runs a form of the program
/ that leaves room, such as chacha-compact in 48 KB, or says "not enough memory".

.globl	annex_dispatch

TIOCSETP = 72011		/ its low word
sg_flags = 4
tv_sec	= 2			/ its low word

/ annex_dispatch: in, out and keeps: as dispatch.
annex_dispatch:
	mov	5*2(r1),fifth
	jsr	r4,call_choose
	ioctl;		sys 54.
	select;		sys 93.
	gettimeofday;	sys 116.
	0
	jmp	call_dispatch

/ The console can be made raw, unless it is to have T_CBREAK.  The second line always is.
ioctl:
	jsr	pc,call_find_slot
	cmp	r2,$TIOCSETP
	bne	1f
	mov	r2,annex_protocol
	mov	$TIOCSETN,r2
1:	cmp	(r4),$TTY1
	bne	2f
	cmp	r2,$TIOCSETN
	beq	4f
	cmp	r2,$TIOCGETP
	bne	2f
	clr	(r3)+
	clr	(r3)+
	mov	$T_RAW,(r3)
	br	4f

2:	mov	r3,r5
	jsr	pc,call_ioctl	/ which refuses all else
	cmp	r2,$TIOCGETP
	beq	3f
	bit	$T_CBREAK,con_quiet
	bne	1f
	bit	$T_RAW,sg_flags(r5)
	beq	1f
	jsr	pc,raw_on
	br	4f
1:	jsr	pc,raw_off
	br	4f
3:	jsr	pc,raw_is_on
	bne	4f
	bis	$T_RAW,sg_flags(r5)
4:	clr	r0
	rts	pc

gettimeofday:
	mov	r0,r2
	beq	4b
	jsr	pc,call_gettimeofday
	mov	clock_seconds,tv_sec(r2)
	br	4b

/ It takes one descriptor, to be read, and a time-out of whole seconds or none.
select:
	bis	r2,r3
	bne	2f
	mov	r1,r2
	beq	2f
	tst	(r2)+		/ an fd_set is of longs, high word first
	bne	2f
	mov	(r2),r1
	clr	r0
1:	asr	r1
	bcs	3f
	beq	2f
	inc	r0
	br	1b
3:	beq	1f
2:	mov	$fail_EINVAL,r0
	jmp	trap_failed

1:	jsr	pc,call_find_slot
	mov	$1,clock_running
	jsr	pc,clock_time
	mov	fifth,r3
	bne	1f
	jsr	pc,await_input
	br	2f
1:	mov	tv_sec(r3),r3
	jsr	pc,await_within
	bcc	2f
	clr	(r2)
	br	4b
2:	mov	$1,r0
	rts	pc

fifth:	0			/ the argument that has no register
