/ t-x25519: scalar multiplication.
/
/ A record is a word n, a scalar and a point.  For n = 0 the scalar multiplies
/ the base point.  Otherwise it multiplies the point, and there are n - 1 more
/ iterations of RFC 7748, 5.2.  The answer is a word, 1 for failure, and the
/ last result.  The three operands are at odd addresses.

.globl	main

/ main: answer records until the input ends.
/ in:    nothing
/ out:   does not return
/ keeps: nothing
main:
	mov	$count,r0
	mov	$2,r1
	jsr	pc,record_take
	mov	$scalar,r0
	mov	$64.,r1
	jsr	pc,record_take
	clr	failed
	mov	$quietly,r4
	tst	count
	bne	1f
	mov	$result,r0
	mov	$scalar,r1
	mov	$tables,r3
	jsr	pc,x25519_base
	adc	failed
	br	2f

1:	mov	$result,r0
	mov	$scalar,r1
	mov	$point,r2
	mov	$tables,r3
	jsr	pc,x25519
	adc	failed
	mov	$point,r0		/ point = scalar, scalar = result
	mov	$scalar,r1
	mov	$32.,r2
	jsr	pc,mem_copy
	mov	$scalar,r0
	mov	$result,r1
	jsr	pc,mem_copy
	dec	count
	bne	1b

2:	mov	$failed,r0
	mov	$2,r1
	jsr	pc,record_give
	mov	$result,r0
	mov	$32.,r1
	jsr	pc,record_give
	br	main
quietly:
	rts	pc

.bss
tables:	.=.+FE_TABLES
count:	.=.+2
failed:	.=.+2
	.=.+1
scalar:	.=.+32.
point:	.=.+32.
result:	.=.+32.
	.even
