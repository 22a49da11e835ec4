include(prim/mlkem/modq.m4)dnl
/ K-PKE (FIPS 203, 5), the encryption that ML-KEM is made of.  It is not safe alone.
/ The matrix is never stored: each entry is sampled when it is needed.
/ These routines leave secrets below sp, for the caller to wipe.

.globl	mlkem_pke_keygen, mlkem_pke_encrypt, mlkem_pke_decrypt

DU = 10.			/ the bits of a ciphertext's coefficients
DV = 4

/ The frame, which r5 points to.
SUM = 0				/ a row's product with the vector
TERM = SUM+POLY
VECTOR = TERM+POLY		/ three polynomials
ROW = 5*POLY
DIFFERENCES = ROW+2
FRAME = DIFFERENCES+2
BYTES = FRAME			/ past it, the caller's r0-r4; this one moves along
KEY = BYTES+2
MESSAGE = KEY+2
NOISE_SEED = MESSAGE+2
EACH_PIECE = NOISE_SEED+2

define(`AT', `mov	r5,$1; add $[$2],$1')dnl

/ frame: as "jsr r5,frame", a routine's first instruction, runs the rest of it in a frame.
/ in:    r0-r4 are stored
/ out:   to the routine, r5 -> frame; to its caller, its r0
/ keeps: r2-r5
frame:
	mov	r4,-(sp)
	mov	r3,-(sp)
	mov	r2,-(sp)
	mov	r1,-(sp)
	mov	r0,-(sp)
	clr	-(sp)
	clr	-(sp)
	sub	$ROW,sp
	mov	r5,r0
	mov	sp,r5
	jsr	pc,(r0)
	add	$MESSAGE,sp
	mov	(sp)+,r2
	mov	(sp)+,r3
	mov	(sp)+,r4
	mov	(sp)+,r5
	rts	pc

/ mlkem_pke_keygen: make the vectors of a pair of keys.
/ in:    r0 -> place for the private one, 1,152 bytes; r1 -> the public key, right after that,
/        which has its rho already; r3 -> sigma
/ out:   the two vectors
/ keeps: r2-r5
mlkem_pke_keygen:
	jsr	r5,frame
	jsr	pc,secret_vector
	AT(r3, VECTOR)
	mov	$3,r4
1:	mov	r3,r1
	jsr	pc,put_exactly
	add	$POLY,r3
	sob	r4,1b

1:	mov	r5,r0			/ t = A s + e
	jsr	pc,row_noise
	mov	r5,r0
	jsr	pc,mlkem_ntt
	mov	$entry,r4
	jsr	pc,add_product
	mov	r5,r1
	jsr	pc,put_exactly
	inc	ROW(r5)
	cmp	ROW(r5),$3
	bne	1b
	rts	pc

/ put_exactly: write a polynomial with 12 bits to a coefficient.
/ in:    r1 -> it, r5 -> frame
/ out:   BYTES has moved on
/ keeps: r3-r5
put_exactly:
	mov	BYTES(r5),r0
	mov	$12.,r2
	jsr	pc,mlkem_encode
	mov	r0,BYTES(r5)
	rts	pc

/ mlkem_pke_encrypt: make a ciphertext, and store it or compare it, in four pieces.
/ in:    r0 -> ciphertext, r1 -> public key, r2 -> message of 32 bytes, r3 -> seed,
/        r4 -> mem_copy or mem_differ
/ out:   with mem_differ, r0 = how many of the pieces differ
/ keeps: r2-r5
mlkem_pke_encrypt:
	jsr	r5,frame
	jsr	pc,secret_vector
1:	mov	$transposed_entry,r4	/ u = A' y + e1
	jsr	pc,noisy_product
	mov	$DU,r2
	jsr	pc,piece
	inc	ROW(r5)
	cmp	ROW(r5),$3
	bne	1b

	mov	$key_entry,r4		/ v = t y + e2 + the message
	jsr	pc,noisy_product
	mov	MESSAGE(r5),r1
	mov	$1,r2
	jsr	pc,get_term
	jsr	pc,add_term
	mov	$DV,r2
	jsr	pc,piece
	mov	DIFFERENCES(r5),r0
	rts	pc

/ piece: compress the sum, and hand it on.
/ in:    r2 = bits to a coefficient, r5 -> frame
/ out:   BYTES has moved on
/ keeps: r3-r5
piece:
	mov	r5,r0
	mov	r5,r1
	jsr	pc,mlkem_encode
	ash	$5,r2
	mov	BYTES(r5),r0
	add	r2,BYTES(r5)
	mov	r5,r1
	jsr	pc,*EACH_PIECE(r5)
	adc	DIFFERENCES(r5)
	rts	pc

/ mlkem_pke_decrypt: find a ciphertext's message.
/ in:    r0 -> ciphertext, r1 -> private key, r2 -> 32 bytes for the message
/ out:   the message
/ keeps: r2-r5
mlkem_pke_decrypt:
	jsr	r5,frame
	AT(r3, VECTOR)
	mov	$3,r4
	mov	$DU,r2
1:	mov	r3,r0
	mov	BYTES(r5),r1
	jsr	pc,mlkem_decode
	add	$32.*DU,BYTES(r5)
	mov	r3,r0
	jsr	pc,mlkem_ntt
	add	$POLY,r3
	sob	r4,1b

	mov	$key_entry,r4		/ w = v - s u
	jsr	pc,product
	mov	BYTES(r5),r1
	mov	$DV,r2
	jsr	pc,get_term
	AT(r3, TERM)
	mov	r3,r0
	mov	r5,r1
	jsr	pc,mlkem_subtract
	mov	MESSAGE(r5),r0
	mov	r3,r1
	mov	$1,r2
	jmp	mlkem_encode

/ secret_vector: make the vector from the first three polynomials of noise.
/ in:    r5 -> frame
/ out:   their transforms
/ keeps: r4, r5
secret_vector:
	AT(r3, VECTOR)
	clr	r2
1:	mov	r3,r0
	mov	NOISE_SEED(r5),r1
	jsr	pc,mlkem_sample_noise
	mov	r3,r0
	jsr	pc,mlkem_ntt
	add	$POLY,r3
	inc	r2
	cmp	r2,$3
	bne	1b
	rts	pc

/ row_noise: sample this row's polynomial of noise, which comes after the vector's.
/ in:    r0 -> its place, r5 -> frame
/ out:   the polynomial
/ keeps: r3-r5
row_noise:
	mov	NOISE_SEED(r5),r1
	mov	ROW(r5),r2
	add	$3,r2
	jmp	mlkem_sample_noise

/ noisy_product: product, with this row's noise added.
/ in, out and keeps: as there
noisy_product:
	jsr	pc,product
	AT(r0, TERM)
	jsr	pc,row_noise

/ add_term: add the term to the sum.
/ in:    r5 -> frame
/ out:   the sum
/ keeps: r2-r5
add_term:
	mov	r5,r0
	AT(r1, TERM)
	jmp	mlkem_add

/ product: multiply a row by the vector.
/ in:    r4 -> one of the routines for an entry, below; r5 -> frame
/ out:   the sum is the product, and not its transform
/ keeps: r4, r5
product:
	mov	r5,r0
	mov	$256.,r1
1:	clr	(r0)+
	sob	r1,1b
	jsr	pc,add_product
	mov	r5,r0
	jmp	mlkem_inverse_ntt

/ add_product: add a row times the vector to the sum, all as transforms.
/ in and keeps: as for product
/ out:   the sum
add_product:
	clr	r3
1:	jsr	pc,(r4)
	mov	r3,r2
	ash	$9.,r2			/ times POLY
	add	r5,r2
	add	$VECTOR,r2
	mov	r5,r0
	AT(r1, TERM)
	jsr	pc,mlkem_multiply
	inc	r3
	cmp	r3,$3
	bne	1b
	rts	pc

/ entry, transposed_entry, key_entry: one polynomial of a row of the matrix, of its
/ transpose, or of the key's vector.
/ in:    r3 = its place in the row, r5 -> frame
/ out:   the term
/ keeps: r3-r5
entry:
	mov	ROW(r5),r2
	swab	r2
	bis	r3,r2
	br	1f
transposed_entry:
	mov	r3,r2
	swab	r2
	bis	ROW(r5),r2
1:	AT(r0, TERM)
	mov	KEY(r5),r1
	add	$RHO,r1
	jmp	mlkem_sample_matrix
key_entry:
	mov	r3,r1
	mul	$PACKED,r1
	add	KEY(r5),r1
	mov	$12.,r2

/ get_term: read a polynomial.
/ in:    r1 -> its bytes, r2 = bits to a coefficient, r5 -> frame
/ out:   the term
/ keeps: r2-r5
get_term:
	AT(r0, TERM)
	jmp	mlkem_decode
