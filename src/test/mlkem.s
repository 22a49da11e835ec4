/ t-mlkem: ML-KEM-768.
/
/ A record is a word, and operands.  They lie at odd addresses.
/	0, a seed			gives the private key
/	1, a public key, 32 bytes	gives a word, 1 for a refusal; the ciphertext; the secret
/	2, a private key, a ciphertext	gives a word, 1 if the hash check fails; the secret

.globl	main

/ main: answer records until the input ends.
/ in:    nothing
/ out:   does not return
/ keeps: nothing
main:
	mov	$word,r0
	mov	$2,r1
	jsr	pc,record_take
	cmp	word,$1
	beq	encapsulate
	bhi	decapsulate
	mov	$ciphertext,r0
	mov	$MLKEM_SEED,r1
	jsr	pc,record_take
	mov	$key,r0
	mov	$ciphertext,r1
	jsr	pc,mlkem_keygen
	mov	$key,r0
	mov	$MLKEM_PRIVATE,r1
	br	2f

encapsulate:
	mov	$key,r0
	mov	$MLKEM_PUBLIC,r1
	jsr	pc,record_take
	mov	$shared,r0
	mov	$32.,r1
	jsr	pc,record_take
	mov	$shared,r0
	mov	$ciphertext,r1
	mov	$key,r2
	mov	r0,r3
	jsr	pc,mlkem_encaps
	jsr	pc,give_carry
	mov	$ciphertext,r0
	mov	$MLKEM_CIPHERTEXT+32.,r1
	br	2f

decapsulate:
	mov	$key,r0
	mov	$MLKEM_PRIVATE+MLKEM_CIPHERTEXT,r1
	jsr	pc,record_take
	mov	$key,r0
	jsr	pc,mlkem_check_private
	jsr	pc,give_carry
	mov	$shared,r0
	mov	$ciphertext,r1
	mov	$key,r2
	jsr	pc,mlkem_decaps
	mov	$shared,r0
	mov	$32.,r1
2:	jsr	pc,record_give
	jmp	main

/ give_carry: write the carry, as a word.
/ in:    carry
/ out:   nothing
/ keeps: r2-r5
give_carry:
	mov	$word,r0
	mov	$0,(r0)
	adc	(r0)
	mov	$2,r1
	jmp	record_give

.bss
word:	.=.+2
	.=.+1
key:	.=.+MLKEM_PRIVATE
ciphertext: .=.+MLKEM_CIPHERTEXT
shared:	.=.+32.
	.even
