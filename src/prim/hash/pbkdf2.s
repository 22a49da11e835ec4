/ PBKDF2-HMAC-SHA-256 (RFC 8018, 5.2): 32 bytes of key, an iteration at a time.
/ The caller owns a context of PBKDF2_CTX bytes, at an even address.
/
/ Every HMAC here has the same key, so its two padded blocks are hashed just once.
/ An iteration is then two more blocks, each of a digest and the same padding.

.globl	pbkdf2_init, pbkdf2_next, pbkdf2_final

INNER = HMAC_CTX		/ after an HMAC's context: the hash of each padded key,
OUTER = INNER+32.
BLOCK = OUTER+32.		/ the latest digest, padded,
SUM = BLOCK+64.			/ and the XOR of the iterations

/ pbkdf2_init: start, and do the first iteration.
/ in:    r0 -> context, r1 -> password, r2 = its length; r3 -> the salt and then
/        the block's number, from 1, in four bytes, high first; r4 = their length
/ out:   as for pbkdf2_next
/ keeps: r2-r5
pbkdf2_init:
	jsr	r5,save_regs
	mov	r0,r5
	jsr	pc,hmac_init
	mov	$INNER,r0
	jsr	pc,save
	mov	$PBKDF2_CTX-OUTER,r1
	jsr	pc,mem_wipe
	movb	$200,BLOCK+32.(r5)	/ what ends a message of 96 bytes:
	movb	$3,BLOCK+62.(r5)	/   3*256 bits

	mov	r5,r0
	mov	r3,r1
	mov	r4,r2
	jsr	pc,sha256_update
	mov	r5,r0
	mov	r5,r1
	add	$BLOCK,r1
	jsr	pc,sha256_final
	jsr	pc,hmac_outer
	mov	$OUTER,r0
	jsr	pc,save
	br	1f

/ pbkdf2_next: do one more iteration.
/ in:    r0 -> context
/ out:   stack below sp, which pbkdf2_final wipes
/ keeps: r2-r5
pbkdf2_next:
	jsr	r5,save_regs
	mov	r0,r5
	mov	$INNER,r1
	jsr	pc,rehash
1:	mov	$OUTER,r1
	jsr	pc,rehash
	mov	r3,r0
	mov	r3,r1
	add	$SUM-BLOCK,r1
	mov	$32.,r2
	jmp	mem_xor

/ pbkdf2_final: give the key, and wipe the context.
/ in:    r0 -> context, r1 -> 32 bytes for the key, outside the context
/ out:   the key
/ keeps: r2-r5
pbkdf2_final:
	jsr	r5,save_regs
	mov	r0,r5
	mov	r1,r0
	mov	r5,r1
	add	$SUM,r1
	mov	$32.,r2
	jsr	pc,mem_copy
	mov	r5,r0
	mov	$PBKDF2_CTX,r1
	jsr	pc,mem_wipe
	mov	$SHA256_STACK+16.,r0
	jmp	stack_wipe

/ save: put the hash so far aside.
/ in:    r5 -> context, r0 = INNER or OUTER
/ out:   r0 points past it
/ keeps: r3-r5
save:
	add	r5,r0
	mov	r5,r1
	mov	$32.,r2
	jmp	mem_copy

/ rehash: replace the digest by the hash of a padded key and that digest.
/ in:    r5 -> context, r1 = INNER or OUTER
/ out:   r3 -> the digest
/ keeps: r4, r5
rehash:
	mov	r5,r0
	add	r5,r1
	mov	$32.,r2
	jsr	pc,mem_copy
	mov	r5,r3
	add	$BLOCK,r3
	mov	r5,r0
	mov	r3,r1
	jsr	pc,sha256_block
	mov	r3,r1
	jmp	sha256_digest
