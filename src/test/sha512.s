/ t-sha512: SHA-512.
/
/ A record is eight words: a number n, the lengths of three strings, and 64 bits that the
/ hash's count of bytes starts from.  The strings follow, with no padding.
/ The answer is the hash of n times the three, given piece by piece.

.globl	main

ROOM = 8192.			/ for the strings

/ main: answer records until the input ends.
/ in:    nothing
/ out:   does not return
/ keeps: nothing
main:
	mov	$n,r0
	mov	$16.,r1
	jsr	pc,record_take
	mov	$strings,r0
	mov	lengths,r1
	add	lengths+2,r1
	add	lengths+4,r1
	jsr	pc,record_take

	mov	$context,r0
	jsr	pc,sha512_init
	mov	$context+SHA512_COUNT,r0
	mov	$count,r1
	mov	$8.,r2
	jsr	pc,mem_copy
1:	mov	$lengths,r3
	mov	$strings,r4
2:	mov	$context,r0
	mov	r4,r1
	mov	(r3)+,r2
	jsr	pc,sha512_update
	add	r2,r4
	cmp	r3,$lengths+6
	bne	2b
	dec	n
	bne	1b
	mov	$context,r0
	mov	$digest,r1
	jsr	pc,sha512_final

	mov	$digest,r0
	mov	$64.,r1
	jsr	pc,record_give
	br	main

.bss
n:	.=.+2
lengths: .=.+6
count:	.=.+8.
context: .=.+SHA512_CTX
	.=.+1				/ so that the digest's address is odd
digest:	.=.+64.
	.=.+1
strings: .=.+ROOM
