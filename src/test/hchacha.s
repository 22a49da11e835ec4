/ t-hchacha: for each record "rounds key[32] input[16]", write the new key.

.globl	main

/ main: answer records until the input ends.
/ in:    nothing
/ out:   does not return
/ keeps: nothing
main:
	mov	$rounds,r0
	mov	$2+KEY_SIZE+16.,r1
	jsr	pc,record_take
	mov	$context,r0
	mov	$key,r1
	mov	$input,r2
	mov	r1,r3
	mov	rounds,r4
	jsr	pc,hchacha
	mov	$key,r0
	mov	$KEY_SIZE,r1
	jsr	pc,record_give
	br	main

.bss
rounds:	.=.+2
key:	.=.+KEY_SIZE
input:	.=.+16.
context: .=.+CC_SIZE
