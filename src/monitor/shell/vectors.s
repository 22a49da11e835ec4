/ The vectors, and what is said of a trap.

.globl	vectors, bus_report, illegal_report, stray_report

/ bus_report, illegal_report, stray_report: end a program that has trapped.
/ in:    r5 = the trap's pc
/ out:   to finish, with the status that a Unix shell would give
/ keeps: does not return
bus_report:
	jsr	r4,1f; 10.; <bus error\0>; .even
illegal_report:
	jsr	r4,1f; 4; <illegal instruction\0>; .even
stray_report:
	jsr	r4,1f; 5; <unexpected trap\0>; .even
1:	jsr	pc,reclaim
	mov	(r4)+,r2	/ the signal
	mov	r4,r0
	jsr	pc,append
	jsr	r5,say; <, pc \0>; .even
	mov	r5,r0
	mov	$8.,r1
	jsr	pc,numeral
	jsr	pc,tell
	mov	r2,r0
	add	$128.,r0
	jmp	finish

/ vectors: set every vector, since a program may have written over them.
/ in:    nothing
/ out:   the keyboard may interrupt
/ keeps: r2-r5
vectors:
	jsr	r5,keep
	mov	$4,r0
	mov	$known,r1
	add	moved,r1
1:	mov	$stray,r2
	cmp	r0,(r1)
	bne	2f
	tst	(r1)+
	mov	(r1)+,r2
2:	add	moved,r2
	mov	r2,(r0)+
	clr	(r0)+
	cmp	r0,$400
	blo	1b
	mov	$200,*$62	/ the keyboard's priority
	mov	$300,*$102	/ and the clock's
	mov	$100,*$TKS
	rts	pc

known:	4;	buserror
	10;	illegal
	24;	power
	34;	syscall
	60;	keyboard
	100;	tick
	0
