/ HMAC-SHA-256 (RFC 2104).  The caller owns a context of HMAC_CTX bytes,
/ at an even address.  It begins with a SHA-256 context: between hmac_init
/ and hmac_final, give the message to sha256_update.

.globl	hmac_init, hmac_final, hmac_outer

KEY = SHA256_CTX		/ the key, padded to 64 bytes
IPAD = 33066			/ two bytes of 0x36
OPAD = 56134			/ two bytes of 0x5c

/ hmac_init: start a MAC.
/ in:    r0 -> context, r1 -> key, r2 = its length, from 0
/ out:   nothing
/ keeps: r2-r5
hmac_init:
	jsr	r5,save_regs
	mov	r0,r5
	mov	r1,r4
	add	$KEY,r0
	mov	r0,r3
	mov	$64.,r1
	jsr	pc,mem_wipe
	cmp	r2,$64.
	bhi	1f
	mov	r3,r0
	mov	r4,r1
	jsr	pc,mem_copy
	br	2f
1:	mov	r5,r0			/ a long key stands for its hash
	jsr	pc,sha256_init
	mov	r5,r0
	mov	r4,r1
	jsr	pc,sha256_update
	mov	r5,r0
	mov	r3,r1
	jsr	pc,sha256_final
2:	mov	$IPAD,r4
	br	begin

/ hmac_final: end a MAC, and wipe its context.
/ in:    r0 -> context, r1 -> 32 bytes for the MAC, outside the context
/ out:   the MAC
/ keeps: r2-r5
hmac_final:
	jsr	r5,save_regs
	mov	r0,r5
	mov	r1,-(sp)
	jsr	pc,sha256_final		/ the inner hash waits in the result
	jsr	pc,hmac_outer
	mov	r5,r0
	mov	(sp),r1
	mov	$32.,r2
	jsr	pc,sha256_update
	mov	r5,r0
	mov	(sp)+,r1
	jsr	pc,sha256_final
	mov	r5,r0
	add	$KEY,r0
	mov	$64.,r1
	jmp	mem_wipe

/ hmac_outer: after the inner hash, start the outer one.
/ in:    r5 -> context
/ out:   nothing
/ keeps: r3, r5
hmac_outer:
	mov	$IPAD,r4
	jsr	pc,mask
	mov	$OPAD,r4

/ begin: XOR a pad into the key, and start a hash with that block.
/ in:    r5 -> context, r4 = pad
/ out:   nothing
/ keeps: r4, r5
begin:
	jsr	pc,mask
	mov	r5,r0
	jsr	pc,sha256_init
	mov	r5,r0
	mov	r5,r1
	add	$KEY,r1
	mov	$64.,r2
	jmp	sha256_update

/ mask: XOR a pad into the key.
/ in:    r5 -> context, r4 = pad
/ out:   nothing
/ keeps: r3-r5
mask:
	mov	r5,r0
	add	$KEY,r0
	mov	$32.,r2
1:	mov	r4,r1
	bic	(r0),r1
	bic	r4,(r0)
	bis	r1,(r0)+
	dec	r2
	bne	1b
	rts	pc
