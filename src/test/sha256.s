/ t-sha256: SHA-256, HMAC, HKDF and PBKDF2.
/
/ A record is five words: the function, a number n and the lengths of three
/ strings.  The strings follow, a, b and c, with no padding.
/
/	0	the SHA-256 of n times (a, b, c), given piece by piece
/	1	the HMAC under key a of (b, c), given piece by piece
/	2	n bytes of HKDF, from secret a, salt b and info c
/	3	a block of PBKDF2, from password a and salt b, which ends in the block's
/		number; c is the count of iterations, in four bytes, low first
/	4	the SHA-256 of a, the 32 bytes of b as an mpint, and c
/
/ The answer is a word, 1 for failure, and then the result unless it failed.

.globl	main

ROOM = 8192.			/ for the strings, and for the result

/ main: answer records until the input ends.
/ in:    nothing
/ out:   does not return
/ keeps: nothing
main:
	mov	$function,r0
	mov	$10.,r1
	jsr	pc,record_take
	mov	$strings,r1
	mov	$lengths,r2
	mov	$a,r3
1:	mov	r1,(r3)+		/ a pointer and a length for each string
	mov	(r2),(r3)+
	add	(r2)+,r1
	cmp	r3,$c+4
	bne	1b
	mov	$strings,r0
	sub	r0,r1
	jsr	pc,record_take

	mov	$result,out
	mov	$32.,out+2
	clr	failed
	mov	function,r3
	asl	r3
	mov	$context,r0
	jsr	pc,*functions(r3)
	mov	$failed,r0
	mov	$2,r1
	add	out+2,r1
	jsr	pc,record_give
	br	main

/ hash, mac, derive_key, stretch, mpint: the functions.
/ in:    r0 -> context
/ out:   result and failed are set
/ keeps: nothing
hash:
	jsr	pc,sha256_init
1:	mov	$a,r3
	jsr	pc,pieces
	dec	n
	bne	1b
	mov	$context,r0
	mov	$result,r1
	jmp	sha256_final

mac:
	mov	a,r1
	mov	a+2,r2
	jsr	pc,hmac_init
	mov	$b,r3
	jsr	pc,pieces
	mov	$context,r0
	mov	$result,r1
	jmp	hmac_final

derive_key:
	mov	n,out+2
	mov	$out,r0
	jsr	pc,hkdf
	bcc	1f
	inc	failed
	clr	out+2
1:	rts	pc

stretch:
	mov	a,r1
	mov	a+2,r2
	mov	b,r3
	mov	b+2,r4
	jsr	pc,pbkdf2_init
	mov	$n,r0
	mov	c,r1
	mov	$4,r2
	jsr	pc,mem_copy
	br	2f
1:	jsr	pc,pbkdf2_next
2:	sub	$1,n; sbc n+2
	mov	n,r0
	bis	n+2,r0
	neg	r0
	mov	$context,r0
	bcs	1b
	mov	$result,r1
	jmp	pbkdf2_final

mpint:
	jsr	pc,sha256_init
	mov	$context,r0
	mov	a,r1
	mov	a+2,r2
	jsr	pc,sha256_update
	mov	$result,r0
	mov	$context,r1
	mov	b,r2
	mov	c,r3
	mov	c+2,r4
	jmp	sha256_final_mpint

/ pieces: hash the strings from one of them to the last.
/ in:    r3 -> its pointer and length
/ out:   nothing
/ keeps: r4, r5
pieces:
	mov	$context,r0
	mov	(r3)+,r1
	mov	(r3)+,r2
	jsr	pc,sha256_update
	cmp	r3,$c+4
	bne	pieces
	rts	pc

.data
functions:
	hash; mac; derive_key; stretch; mpint

.bss
function: .=.+2
n:	.=.+2
lengths: .=.+6
out:	.=.+4				/ out, a, b and c are hkdf's arguments
a:	.=.+4
b:	.=.+4
c:	.=.+4
context: .=.+PBKDF2_CTX
failed:	.=.+2
result:	.=.+ROOM
strings: .=.+ROOM
