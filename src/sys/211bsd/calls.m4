/ The system calls.  The monitor lacks readlink, fchown, sync and brk: it has no
/ use for them, and their callers carry on when they fail.
/
/ For each bsd_ routine:
/ in:    r0-r3 = the words of the C arguments in order, a long high word first
/ out:   r0 = the result (r0:r1 if long); on failure carry set, r0 = errno
/ keeps: r2-r5

.globl	bsd_exit, bsd_read, bsd_write, bsd_open, bsd_close, bsd_unlink
.globl	bsd_lseek, bsd_getpid, bsd_sigaction, bsd_stat, bsd_ioctl, bsd_fstat
.globl	bsd_fsync, bsd_gettimeofday, bsd_rename, bsd_flock, bsd_setrlimit
.globl	bsd_readlink, bsd_trap

bsd_exit: jsr r5,bsd_trap; sys 1.; rts pc
bsd_read: jsr r5,bsd_trap; sys 3.; rts pc
bsd_write: jsr r5,bsd_trap; sys 4.; rts pc
bsd_open: jsr r5,bsd_trap; sys 5.; rts pc
bsd_close: jsr r5,bsd_trap; sys 6.; rts pc
bsd_unlink: jsr r5,bsd_trap; sys 10.; rts pc
bsd_lseek: jsr r5,bsd_trap; sys 19.; rts pc
bsd_getpid: jsr r5,bsd_trap; sys 20.; rts pc
bsd_sigaction: jsr r5,bsd_trap; sys 31.; rts pc
bsd_sync: jsr r5,bsd_trap; sys 36.; rts pc
bsd_stat: jsr r5,bsd_trap; sys 38.; rts pc
bsd_ioctl: jsr r5,bsd_trap; sys 54.; rts pc
bsd_readlink: jsr r5,bsd_trap; sys 58.; rts pc
bsd_fstat: jsr r5,bsd_trap; sys 62.; rts pc
bsd_brk: jsr r5,bsd_trap; sys 69.; rts pc
bsd_fsync: jsr r5,bsd_trap; sys 95.; rts pc
bsd_gettimeofday: jsr r5,bsd_trap; sys 116.; rts pc
bsd_fchown: jsr r5,bsd_trap; sys 123.; rts pc
bsd_fchmod: jsr r5,bsd_trap; sys 124.; rts pc
bsd_rename: jsr r5,bsd_trap; sys 128.; rts pc
bsd_flock: jsr r5,bsd_trap; sys 131.; rts pc
bsd_setrlimit: jsr r5,bsd_trap; sys 145.; rts pc

/ bsd_trap: run the caller's trap with r0-r3 at 2(sp), where the kernel looks.
/ in:    r5 -> the trap, by jsr r5,bsd_trap
/ out:   returns to the caller's caller, with the trap's r0, r1 and carry
/ keeps: r2-r5
bsd_trap:
	mov	r3,-(sp)
	mov	r2,-(sp)
	mov	r1,-(sp)
	mov	r0,-(sp)
	jsr	pc,(r5)
	bit	(sp)+,(sp)+		/ pop, and leave carry alone
	bit	(sp)+,(sp)+
	mov	(sp)+,r5
	rts	pc
