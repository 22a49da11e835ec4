/ t-sha3: SHA-3 and SHAKE.
/
/ A record is eight words: the function's place in the list below, a number n, the lengths of
/ three strings, and those of three pieces of the result.  The strings follow, with no padding.
/ The answer is the three pieces, from n times the three strings.

.globl	main

ROOM = 8192.			/ for the strings, and then the answer

/ main: answer records until the input ends.
/ in:    nothing
/ out:   does not return
/ keeps: nothing
main:
	mov	$kind,r0
	mov	$16.,r1
	jsr	pc,record_take
	mov	$strings,r0
	mov	lengths,r1
	add	lengths+2,r1
	add	lengths+4,r1
	jsr	pc,record_take

	mov	$context,r0
	mov	kind,r1
	asl	r1
	mov	kinds(r1),r1
	jsr	pc,sha3_init
1:	mov	$lengths,r3
	mov	$strings,r4
	mov	$sha3_update,r5
	jsr	pc,piece
	jsr	pc,piece
	jsr	pc,piece
	dec	n
	bne	1b

	mov	$strings,r4
	mov	$sha3_squeeze,r5
	jsr	pc,piece
	jsr	pc,piece
	mov	$sha3_final,r5
	jsr	pc,piece
	mov	$strings,r0
	mov	r4,r1
	sub	r0,r1
	jsr	pc,record_give
	br	main

/ piece: give the hash a string, or take one.
/ in:    r3 -> its length, r4 -> its place, r5 -> the routine
/ out:   r3 and r4 point past those
/ keeps: r5
piece:
	mov	$context,r0
	mov	r4,r1
	mov	(r3)+,r2
	jsr	pc,(r5)
	add	r2,r4
	rts	pc

.data
kinds:	SHA3_224; SHA3_256; SHA3_384; SHA3_512; SHAKE128; SHAKE256

.bss
kind:	.=.+2
n:	.=.+2
lengths: .=.+12.
context: .=.+SHA3_CTX
strings: .=.+ROOM
