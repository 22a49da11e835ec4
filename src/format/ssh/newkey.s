/ Writing what private.s reads.

.globl	ssh_private_build

/ ssh_private_build: lay out a private key, with no passphrase, for ssh_armor.
/ in:    r0 -> room for 236 bytes and the comment, r1 -> the seed and then the public key,
/        r2 -> the comment, a string
/ out:   r0 points past the bytes
/ keeps: r2-r5
ssh_private_build:
	jsr	r5,save_regs
	mov	r2,-(sp)
	mov	r1,r3			/ r3 -> the seed, r4 -> the public key
	mov	r1,r4
	add	$KEY_SIZE,r4
	mov	$ssh_private_head,r1
	mov	$SSH_PRIVATE_HEAD,r2
	jsr	pc,mem_copy
	mov	r4,r1
	jsr	pc,ssh_put_key
	mov	$4,r2
	add	r2,r0
	mov	r0,r5			/ r5 -> the secret part, after its length
	mov	r4,r1			/ any check word will do, where nothing is encrypted
	jsr	pc,mem_copy
	mov	r4,r1
	jsr	pc,mem_copy
	mov	r4,r1
	jsr	pc,ssh_put_bare_key
	mov	r3,r1
	mov	$2*KEY_SIZE,r2
	jsr	pc,ssh_put_string
	mov	(sp)+,r1
	jsr	pc,ssh_put_text

	mov	r0,r2
	sub	r5,r2
	clr	r1
	br	2f
1:	inc	r1			/ pad to a multiple of 8
	movb	r1,(r0)+
	inc	r2
2:	bit	$7,r2
	bne	1b
	mov	r5,r0
	sub	$4,r0
	jsr	pc,ssh_put_length
	add	r2,r0
	rts	pc
