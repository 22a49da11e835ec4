/ The system calls, with 2.11BSD's numbers and structures.  For each:
/ in:    r0-r3 = the words of the C arguments, a long high word first
/ out:   r0 = the result (r0:r1 if long)
/ keeps: nothing
/
/ What a program may ask of the monitor:
/
/	open		O_CREAT, O_EXCL and O_TRUNC; descriptors 0 to 6
/	read, write	unbuffered; whole blocks at an even address are much the fastest
/	lseek		ESPIPE on a device; a write cannot leave a gap
/	close, fsync	make a new file durable.  After that, like an old file, it can
/			  be rewritten but cannot grow past its last block (EFBIG)
/	unlink		an open file stays usable.  One that is unlinked before its
/			  first write has room for 66,048 bytes
/	fchmod		sets a new file's mode, which is kept but not enforced
/	rename		replaces the target
/	stat, fstat	st_dev, st_ino, st_mode, st_nlink and st_size; the rest is 0
/	ioctl		on the console, TIOCGETP and TIOCSETN, which keep only ECHO and
/			  CBREAK.  With CBREAK each key is read as it came, unechoed,
/			  but ^C, ^S and ^Q still act
/	sigaction	SIGINT can be ignored, or caught once by a handler that does
/			  not return.  A trap ends the program without its handler
/	exit		closes the files; after a failure, new ones that were still
/			  open are dropped
/	getpid		counts the programs run since the boot
/	gettimeofday, flock, setrlimit
/			succeed; the time is 0
/	200, our own	adds the jitter to the 16 bytes that its argument points to;
/			  the first call gathers it
/
/ Any other fails with ENOSYS, and annex/calls.s adds some.  A call takes about
/ 700 bytes of the program's stack, and leaves file data there.  Interrupts use
/ that stack too.  The environment is HOME=.

.globl	call_dispatch, call_choose, call_find_slot, call_read, call_ioctl
.globl	call_gettimeofday, call_jitter, call_pid
.globl	TIOCGETP, TIOCSETN

TIOCGETP = 72010		/ their low words
TIOCSETN = 72012
STATLEN	= 52.
st_nlink = 6
st_size	= 16

DESCRIPTOR = 1			/ added to a routine that wants r4 -> r0's slot

/ call_dispatch: make a call.
/ in:    r0 = its sys instruction, r1 -> a word that is skipped, and its arguments
/ out:   its result
/ keeps: nothing
call_dispatch:
	jsr	r4,call_choose
	call_read+DESCRIPTOR;	sys 3.
	dev_write+DESCRIPTOR;	sys 4.
	do_exit;		sys 1.
	do_open;		sys 5.
	do_close+DESCRIPTOR;	sys 6.
	name_unlink;			sys 10.
	do_lseek+DESCRIPTOR;	sys 19.
	do_getpid;		sys 20.
	do_sigaction;		sys 31.
	do_stat;		sys 38.
	call_ioctl+DESCRIPTOR;	sys 54.
	do_fstat+DESCRIPTOR;	sys 62.
	do_fsync+DESCRIPTOR;	sys 95.
	call_gettimeofday;	sys 116.
	do_fchmod+DESCRIPTOR;	sys 124.
	name_rename;			sys 128.
	zero;			sys 131.	/ flock: there is one process
	zero;			sys 145.	/ setrlimit: and no core dump
	call_jitter;		sys 200.	/ our own
	0
	fail_ENOSYS

/ call_choose: as "jsr r4,call_choose" before such a table, make a call that it has.
/ in:    as dispatch
/ out:   to the caller's caller, as dispatch; or else past the table, with r0 and r1
/ keeps: nothing
1:	cmp	(r4)+,r0
	beq	1f
call_choose:
	mov	(r4)+,r5
	bne	1b
	rts	r4
1:	add	mon_offset,r5
	mov	r5,(sp)		/ where rts will go
	tst	(r1)+
	mov	(r1)+,r0
	mov	(r1)+,r4
	mov	(r1)+,r2
	mov	(r1),r3
	mov	r4,r1
	asr	r5
	bcc	2f
	dec	(sp)

/ call_find_slot: a descriptor's slot.  Fails unless it is open.
/ in:    r0 = descriptor
/ out:   r4 -> slot
/ keeps: r1-r3, r5
call_find_slot:
	cmp	r0,$NSLOT
	bhis	3f
	mov	mon_stdin,r4
	br	4f
1:	add	$SLOT,r4
4:	dec	r0
	bpl	1b
	tst	(r4)
	beq	3f
	tstb	f_may(r4)
	beq	3f
