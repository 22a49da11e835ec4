/ t-aead: each record is "opening nonce_size key[32] nonce count extra count
/ data", and then the tag if opening.  Sealing writes the ciphertext and the
/ tag.  Opening writes a byte 0 and the plaintext, or a byte 1.

.globl	main

/ main: answer records until the input ends.
/ in:    nothing
/ out:   does not return
/ keeps: nothing
main:
	mov	$opening,r0
	mov	$4+KEY_SIZE,r1
	jsr	pc,record_take
	mov	$nonce,r0
	mov	nonce_size,r1
	jsr	pc,record_take
	mov	$workspace,r0
	mov	$key,r1
	mov	$nonce,r2
	mov	nonce_size,r3
	jsr	pc,aead_init
	mov	$extra,r4
	jsr	pc,record_counted
	mov	r2,arguments+2
	mov	$data,r4
	jsr	pc,record_counted
	mov	$arguments,r3
	tst	opening
	bne	1f

	mov	$workspace,r0
	mov	r4,r1
	jsr	pc,aead_seal
	mov	r4,r0
	mov	r2,r1
	jsr	pc,record_give
	mov	$tag,r0
	mov	$TAG_SIZE,r1
	jsr	pc,record_give
	br	main

1:	mov	$tag,r0
	mov	$TAG_SIZE,r1
	jsr	pc,record_take
	mov	$workspace,r0
	mov	r4,r1
	jsr	pc,aead_open
	movb	$0,-(r4)
	bcc	2f
	incb	(r4)
	clr	r2
2:	mov	r4,r0
	mov	r2,r1
	inc	r1
	jsr	pc,record_give
	br	main

.data
arguments: extra; 0; tag

.comm	workspace,AE_SIZE

.bss
opening: .=.+2
nonce_size: .=.+2
key:	.=.+KEY_SIZE
nonce:	.=.+24.
tag:	.=.+TAG_SIZE
extra:	.=.+8192.
data:	.=.+8192.
