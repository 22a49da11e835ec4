/ The annex is the part of the kernel that a program has only if it leaves room:
/ the second line, the raw console, select and the time.  This is its lowest file.
/
/ It is read again with the shell, so each program finds its variables as they
/ were assembled.  It lies below trap_border, so ^C may act in it at once, and it
/ fails by a jump to "failed".  The kernel reaches it only through "mon_hooks", the
/ console's row of device.s, and the vectors.

.globl	annex_start, annex_join, annex_leave, annex_vector

annex_start:

/ annex_join: lead the kernel's hooks to the annex, with nothing of it in use.
/ annex_leave: lead them past it, so that a program may have its room.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
annex_join:
	jsr	pc,annex_stop
	jsr	r1,1f; annex_dispatch; annex_device; annex_stop
annex_leave:
	jsr	r1,1f; call_dispatch; dev_find; trap_no_annex
1:	mov	$mon_hooks,r0
	add	mon_offset,r0
	mov	$HOOKS,(sp)
1:	mov	(r1)+,(r0)
	add	mon_offset,(r0)+
	dec	(sp)
	bne	1b
	tst	(sp)+
	rts	pc

/ annex_stop: see that no interrupt, and no use of the console, leads here.
/ in:    nothing
/ out:   nothing
/ keeps: r2-r5
annex_stop:
	jsr	pc,line_stop
	jsr	pc,clock_stop
	jsr	pc,raw_off
	mov	$tty_read,TTY
	mov	$tty_write,TTY+2
	rts	pc

/ annex_vector: as "jsr r5,annex_vector; address; routine", set a vector's pc.
/ in:    r5 -> those two words
/ out:   returns past them
/ keeps: r0-r5
annex_vector:
	mov	2(r5),-(sp)
	add	mon_offset,(sp)
	mov	(sp)+,*(r5)+
	tst	(r5)+
	rts	r5
