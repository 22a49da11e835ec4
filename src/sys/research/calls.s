/ The system calls that have arguments after the trap, in V6, V7 and 2.9BSD.  They
/ lie where a bare machine has its vectors, and so cost it nothing: see jump.s.
/
/ For each v7_ routine:
/ in:    r0-r3 = the words of the C arguments in order, a long high word first
/ out:   r0 = the result (r0:r1 if long); on failure carry set, r0 = errno
/ keeps: r2-r5

.globl	v7_exit, v7_read, v7_write, v7_open, v7_close, v7_creat, v7_link, v7_unlink
.globl	v7_chmod, v7_chown, v7_break, v7_stat, v7_seek, v7_fstat, v7_stty
.globl	v7_gtty, v7_ioctl, v7_signal, v7_readlink, v7_trapped, v6_home, v6_home_end
.globl	v7_trap, v7_trap_fd

v7_exit:	sys 1.
v7_close:	sys 6.; rts pc
v7_read: jsr r5,v7_trap_fd; sys 3.
v7_write: jsr r5,v7_trap_fd; sys 4.
v7_open: jsr r5,v7_trap; sys 5.
v7_creat: jsr r5,v7_trap; sys 8.
v7_link: jsr r5,v7_trap; sys 9.
v7_unlink: jsr r5,v7_trap; sys 10.
v7_chmod: jsr r5,v7_trap; sys 15.
v7_chown: jsr r5,v7_trap; sys 16.
v7_break: jsr r5,v7_trap; sys 17.
v7_stat: jsr r5,v7_trap; sys 18.
v7_seek: jsr r5,v7_trap_fd; sys 19.
v7_fstat: jsr r5,v7_trap_fd; sys 28.
v7_stty: jsr r5,v7_trap_fd; sys 31.
v7_gtty: jsr r5,v7_trap_fd; sys 32.
v7_ioctl: jsr r5,v7_trap; sys 54.

/ v7_trap, v7_trap_fd: run the caller's trap indirectly.  The kernel wants a
/ descriptor in r0, and all else after the trap.
/ in:    r5 -> the trap, by jsr r5,v7_trap
/ out:   returns to the caller's caller, with the trap's r0, r1 and carry
/ keeps: r2-r5
v7_trap:
	mov	r0,call+2
	mov	r1,call+4
	mov	r2,call+6
	br	1f
v7_trap_fd:
	mov	r1,call+2
	mov	r2,call+4
	mov	r3,call+6
1:	mov	(r5),call
	mov	(sp)+,r5
	sys	0; call
v7_trapped:
	rts	pc

/ This has words of its own, since a handler may call it in the midst of another.
v7_signal:
	mov	r0,signal+2
	mov	r1,signal+4
	sys	0; signal
	rts	pc

/ This is one of 2.9BSD's local calls, which cannot be made indirectly.  V7 refuses
/ it, and takes the address for an instruction: 272, which only sets N and V.
v7_readlink:
	mov	r1,readlink+2
	mov	r2,readlink+4
	sys	58.; readlink
	rts	pc

/ The calls as the kernel reads them.  They are never executed here.
call:	0; 0; 0; 0
signal:	sys 48.; 0; 0
. = v7_exit+266
readlink: sys 30.; 0; 0

/ 64 bytes for the user's directory, from V6's /etc/passwd.
v6_home: . = v7_exit+374		/ after the jump, that fills the vectors' place
v6_home_end:
