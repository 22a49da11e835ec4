/ 2.11BSD's answer to sys_jitter, on its own so that the library can have it.

.globl	bsd_jitter

PROFIL = 44.
JITTER = 200.			/ the monitor's own call

/ bsd_jitter: have the ticks counted for unix_spin.  The monitor has no profil, and
/ does the whole job.
/ in:    r0 -> 16 bytes, even
/ out:   on failure carry set, r0 = errno
/ keeps: nothing
bsd_jitter:
	mov	r0,r5
	mov	$2,r3			/ the scale by which all the program is one word
	jsr	pc,profil
	bcs	2f
	jsr	pc,unix_spin
	clr	r3
profil:
	mov	$unix_ticks,r0
	mov	$2,r1
	mov	$unix_spin,r2
	jsr	r5,bsd_trap; sys PROFIL; rts pc
2:	mov	r5,r0
	jsr	r5,bsd_trap; sys JITTER; rts pc
