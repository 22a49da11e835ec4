/ HKDF-SHA-256 (RFC 5869): extract, then expand.

.globl	hkdf

OUT = 0;    OUTLEN = 2		/ the arguments
SECRET = 4; SECRETLEN = 6
SALT = 8.;  SALTLEN = 10.
INFO = 12.; INFOLEN = 14.

PRK = HMAC_CTX			/ the frame: a context, the extracted key,
BLOCK = PRK+32.			/ T(i),
NUMBER = BLOCK+32.		/ and i
FRAME = NUMBER+2

MOST = 255.*32.

/ hkdf: derive bytes from a secret.  They may replace the secret or the
/ salt.  It wipes the stack that it used.
/ in:    r0 -> 8 words, a pointer and a length for each of: the result,
/	 the secret, the salt, the info
/ out:   carry set, and nothing written, if more than 8160 bytes are wanted
/ keeps: r2-r5
hkdf:
	jsr	r5,save_regs
	mov	r0,r5
	mov	OUTLEN(r5),r4		/ r4 = bytes yet to make
	cmp	$MOST,r4
	bhis	1f
	rts	pc
1:	mov	OUT(r5),r3		/ r3 -> their place
	sub	$FRAME,sp

	mov	sp,r0			/ PRK = HMAC(salt, secret)
	mov	SALT(r5),r1
	mov	SALTLEN(r5),r2
	jsr	pc,hmac_init
	mov	sp,r0
	mov	SECRET(r5),r1
	mov	SECRETLEN(r5),r2
	jsr	pc,sha256_update
	mov	sp,r0
	mov	$PRK,r1
	add	sp,r1
	jsr	pc,hmac_final
	clr	NUMBER(sp)

1:	mov	sp,r0			/ T(i) = HMAC(PRK, T(i-1) | info | i)
	mov	$PRK,r1
	add	sp,r1
	mov	$32.,r2
	jsr	pc,hmac_init
	tst	NUMBER(sp)
	beq	2f			/ T(0) is empty
	mov	sp,r0
	mov	$BLOCK,r1
	add	sp,r1
	jsr	pc,sha256_update
2:	mov	sp,r0
	mov	INFO(r5),r1
	mov	INFOLEN(r5),r2
	jsr	pc,sha256_update
	inc	NUMBER(sp)
	mov	sp,r0
	mov	$NUMBER,r1
	add	sp,r1
	mov	$1,r2
	jsr	pc,sha256_update
	mov	sp,r0
	mov	$BLOCK,r1
	add	sp,r1
	jsr	pc,hmac_final

	mov	$32.,r2
	cmp	r2,r4
	blos	3f
	mov	r4,r2
3:	mov	r3,r0
	mov	$BLOCK,r1
	add	sp,r1
	jsr	pc,mem_copy
	mov	r0,r3
	sub	r2,r4
	bne	1b

	mov	sp,r0
	mov	$FRAME,r1
	jsr	pc,mem_wipe
	add	$FRAME,sp
	clc
	rts	pc
