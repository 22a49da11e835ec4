/ t-leaky: mishandle a secret, in a chosen way.
/
/ The input is a word, which indexes "ways", and 32 secret bytes.  Each way
/ is called once for each byte, with r0 = the byte's value.

.globl	main, soundly, by_branch, by_address, by_parity, by_pointer
.globl	by_keeping, by_sign

SECRET = 32.

/ main: leak in the way that the input asks.
/ in:    nothing
/ out:   r0 = the exit status
/ keeps: nothing
main:
	mov	$way,r0
	mov	$2+SECRET,r1
	jsr	pc,record_take
	mov	$1024.,r0		/ where the system may have left a copy
	jsr	pc,stack_wipe
	mov	way,r2
	asl	r2
	mov	$secret,r3
1:	clr	r0
	bisb	(r3),r0
	clrb	(r3)+
	jsr	pc,*ways(r2)
	cmp	r3,$secret+SECRET
	bne	1b
	clr	r0
	rts	pc

soundly:
	rts	pc

/ The two paths are equally long, and take the same time.
by_branch:
	asr	r0
	bcs	1f
	br	2f
1:	br	3f
2:	rts	pc
3:	rts	pc

by_address:
	asl	r0
	tst	table(r0)
	rts	pc

/ A byte takes longer to fetch from an odd address, even with no cache.
by_parity:
	tstb	table(r0)
	rts	pc

/ SIMH's history does not show this address.
by_pointer:
	add	$table,r0
	mov	r0,-(sp)
	tstb	*(sp)
	clr	(sp)+
	rts	pc

/ What stays behind is not the secret itself, but tells it.
by_keeping:
	com	r0
	movb	r0,SECRET-1(r3)
	rts	pc

by_sign:
.if EIS
	swab	r0
	mul	$3,r0
.endif
	rts	pc

.data
ways:	soundly; by_branch; by_address; by_parity; by_pointer; by_keeping; by_sign

.bss
way:	.=.+2
secret:	.=.+SECRET
table:	.=.+512.
