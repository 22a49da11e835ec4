/ Every system call that the programs make.  The numbers are 2.11BSD's, and
/ the stand-alone monitor answers the same ones, but for readlink, fchown,
/ sync and brk: it has no use for them, and callers carry on when those fail.
/
/ For each sys_ routine:
/ in:    r0-r3 = the words of the C arguments in order, a long high word first
/ out:   r0 = the result (r0:r1 if long); on failure carry set, r0 = errno
/ keeps: r2-r5

.globl	sys_exit, sys_read, sys_write, sys_open, sys_close, sys_unlink
.globl	sys_lseek, sys_getpid, sys_sigaction, sys_stat, sys_ioctl, sys_fstat
.globl	sys_fsync, sys_gettimeofday, sys_rename, sys_flock, sys_setrlimit
.globl	sys_readlink, sys_fchown, sys_fchmod, sys_sync, sys_brk, stacked

sys_exit:		jsr r5,stacked; sys 1.; rts pc
sys_read:		jsr r5,stacked; sys 3.; rts pc
sys_write:		jsr r5,stacked; sys 4.; rts pc
sys_open:		jsr r5,stacked; sys 5.; rts pc
sys_close:		jsr r5,stacked; sys 6.; rts pc
sys_unlink:		jsr r5,stacked; sys 10.; rts pc
sys_lseek:		jsr r5,stacked; sys 19.; rts pc
sys_getpid:		jsr r5,stacked; sys 20.; rts pc
sys_sigaction:		jsr r5,stacked; sys 31.; rts pc
sys_sync:		jsr r5,stacked; sys 36.; rts pc
sys_stat:		jsr r5,stacked; sys 38.; rts pc
sys_ioctl:		jsr r5,stacked; sys 54.; rts pc
sys_readlink:		jsr r5,stacked; sys 58.; rts pc
sys_fstat:		jsr r5,stacked; sys 62.; rts pc
sys_brk:		jsr r5,stacked; sys 69.; rts pc
sys_fsync:		jsr r5,stacked; sys 95.; rts pc
sys_gettimeofday:	jsr r5,stacked; sys 116.; rts pc
sys_fchown:		jsr r5,stacked; sys 123.; rts pc
sys_fchmod:		jsr r5,stacked; sys 124.; rts pc
sys_rename:		jsr r5,stacked; sys 128.; rts pc
sys_flock:		jsr r5,stacked; sys 131.; rts pc
sys_setrlimit:		jsr r5,stacked; sys 145.; rts pc

/ stacked: run the caller's trap with r0-r3 at 2(sp), where the kernel looks.
/ in:    r5 -> the trap, by jsr r5,stacked
/ out:   returns to the caller's caller, with the trap's r0, r1 and carry
/ keeps: r2-r5
stacked:
	mov	r3,-(sp)
	mov	r2,-(sp)
	mov	r1,-(sp)
	mov	r0,-(sp)
	jsr	pc,(r5)
	bit	(sp)+,(sp)+		/ pop, and leave carry alone
	bit	(sp)+,(sp)+
	mov	(sp)+,r5
	rts	pc