2:	rts	pc		/ for call_choose, into the routine
3:	fail_EBADF

do_exit:
	bic	$!377,r0
	jmp	shell_reload

call_read:
	mov	mon_top,r0
	sub	r2,r0
	blo	1f
	cmp	r0,r1
	blo	1f
	jmp	dev_read
1:	fail_EFAULT

do_open:
	clr	r3
	mov	mon_stdin,r4
1:	tst	(r4)
	beq	1f
	inc	r3
	jsr	pc,name_next_slot
	blo	1b
	fail_EMFILE
1:	jsr	pc,name_open
	mov	r3,r0
	rts	pc

/ As in Unix, the shell still holds a ">" file: finish decides its fate.
do_close:
	cmp	r4,mon_stdout
	bne	1f
	clrb	f_may(r4)
	br	zero
1:	mov	(r4),r0
	clr	(r4)
	br	2f
do_fsync:
	mov	(r4),r0
2:	cmp	r0,$FILE
	bne	zero
	jsr	pc,space_commit
zero:
	clr	r0
	rts	pc

do_lseek:
	cmp	(r4),$FILE
	beq	1f
	fail_ESPIPE
1:	add	$f_pos,r4
	mov	r4,r0
	dec	r3
	bmi	2f		/ from the start
	beq	1f		/ from here
	cmp	-(r0),-(r0)	/ f_size
	dec	r3
	bne	3f		/ else from the end
1:	add	(r0)+,r2
	adc	r1
	add	(r0),r1
2:	mov	r1,r0
	bmi	3f
	mov	r2,r1
	mov	r1,(r4)+
	mov	r0,(r4)
	rts	pc
3:
invalid: fail_EINVAL

/ The mode is only kept, for the host.  It reaches the disk with the header.
do_fchmod:
	movb	r1,f_mode(r4)	/ its owner may always read it
	br	zero

do_getpid:
	mov	call_pid,r0
	rts	pc

/ No other signal can happen, so the others' actions are not kept.
do_sigaction:
	clr	r4
	cmp	r1,$SIGINT
	bne	1f
	mov	trap_intr_action,r4
	tst	r2
	beq	1f
	mov	r0,trap_trampoline
	mov	(r2),trap_intr_action
1:	mov	r3,r0
	beq	zero
	jsr	pc,call_gettimeofday
	mov	r4,(r3)
	rts	pc

/ Only the annex has a clock, so this only clears 8 bytes.
call_gettimeofday:
	mov	$8.,r1
	tst	r0
	beq	zero
	jsr	pc,mem_wipe
	br	zero

/ r0 -> 16 bytes.  The work is done by jitter/gather.s, in the buffer.
call_jitter:
	mov	r0,r4
	mov	$1,r0
	jsr	pc,cache_get
	add	$jitter_stamp-1000,r1
	mov	mon_offset,r3
	cmp	(r1)+,$_end
	bne	invalid		/ the pack has been changed for another version's
	jmp	(r1)

/ A file's number is its header's block, or while it has none its slot's
/ address.  Each kind is a device of its own.  The times are 0.
do_stat:
	mov	r1,r2
	jsr	pc,name_find
	br	1f
do_fstat:
	mov	r1,r2
1:	mov	r2,r0
	mov	$STATLEN,r1
	jsr	pc,mem_wipe
	mov	(r4),(r2)+	/ st_dev
	mov	r4,(r2)		/ st_ino
	bitb	$NEW,f_state(r4)
	bne	1f
	mov	f_head(r4),(r2)
1:	tst	(r2)+
	mov	f_mode(r4),(r2)+
	inc	(r2)		/ st_nlink
	mov	f_size+2(r4),st_size-st_nlink(r2)
	mov	f_size(r4),st_size+2-st_nlink(r2)
3:	br	zero

/ Of the console's modes, only T_ECHO and T_CBREAK are kept here.  This keeps r2 and r5.
call_ioctl:
	cmp	(r4),$TTY
	bne	2f
	mov	con_quiet,r4
	cmp	r2,$TIOCSETN
	bne	1f
	mov	4(r3),r4
	mov	$con_quiet,r3
	add	mon_offset,r3
	br	4f
1:	cmp	r2,$TIOCGETP
	bne	2f
	clr	(r3)+
	clr	(r3)+
4:	add	$T_ECHO,r4	/ which turns it over
	bic	$![T_ECHO+T_CBREAK],r4
	mov	r4,(r3)
	br	3b
2:	fail_ENOTTY

.bss
call_pid: .=.+2
